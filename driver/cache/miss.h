/* Why an action was not in the cache, found by comparing it with the last one in its place. */
#ifndef CACHE_MISS_H
#define CACHE_MISS_H

#include "cache/dependency.h"

/* sycl-cc(5) lists the causes. Zeroed means that there was no miss. */
struct miss {
    const char *cause, *detail; /* "header" and its path, say; the detail may be NULL */
    /* For a pass whose command differs only in the macros that describe the targets: those that it
     * had last time. */
    struct strs earlier_macros;
};

/* CHANGED is from result_find. OUTPUT is the file that the call makes, or NULL. Remembers ACTION
 * for the next time. */
struct miss miss_explain(const struct step *step, const struct action *action,
                         const struct dependency *changed, const char *output,
                         const struct settings *settings);
/* If what has CHANGED is where the compiler lies, and a prefix map would cure that; else zeroed. */
struct miss miss_of_compiler_folder(const struct dependency *changed, const struct action *action);

#endif
