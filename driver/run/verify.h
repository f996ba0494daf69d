/* The `verify` setting: each step that took a shortcut runs again as the compiler would run it, on
 * the same inputs, and must give the same outputs, messages and status. The other steps were the
 * compiler's own already. */
#ifndef RUN_VERIFY_H
#define RUN_VERIFY_H

#include "run/scheduler.h"

/* Once both are over: if PASS was skipped, HOST must have given each of its warnings. */
void verify_skipped_messages(const struct job *pass, const struct job *host);
/* Appends what was found to DIAGS. */
void verify_report(struct diags *diags);

#endif
