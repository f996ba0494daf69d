/* The files of a failed step, which the compiler is about to delete. */
#ifndef EXPLAIN_KEEP_H
#define EXPLAIN_KEEP_H

#include "config/settings.h"
#include "plan/step.h"

/* Copies the inputs of STEP and its action to a private folder of the store, which outlives the
 * call. Returns a shell command that repeats the step there, or NULL. */
const char *step_keep(const struct step *step, const struct settings *settings);

#endif
