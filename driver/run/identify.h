/* Works out the action of a step, for the runners that store it or send it away. */
#ifndef RUN_IDENTIFY_H
#define RUN_IDENTIFY_H

#include "run/scheduler.h"

struct result;

struct identity {
    struct action *action;       /* NULL if the step is not cached */
    bool may_leave;              /* it has one, which is worth taking to other machines */
    const char *additions;       /* of a script in front of its tool, if that was seen to exec it */
    const struct result *result; /* of that action, once it was found or gathered */
    bool is_stored;              /* that result is in the local store */
    bool is_doubtful;            /* `verify` has found fault with it */
};

/* Whether the cache is on, and has a store here. */
bool cache_is_usable(const struct settings *settings);
/* Whether anything has a use for what the compiler's own tools read. */
bool recording_is_wanted(const struct settings *settings);
/* Notes in the journal and in the statistics why JOB is not cached. */
void cache_decline(struct job *job, struct refusal refusal);

#endif
