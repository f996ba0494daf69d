/* What a step really runs, when its tool is a script. */
#ifndef CACHE_WRAPPED_STEP_H
#define CACHE_WRAPPED_STEP_H

#include "plan/step.h"
#include "toolchain/wrapper.h"

struct wrapped_step {
    const struct wrapped_call *call;
    const struct step *step; /* with the arguments that the real program got */
    const char *printed;     /* by the script itself */
    const char *additions;   /* a digest of that, of its setup, and of the words that it put in */
    const char *folder;      /* to remove once the inputs of that step have been read */
};

/* Runs the script of STEP, which has one output, up to the real program. `step` is NULL unless the
 * script ends in an exec of it, in the same surroundings and for the same output. */
struct wrapped_step wrapped_step_observe(const struct step *step);

#endif
