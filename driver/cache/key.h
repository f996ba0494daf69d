/* The key of a step: all that can change its result, and no name that is only temporary. */
#ifndef CACHE_KEY_H
#define CACHE_KEY_H

#include "base/reason.h"
#include "config/settings.h"
#include "plan/step.h"

struct key {
    struct refusal refusal; /* why there is none */
    const char *digest;
    const char *tool;         /* the part that stands for the installed tool */
    const char *script_setup; /* the wrapper_setup with which a script ran the probe, or NULL */
    bool host_cpu;            /* the result is for this machine's CPU */
    bool reads_more;          /* than the inputs of the step */
};

/* Whether STEP is of a kind that is cached: a backend step, or one that reads only files which are
 * not temporary, such as the compiler's libraries. */
bool key_is_wanted(const struct step *step);

/* STEP runs the real tool, which has a `cache` rule, and its inputs exist. */
struct key key_of_step(const struct step *step, const struct settings *settings);
/* The same for other machines: without system libraries, and without the tool's install folder. */
struct key key_for_others(const struct step *step, const struct settings *settings);

/* NAME=VALUE of the variables in that key. */
struct strs key_variables_for_others(const struct tool *tool);

/* Why the step may do more than write its output file. */
struct refusal key_refusal(const struct step *step);

#endif
