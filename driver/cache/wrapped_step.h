/* What a step really runs, when its tool is a script. */
#ifndef CACHE_WRAPPED_STEP_H
#define CACHE_WRAPPED_STEP_H

#include "plan/step.h"
#include "toolchain/wrapper.h"

struct wrapped_step {
    const struct wrapped_call *call;
    /* With the arguments that the real program got. NULL unless the script ends in an exec of it,
     * in the same surroundings and for the same output. */
    const struct step *step;
    const char *printed;   /* by the script itself */
    const char *additions; /* a digest of that, of its setup, and of the words that it put in */

    const char *folder; /* to remove once the inputs of that step have been read */
    const struct step *trial;
    struct watch watch;
};

/* Sets up PROCESS to run the script of STEP, which has one output, up to the real program. False if
 * that cannot be done. */
bool wrapped_step_prepare(struct wrapped_step *wrapped, const struct step *step,
                          struct process *process);
/* After that process, which printed PRINTED. */
void wrapped_step_conclude(struct wrapped_step *wrapped, const struct process *process,
                           const char *printed);

#endif
