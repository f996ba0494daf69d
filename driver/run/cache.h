/* The runner that looks a step's action up in the local store, and puts its result there. It shares
 * the rest with those of the remote cache. */
#ifndef RUN_CACHE_H
#define RUN_CACHE_H

#include "cache/result.h"
#include "run/scheduler.h"

/* Makes RESULT that of JOB, which has looked for it since STARTED. False if it cannot be written.
 */
bool cache_serve(struct job *job, const struct result *result, const struct action *action,
                 enum served served, double started);
/* Whether JOB has ended in a way that any run of it would. */
bool cache_would_keep(const struct job *job);
/* Makes RESULT from what such a job has just left. */
struct refusal cache_gather(const struct job *job, const struct action *action,
                            struct result *result);
/* Removes what JOB and its parts found in the local store, or put there, and uploads none of it. */
void cache_forget(const struct job *job);

#endif
