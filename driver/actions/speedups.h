/* The part of --doctor that says which speed-ups a compiler gets, and why not the others. */
#ifndef ACTIONS_SPEEDUPS_H
#define ACTIONS_SPEEDUPS_H

#include "toolchain/compiler.h"

struct speedup_status {
    const char *name, *title;
    const char *why_not; /* NULL when it is in use */
};

struct speedups {
    struct VEC(struct speedup_status) list;
    const char *front_end_digest; /* or NULL */
};

/* May run the self-test, which takes some seconds. */
struct speedups speedups_examine(const struct compiler *compiler, const struct settings *settings);

#endif
