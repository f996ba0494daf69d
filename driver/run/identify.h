/* Works out the action of a step, for the runners that store it or send it away. */
#ifndef RUN_IDENTIFY_H
#define RUN_IDENTIFY_H

#include "run/scheduler.h"

struct identity {
    struct action *action;   /* NULL if the step is not cached */
    struct action *shared;   /* its form for other machines, or NULL */
    const char *additions;   /* of a script in front of its tool, if that was seen to exec it */
    const char *result_name; /* in the local store, once it was found or put there */
};

/* Whether the cache is on, and has a store here or on a server. */
bool cache_is_usable(const struct settings *settings);
/* Notes in the journal and in the statistics why JOB is not cached. */
void cache_decline(struct job *job, struct refusal refusal);

#endif
