/* Probes (toolchain/probe.h) as jobs, so that a tool that is slow to answer holds up only the steps
 * that need its answer. */
#ifndef RUN_PROBES_H
#define RUN_PROBES_H

#include "run/scheduler.h"

/* Returns whether each probe that ASK makes for JOB has its answer; if not, JOB now waits for them.
 * ASK must do nothing else that lasts, since it may get undecided answers. */
bool job_await_probes(struct job *job, void (*ask)(const struct job *job));

#endif
