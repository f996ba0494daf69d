/* The runners that look a step's action up in a store, and put its result there. */
#ifndef RUN_CACHE_H
#define RUN_CACHE_H

#include "run/scheduler.h"

/* Removes what JOB and its parts found in the local store, or put there. */
void cache_forget(const struct job *job);

#endif
