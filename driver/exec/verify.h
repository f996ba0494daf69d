/* The `verify` setting: each step that took a shortcut runs again as the compiler would run it, on
 * the same inputs, and must give the same outputs, messages and status. The other steps were the
 * compiler's own already. */
#ifndef EXEC_VERIFY_H
#define EXEC_VERIFY_H

#include "exec/pool.h"

/* For a JOB that is done: whether it must run plainly now. Its outputs have then been put aside. */
bool verify_begin(struct job *job);
/* After that run: whether it must run once more. If not, JOB is left with the plain result. */
bool verify_again(struct job *job);

/* Once both are over: if PASS was skipped, HOST must have given each of its warnings. */
void verify_skipped_messages(const struct job *pass, const struct job *host);
/* Appends what was found to DIAGS. */
void verify_report(struct diags *diags);

#endif
