/* Adds a section to an ELF file, and leaves all that a loader or a linker reads where it is. */
#ifndef OBJECTS_APPEND_H
#define OBJECTS_APPEND_H

#include "base/fs.h"

enum section_reach { FOR_OBJECT_ONLY, FOR_LINKED_FILES };

/* False if the file is as it was, for want of space or because its form is unusual. If a write
 * fails midway, the file is removed. */
bool section_append(const char *path, const char *name, struct view bytes,
                    enum section_reach reach);

#endif
