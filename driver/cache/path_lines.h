/* Generated files spell out their checkout's path: unity sources in an #include, configure_file in
 * a #define, parser generators in a #line, and many in a comment. A line with nothing else gives a
 * pass its path as -include, -D or the source's name would, or not at all, so relocation.h holds
 * for it too. Such a path therefore gets a placeholder in the digest of its file.
 *
 * So do those in a macro's longer string, such as a record of the flags. */
#ifndef CACHE_PATH_LINES_H
#define CACHE_PATH_LINES_H

#include "base/fs.h"
#include "cache/action.h"

struct path_lines {
    struct strs paths;  /* if there is none, the rest is not set */
    const char *digest; /* of the text with placeholders; no digest of plain bytes looks like it */
    struct view rest;   /* the text with a relative name for each path */
    bool moves_columns; /* a message could point behind one of the paths */
};

/* Those in TEXT whose paths lie in a folder of ACTION, if that is a pass that may move. */
struct path_lines path_lines_of(struct view text, const struct action *action);
/* The digest of TEXT, with placeholders if it has such lines. */
const char *path_lines_digest(struct view text, const struct action *action);
bool digest_has_placeholders(const char *digest);
/* The value of a -D with placeholders, if it makes such a line; or NULL. */
const char *portable_macro(const char *definition, const struct action *action);

#endif
