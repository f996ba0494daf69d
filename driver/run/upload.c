/* The runner that gives the remote cache each result that it lacks, wherever that came from. */
#include "config/handover.h"
#include "run/cache.h"
#include "run/identify.h"
#include "run/runners.h"
#include "run/shelves.h"
#include "store/account.h"
#include "store/http.h"
#include "store/local.h"

/* What this call has for one shelf. */
struct delivery {
    struct shelf *shelf;
    struct offers offers;
    struct jobs jobs; /* one for each offer */
    bool is_due;
};

static const struct settings *settings_in_use;
static struct map by_shelf;
static struct VEC(struct delivery) due;
static struct balance balance;

static const struct result *result_of(const struct job *job)
{
    const struct identity *identity = job->identity;
    struct result *gathered = NEW(struct result);
    /* The local cache has tried the same. */
    if (identity->result || cache_is_usable(settings_in_use))
        return identity->result;
    return cache_gather(job, identity->action, gathered).reason ? NULL : gathered;
}

static bool load_outputs(const struct result *result, struct store *store)
{
    VEC_EACH (struct output, output, &result->outputs)
        if (!output_load(output, store))
            return false;
    return true;
}

/* The shelf is asked for at once, so that it comes while the local cache looks. */
static enum progress start(struct job *job, void *state)
{
    struct shelf **shelf = state;
    if ((*shelf = shelf_of(job)) && !handover_get(HANDOVER_REPLAY) &&
        http_takes_uploads(job->scheduler->settings) && !(*shelf)->is_loaded) {
        http_want((*shelf)->name, 0);
        http_poll();
    }
    return PROGRESS_PASS;
}

static enum progress finish(struct job *job, void *state)
{
    struct shelf *shelf = *(struct shelf **)state;
    if (!shelf || handover_get(HANDOVER_REPLAY) || !cache_would_keep(job) ||
        !http_takes_uploads(job->scheduler->settings))
        return PROGRESS_PASS;
    settings_in_use = job->scheduler->settings;
    struct offer offer = {job->identity->action->key, result_of(job)};
    /* Its files may not stay as they are. */
    if (!offer.result || (!job->identity->is_stored && !load_outputs(offer.result, NULL)))
        return PROGRESS_PASS;
    struct delivery *delivery = map_get(&by_shelf, shelf->name);
    if (!delivery)
        map_put(&by_shelf, shelf->name, delivery = NEW(struct delivery));
    delivery->shelf = shelf;
    vec_push(&delivery->offers, (struct offer *)mem_copy(&offer, sizeof offer));
    vec_push(&delivery->jobs, job);
    if (!delivery->is_due)
        vec_push(&due, delivery);
    delivery->is_due = true;
    balance.work += offer.result->seconds;
    return PROGRESS_PASS;
}

/* False while the shelf is on its way. */
static bool deliver(const struct delivery *delivery)
{
    struct store *store = store_http(settings_in_use);
    struct offers whole = {0};
    bool lacks_one = false;
    if (!http_takes_uploads(settings_in_use))
        return true;
    if (!shelf_load(delivery->shelf, store))
        return false;
    VEC_EACH (const struct offer, offer, &delivery->offers)
        lacks_one |= !shelf_has(delivery->shelf, offer->result->name);
    VEC_EACH (struct offer, offer, &delivery->offers)
        if (lacks_one && !delivery->jobs.items[offer_at]->identity->is_doubtful &&
            load_outputs(offer->result, store_local(settings_in_use)))
            vec_push(&whole, offer);
    if (whole.count)
        shelf_store(delivery->shelf, &whole, store);
    return true;
}

/* Only at the end is it known that no further step will come for a shelf. */
static void deliver_due(bool is_end)
{
    size_t kept = 0;
    VEC_EACH (struct delivery, delivery, &due) {
        const struct job *job = delivery->jobs.items[0];
        bool is_complete = is_end || (job->state == JOB_DONE && !delivery->shelf->is_of_source &&
                                      !settings_in_use->of[SET_VERIFY].on);
        delivery->is_due = !is_complete || !deliver(delivery);
        if (delivery->is_due)
            due.items[kept++] = delivery;
    }
    due.count = kept;
}

static void poll(void)
{
    deliver_due(false);
}

static void deliver_all(void)
{
    if (!settings_in_use)
        return;
    balance.waited += http_await(false);
    deliver_due(true);
    balance.waited += http_await(true);
    account_add(SERVICE_UPLOAD, balance, settings_in_use);
    settings_in_use = NULL;
    balance = (struct balance){0};
}

const struct runner upload_runner = {sizeof(struct shelf *), start, .finish = finish, .poll = poll,
                                     .close = deliver_all};
