/* Which shelf of the remote cache (cache/shelf.h) is a job's. */
#ifndef RUN_SHELVES_H
#define RUN_SHELVES_H

#include "cache/shelf.h"
#include "run/scheduler.h"

/* The passes over one source share a shelf, which is named after the first of them that asks. So do
 * the steps that follow from them in a compile, as under -fno-sycl-rdc. Any other step has its own.
 * NULL if JOB is not for the remote cache. */
struct shelf *shelf_of(const struct job *job);

#endif
