/* The passes of a plan. */
#ifndef PLAN_PASSES_H
#define PLAN_PASSES_H

#include "plan/step.h"

/* The path after the output option OPTION of PASS, or NULL. */
const char *pass_output(const struct step *pass, const char *option);

/* cc1_value, for the command of PASS. */
const char *pass_value(const struct step *pass, const char *option);
/* Whether PASS is a front end that reads the command's source itself, and no copy or text of it. */
bool pass_reads_source(const struct step *pass);
/* Whether the source of PASS holds one of the HINTS. */
bool pass_source_holds(const struct step *pass, struct strs hints);

#endif
