/* The functions that an image calls and does not define. Results live in the arena. */
#ifndef OBJECTS_IMPORTS_H
#define OBJECTS_IMPORTS_H

#include "base/fs.h"

struct import {
    const char *symbol;
    const char *caller; /* the first function that calls it, or NULL if that is not known */
};
struct imports VEC(struct import);

/* Without those that the device's own compiler supplies. It reads SPIR-V, ELF and archives of ELF.
 */
struct imports image_imports(struct view image);

#endif
