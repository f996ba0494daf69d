/* The libraries that a process opened as it ran, read from the loader's log (LD_DEBUG=files,libs).
 * The runtime and OpenCL's loader pass over one that fails, and say nothing. */
#ifndef RUNTIME_OPENINGS_H
#define RUNTIME_OPENINGS_H

#include "base/str.h"

struct opening {
    const char *name, *opener;
    const char *path;    /* NULL if there is no such file */
    const char *error;   /* why it did not load, or NULL */
    const char *missing; /* the library that it needs, if that is why */
    const char *version; /* of symbols, if some library lacks that */
};
struct openings VEC(struct opening);

/* One for each library, in order; a success beats a failure. Results live in the arena. */
struct openings openings_read(const char *log);

#endif
