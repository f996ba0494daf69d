/* Prints diagnostics with the advice of their rules. */
#ifndef EXPLAIN_REPORT_H
#define EXPLAIN_REPORT_H

#include "config/settings.h"

/* Writes DIAGS (of struct diag) to stderr. Reads no rule file when there is nothing to print. */
void report_print(const struct vec *diags, const struct settings *settings);

#endif
