/* clang's -ivfsoverlay, by which a file is read under another name. */
#ifndef BASE_OVERLAY_H
#define BASE_OVERLAY_H

/* How the path of each ends. */
#define OVERLAY_NAME "overlay.json"

/* Writes a temp file that makes the absolute path NAME lead to REAL, and returns its path or NULL.
 * Messages and includes go by REAL. */
const char *overlay_write(const char *name, const char *real);

#endif
