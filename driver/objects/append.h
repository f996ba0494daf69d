/* Adds a section to an ELF object, which a link drops, and leaves all else where it is. */
#ifndef OBJECTS_APPEND_H
#define OBJECTS_APPEND_H

#include "base/fs.h"

/* False if the file is as it was, for want of space or because its form is unusual. If a write
 * fails midway, the file is removed. */
bool section_append(const char *path, const char *name, struct view bytes);

#endif
