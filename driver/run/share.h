/* Runs a device pass once where several would give the same bytes, and on an empty source where the
 * text is plain C++. pass/difference.h and pass/device_code.h say how that is known. */
#ifndef RUN_SHARE_H
#define RUN_SHARE_H

#include "run/scheduler.h"

enum share_way {
    SHARE_WAIT,   /* the job now waits for another; ask again then */
    SHARE_SERVED, /* the outputs and messages of another pass have been made its own */
    SHARE_SKIP,   /* run the arguments in place of the pass, and call share_skipped */
    SHARE_RUN,    /* run the pass */
};

/* For a JOB whose step is one of a source's device passes. May set *ARGV. */
enum share_way share_choose(struct job *job, struct strs *argv);

/* False when that run has failed; share_choose then says SHARE_RUN. */
bool share_skipped(struct job *job);

/* A pass with no kernel leaves the integration header as the passes before it wrote it. Call this
 * when the pass of JOB has succeeded; on false, call it again when JOB's wait is over. */
bool share_finish(struct job *job);

#endif
