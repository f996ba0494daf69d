/* Adds the results of experiments to the reports of a call that has failed. */
#ifndef NARROW_REPORTS_H
#define NARROW_REPORTS_H

#include "resolve/request.h"

/* For each of DIAGS whose rule asks for it. It takes at most three times as long as the step. */
void reports_narrow(const struct request *request, const struct diags *diags);

#endif
