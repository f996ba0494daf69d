/* The runner that takes a step's result from the remote cache. It holds under the same rule as one
 * of the local cache. */
#include "run/assertions.h"
#include "run/cache.h"
#include "run/identify.h"
#include "run/routes.h"
#include "run/runners.h"
#include "run/shelves.h"
#include "store/account.h"
#include "store/http.h"
#include "store/local.h"

struct lookup {
    double started;
    bool is_waiting, has_missed;
    struct result *result; /* that holds, or NULL */
    struct strs packs;     /* of that one */
    bool needs_scan;       /* it holds but for a DEPENDS_ON_FILE_MACRO */
    struct scan *scan;
    struct routes routes;
    struct miss cure; /* which the local cache, having seen no such step, could not give */
};

static const struct settings *settings_in_use;
static struct balance balance;
static size_t waiting_jobs;

/* Jobs that wait at the same time count once. */
static void set_waiting(struct job *job, struct lookup *lookup, bool is_waiting)
{
    static double since;
    double now = clock_date();
    if (is_waiting == lookup->is_waiting)
        return;
    double waited = waiting_jobs ? now - since : 0;
    balance.waited += waited;
    since = now;
    lookup->is_waiting = is_waiting;
    waiting_jobs = is_waiting ? waiting_jobs + 1 : waiting_jobs - 1;
    if (!is_waiting) {
        job->entry.waited_seconds += waited;
        job->entry.remote_bytes += http_new_bytes();
    }
}

static enum progress await_server(struct job *job, struct lookup *lookup)
{
    set_waiting(job, lookup, true);
    job_retry(job);
    return PROGRESS_WAIT;
}

/* One that holds outright is better than one that needs a scan. */
static void choose(struct job *job, struct lookup *lookup, const struct shelf *shelf)
{
    const struct action *action = job->identity->action;
    double worth = 0;
    VEC_EACH (const struct shelved, one, &shelf->results) {
        struct result *result = NEW(struct result);
        if (!str_equal(one->key, action->key) || !result_parse(result, &one->items))
            continue;
        struct strs routes;
        const struct dependency *moved = move_assertions(&result->dependencies, action),
                                *changed = dependencies_changed_but_routes(
                                    &result->dependencies, &routes, action, settings_in_use);
        if (changed)
            trace("cache: the server has %s with another %s", step_title(job->step),
                  placeholders_shown(changed->subject));
        if ((changed || moved) && !lookup->cure.cause)
            lookup->cure = miss_of_compiler_folder(changed ? changed : moved, action);
        if (changed || ((moved || routes.count) && lookup->result))
            continue;
        result->name = result_name(action, &result->dependencies);
        lookup->result = result;
        lookup->packs = shelf_packs(shelf, one->name);
        worth = result->seconds;
        lookup->routes.paths = routes;
        if (!(lookup->needs_scan = moved) && !routes.count)
            break;
    }
    STR_EACH (pack, &lookup->packs)
        http_want(pack, worth);
}

static enum progress miss(struct job *job, struct lookup *lookup)
{
    set_waiting(job, lookup, false);
    lookup->has_missed = true;
    if (lookup->cure.cause && (!job->entry.miss.cause || str_equal(job->entry.miss.cause, "new")))
        job->entry.miss = lookup->cure;
    trace("cache: remote miss for %s, key %s", step_title(job->step), job->identity->action->key);
    return PROGRESS_PASS;
}

static enum progress start(struct job *job, void *state)
{
    struct lookup *lookup = state;
    const struct action *action = job->identity->action;
    if (lookup->is_waiting)
        http_poll();
    struct shelf *shelf = shelf_of(job);
    if (!shelf) {
        set_waiting(job, lookup, false);
        return PROGRESS_PASS;
    }
    struct store *store = store_http(settings_in_use = job->scheduler->settings);
    if (!shelf_load(shelf, store))
        return await_server(job, lookup);
    if (!lookup->result) {
        set_waiting(job, lookup, false);
        lookup->started = clock_date();
        choose(job, lookup, shelf);
    }
    enum fetch answer =
        lookup->result ? pack_fill(lookup->result, &lookup->packs, store) : FETCH_ABSENT;
    if (answer != FETCH_FOUND)
        return answer == FETCH_PENDING ? await_server(job, lookup) : miss(job, lookup);
    set_waiting(job, lookup, false);
    enum progress verdict = takes_first_routes(job, lookup->result, &lookup->routes);
    if (verdict == PROGRESS_DONE && lookup->needs_scan)
        verdict = only_assertions_name_compiler(job, lookup->result, &lookup->scan);
    if (verdict == PROGRESS_WAIT)
        return verdict;
    if (verdict == PROGRESS_PASS ||
        !cache_serve(job, lookup->result, action, SERVED_REMOTE_HIT, lookup->started))
        return miss(job, lookup);
    trace("cache: remote hit for %s, key %s", step_title(job->step), action->key);
    store_count(COUNT_REMOTE_HITS, 1);
    balance.saved += lookup->result->seconds;
    return PROGRESS_DONE;
}

static void cancel(struct job *job, void *state)
{
    set_waiting(job, state, false);
}

static enum progress finish(struct job *job, void *state)
{
    if (((struct lookup *)state)->has_missed)
        balance.work += job->entry.outcome.seconds;
    return PROGRESS_PASS;
}

static void close_account(void)
{
    if (settings_in_use)
        account_add(SERVICE_DOWNLOAD, balance, settings_in_use);
    settings_in_use = NULL;
    balance = (struct balance){0};
}

const struct runner download_runner = {sizeof(struct lookup), start, cancel, finish, http_poll,
                                       close_account};
