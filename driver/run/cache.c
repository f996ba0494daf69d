#include "run/cache.h"

#include "cache/result.h"
#include "config/handover.h"
#include "run/identify.h"
#include "run/runners.h"
#include "store/curl.h"
#include "store/http.h"
#include "store/local.h"
#include "store/outage.h"
#include "store/store.h"

#include <errno.h>
#include <string.h>

struct lookup {
    double started;
    bool has_missed;
    const struct dependency *changed;
    bool has_reason; /* job->entry.miss is set */
};

static struct store *local_store_for(const struct job *job)
{
    const struct action *action = job->identity->action;
    const struct settings *settings = job->scheduler->settings;
    return !action ? NULL : action->is_personal ? store_personal(settings) : store_local(settings);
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

static void serve(struct job *job, const struct result *result, enum served served, double started)
{
    for (int fd = 1; fd <= 2; fd++)
        spool_add(&job->output, fd, result->streams[fd - 1], strlen(result->streams[fd - 1]));
    job->entry.id = journal_id();
    job->entry.served = served;
    job->entry.is_of_empty_pass = result->is_of_empty_pass;
    job->entry.saved_seconds = result->seconds;
    job->entry.outcome = (struct outcome){
        .status = result->status, .started = started, .seconds = clock_date() - started};
    if (!handover_get(HANDOVER_REPLAY))
        store_count(COUNT_SAVED_MS, (uint64_t)(result->seconds * 1000 + 0.5));
}

static enum fetch fetch(struct job *job, struct lookup *lookup, const struct action *action,
                        struct store *store, struct result *result)
{
    lookup->started = lookup->started > 0 ? lookup->started : clock_date();
    enum fetch answer =
        result_find(result, &lookup->changed, action, store, job->scheduler->settings);
    if (answer == FETCH_FOUND && !result_restore(result, action, store))
        answer = FETCH_ABSENT;
    lookup->has_missed = answer == FETCH_ABSENT;
    return answer;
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

static bool is_worth_storing(const struct job *job)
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

static struct refusal keep(struct job *job, const struct action *action, struct store *store,
                           const char **name)
{
    const struct journal_entry *entry = &job->entry;
    const struct settings *settings = job->scheduler->settings;
    struct result result = {.status = entry->outcome.status,
                            .seconds = entry->saved_seconds > 0 ? entry->saved_seconds
                                                                : entry->outcome.seconds,
                            /* What did not simply run here has just been put into place. */
                            .ended = entry->served == SERVED_RAN && !entry->ran_ahead
                                         ? entry->outcome.started + entry->outcome.seconds
                                         : clock_date(),
                            .is_of_empty_pass = entry->is_of_empty_pass};
    if (!take_streams(job, &result))
        return REFUSAL(CACHE_NOT_STORED, "it printed too much, or no text");
    struct refusal refusal = result_gather(&result, action, &job->accesses, settings);
    if (refusal.reason)
        return refusal;
    *name = result.name;
    if (result_store(&result, action, store))
        return refusal;
    if (errno == EMSGSIZE)
        return REFUSAL(CACHE_NOT_STORED, "larger than cache-size");
    const char *why = strerror(errno);
    if (store == local_store_for(job))
        outage_begin(SERVICE_FOLDER, why, settings);
    return REFUSAL(CACHE_NOT_STORED, why);
}

static enum progress start_local(struct job *job, void *state)
{
    struct lookup *lookup = state;
    const struct step *step = job->step;
    const struct action *action = job->identity->action;
    struct store *store = local_store_for(job);
    struct result result;
    /* The answer to a query has random names in it, so it could not be compared. */
    if (!store || (step->role == ROLE_QUERY && job->scheduler->settings->of[SET_VERIFY].on))
        return PROGRESS_PASS;
    if (fetch(job, lookup, action, store, &result) == FETCH_FOUND) {
        trace("cache: hit for %s, key %s", step_title(step), action->key);
        count(job, true);
        serve(job, &result, SERVED_HIT, lookup->started);
        job->identity->result_name = result.name;
        if (action->pass)
            job->accesses = dependencies_as_accesses(&result.dependencies, action);
        return PROGRESS_DONE;
    }
    if (!step_is_built(step))
        return PROGRESS_PASS;
    struct miss miss = job->entry.miss = miss_explain(
        step, action, lookup->changed, handover_get(HANDOVER_OUTPUT), job->scheduler->settings);
    trace("cache: miss for %s, key %s: %s%s%s", step_title(step), action->key, miss.cause,
          miss.detail ? " " : "", miss.detail ? miss.detail : "");
    return PROGRESS_PASS;
}

static enum progress finish_local(struct job *job, void *state)
{
    const struct lookup *lookup = state;
    if (lookup->has_missed && job->entry.id)
        count(job, false);
    if (lookup->has_missed && is_worth_storing(job))
        cache_decline(job, keep(job, job->identity->action, local_store_for(job),
                                &job->identity->result_name));
    return PROGRESS_PASS;
}

const struct runner local_cache_runner = {sizeof(struct lookup), start_local,
                                          .finish = finish_local};

static void note_download(struct job *job, const char *name)
{
    const struct transfer *download = http_download(name);
    job->entry.waited_seconds += download ? download->seconds : 0;
    job->entry.remote_bytes += download ? download->bytes : 0;
}

static enum progress start_remote(struct job *job, void *state)
{
    struct lookup *lookup = state;
    const struct settings *settings = job->scheduler->settings;
    const struct action *action = job->identity->shared;
    struct store *store = action && settings->of[SET_CACHE].on ? store_http(settings) : NULL;
    struct result result;
    enum fetch answer = store ? fetch(job, lookup, action, store, &result) : FETCH_ABSENT;
    if (answer == FETCH_PENDING) {
        job_retry(job);
        return PROGRESS_WAIT;
    }
    if (action)
        note_download(job, action->key);
    if (store)
        trace("cache: remote %s for %s, key %s", answer == FETCH_FOUND ? "hit" : "miss",
              step_title(job->step), action->key);
    if (answer != FETCH_FOUND)
        return PROGRESS_PASS;
    VEC_EACH (const struct output, output, &result.outputs)
        note_download(job, output->digest);
    store_count(COUNT_REMOTE_HITS, 1);
    serve(job, &result, SERVED_REMOTE_HIT, clock_date());
    return PROGRESS_DONE;
}

static enum progress finish_remote(struct job *job, void *state)
{
    const struct settings *settings = job->scheduler->settings;
    const char *name;
    if (((struct lookup *)state)->has_missed && is_worth_storing(job) &&
        http_takes_uploads(settings))
        keep(job, job->identity->shared, store_http(settings), &name);
    return PROGRESS_PASS;
}

const struct runner remote_cache_runner = {sizeof(struct lookup), start_remote,
                                           .finish = finish_remote, .poll = http_poll,
                                           .close = http_finish};

void cache_forget(const struct job *job)
{
    if (job->identity && job->identity->result_name)
        local_store_for(job)->remove(local_store_for(job), job->identity->result_name);
    VEC_EACH (const struct job, part, &job->parts)
        cache_forget(part);
}
