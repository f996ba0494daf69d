/* Searches the output of a compiler, which does not always hold text as it is. */
#ifndef OBJECTS_SEARCH_H
#define OBJECTS_SEARCH_H

#include "base/fs.h"

/* Whether BYTES hold TEXT: as it is, in a compressed section, or in any of the ways in which
 * bitcode packs a string. A short TEXT may be found by chance, and any in a section that cannot be
 * read. */
bool code_holds(struct view bytes, const char *text);
/* BYTES if they are bitcode; the bitcode of a fat LTO object; or else nothing. */
struct view bitcode_in(struct view bytes);

#endif
