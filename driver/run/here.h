/* The last runner: it starts the step's tool on this machine. */
#ifndef RUN_HERE_H
#define RUN_HERE_H

#include "base/process.h"
#include "plan/step.h"

/* Adds to PROCESS what each tool of a step gets. ID is the step's in the journal. */
void here_prepare(struct process *process, const struct step *step, const char *id);

#endif
