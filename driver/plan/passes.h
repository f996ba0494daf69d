/* The passes of a plan. */
#ifndef PLAN_PASSES_H
#define PLAN_PASSES_H

#include "plan/step.h"

/* The path after the output option OPTION of PASS, or NULL. */
const char *pass_output(const struct step *pass, const char *option);

/* Whether the source of PASS holds one of the HINTS. */
bool pass_source_holds(const struct step *pass, struct strs hints);

#endif
