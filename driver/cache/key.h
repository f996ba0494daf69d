/* The key of a step: all that can change its result, and no name that is only temporary. */
#ifndef CACHE_KEY_H
#define CACHE_KEY_H

#include "config/settings.h"

struct step_key {
    const char *bypass; /* why there is no key, or NULL */
    const char *digest;
    const char *output; /* the file that the step writes */
    bool host_cpu;      /* the result is for this machine's CPU */
};

/* ARGV has the real tool first; TOOL is its entry in a family file or in plan.yaml. */
struct step_key key_of_step(const struct vec *argv, const struct yaml *tool,
                            const struct settings *settings);
/* Why the step may do more than write its output file, or NULL. */
const char *key_refusal(const struct vec *argv, const struct yaml *tool);

/* An option that ends in = is joined to its value; any other is followed by it. */
struct option_value {
    size_t at;        /* the word that holds the value; 0 when there is none */
    const char *text; /* the end of that word */
    size_t count;     /* of uses; the last one is described */
};

struct option_value option_value(const struct vec *argv, struct vec options);

#endif
