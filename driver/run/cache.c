#include "run/cache.h"

#include "config/handover.h"
#include "run/identify.h"
#include "run/routes.h"
#include "run/runners.h"
#include "store/local.h"
#include "store/outage.h"
#include "store/store.h"

#include <errno.h>
#include <string.h>

struct lookup {
    bool has_missed;
    struct result *result; /* that holds but for these routes, or NULL */
    struct routes routes;
    double started;
};

static struct store *local_store_for(const struct job *job)
{
    const struct action *action = job->identity->action;
    const struct settings *settings = job->scheduler->settings;
    if (!action || !cache_is_usable(settings))
        return NULL;
    return action->is_personal ? store_personal(settings) : store_local(settings);
}

/* The cache's statistics are about the work that a user knows of. */
static void count(const struct job *job, bool is_hit)
{
    if (!step_is_built(job->step) || handover_get(HANDOVER_REPLAY))
        return;
    if (step_is_pass(job->step))
        store_count(is_hit ? COUNT_COMPILE_HITS : COUNT_COMPILE_MISSES, 1);
    else
        store_count(is_hit ? COUNT_LINK_HITS : COUNT_LINK_MISSES, 1);
}

bool cache_serve(struct job *job, const struct result *result, const struct action *action,
                 enum served served, double started)
{
    const char *streams[COUNT(result->streams)];
    if (!result_restore(result, action, local_store_for(job), streams))
        return false;
    for (int fd = 1; fd <= 2; fd++)
        spool_add(&job->output, fd, streams[fd - 1], strlen(streams[fd - 1]));
    if (action == job->identity->action)
        job->identity->result = result;
    if (action->pass)
        job->accesses = dependencies_as_accesses(&result->dependencies, action);
    job->entry.id = journal_id();
    job->entry.served = served;
    job->entry.is_of_empty_pass = result->is_of_empty_pass;
    job->entry.saved_seconds = result->seconds;
    job->entry.outcome = (struct outcome){
        .status = result->status, .started = started, .seconds = clock_date() - started};
    if (!handover_get(HANDOVER_REPLAY))
        store_count(COUNT_SAVED_MS, (uint64_t)(result->seconds * 1000 + 0.5));
    return true;
}

/* Any other failure may have been the machine's, such as a full disk. */
static bool is_answer(const struct job *job)
{
    struct buf printed = {0};
    if (job->entry.outcome.status != 1 || !job->step->answer_sign)
        return false;
    spool_read(&job->output, &printed, &printed);
    return strstr(buf_string(&printed), job->step->answer_sign);
}

bool cache_would_keep(const struct job *job)
{
    return !job->is_cancelled && job->entry.id && job->step->role != ROLE_SCAN &&
           (outcome_ok(job->entry.outcome) || is_answer(job));
}

/* False if the output is too long to keep, or no text. */
static bool take_streams(const struct job *job, struct result *result)
{
    struct buf streams[2] = {0};
    if (job->step->role == ROLE_QUERY && !job->output.is_truncated)
        spool_read(&job->output, &streams[0], &streams[1]);
    else if (!spool_split(&job->output, &streams[0], &streams[1]))
        return false;
    for (size_t i = 0; i < COUNT(streams); i++)
        if (strlen(result->streams[i] = buf_string(&streams[i])) != streams[i].size)
            return false;
    return true;
}

struct refusal cache_gather(const struct job *job, const struct action *action,
                            struct result *result)
{
    const struct journal_entry *entry = &job->entry;
    *result = (struct result){.status = entry->outcome.status,
                              .seconds = entry->saved_seconds > 0 ? entry->saved_seconds
                                                                  : entry->outcome.seconds,
                              /* What did not simply run here has just been put into place. */
                              .ended = entry->served == SERVED_RAN && !entry->ran_ahead
                                           ? entry->outcome.started + entry->outcome.seconds
                                           : clock_date(),
                              .is_of_empty_pass = entry->is_of_empty_pass};
    return take_streams(job, result)
               ? result_gather(result, action, &job->accesses, job->scheduler->settings)
               : REFUSAL(CACHE_NOT_STORED, "it printed too much, or no text");
}

static struct refusal keep(struct job *job)
{
    struct identity *identity = job->identity;
    if (!identity->result) {
        struct result *result = NEW(struct result);
        struct refusal refusal = cache_gather(job, identity->action, result);
        if (refusal.reason)
            return refusal;
        identity->result = result;
    }
    if ((identity->is_stored =
             result_store(identity->result, identity->action, local_store_for(job))))
        return (struct refusal){0};
    if (errno == EMSGSIZE)
        return REFUSAL(CACHE_NOT_STORED, "larger than cache-size");
    const char *why = strerror(errno);
    outage_begin(SERVICE_FOLDER, why, job->scheduler->settings);
    return REFUSAL(CACHE_NOT_STORED, why);
}

static enum progress start(struct job *job, void *state)
{
    const struct step *step = job->step;
    const struct settings *settings = job->scheduler->settings;
    const struct action *action = job->identity->action;
    struct lookup *lookup = state;
    const struct dependency *changed = NULL;
    struct store *store = local_store_for(job);
    /* The answer to a query has random names in it, so it could not be compared. */
    if (!store || (step->role == ROLE_QUERY && settings->of[SET_VERIFY].on))
        return PROGRESS_PASS;
    if (!lookup->result) {
        struct result *result = NEW(struct result);
        lookup->started = clock_date();
        if (result_find(result, &lookup->routes.paths, &changed, action, store, settings))
            lookup->result = result;
    }
    enum progress verdict =
        lookup->result ? takes_first_routes(job, lookup->result, &lookup->routes) : PROGRESS_PASS;
    if (verdict == PROGRESS_WAIT)
        return verdict;
    if (verdict == PROGRESS_DONE &&
        cache_serve(job, lookup->result, action, SERVED_HIT, lookup->started)) {
        trace("cache: hit for %s, key %s", step_title(step), action->key);
        count(job, true);
        /* Without its other routes it needs no scan next time. */
        job->identity->is_stored =
            !lookup->routes.scan || result_list(lookup->result, action, store);
        return PROGRESS_DONE;
    }
    lookup->has_missed = true;
    if (!step_is_built(step))
        return PROGRESS_PASS;
    struct miss miss = job->entry.miss =
        miss_explain(step, action, changed, handover_get(HANDOVER_OUTPUT), settings);
    trace("cache: miss for %s, key %s: %s%s%s", step_title(step), action->key, miss.cause,
          miss.detail ? " " : "", miss.detail ? miss.detail : "");
    return PROGRESS_PASS;
}

static enum progress finish(struct job *job, void *state)
{
    const struct lookup *lookup = state;
    if (lookup->has_missed && job->entry.id)
        count(job, false);
    if (lookup->has_missed && cache_would_keep(job))
        cache_decline(job, keep(job));
    return PROGRESS_PASS;
}

const struct runner local_cache_runner = {sizeof(struct lookup), start, .finish = finish};

void cache_forget(const struct job *job)
{
    if (job->identity && job->identity->is_stored)
        local_store_for(job)->remove(local_store_for(job), job->identity->result->name);
    if (job->identity)
        job->identity->is_doubtful = true;
    VEC_EACH (const struct job, part, &job->parts)
        cache_forget(part);
}
