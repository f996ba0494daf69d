/* The runner that sends a backend step to a node. The node runs it only if it works out the same
 * key for it, and its result is taken under the same rule as one of the cache. */
#include "base/digest.h"
#include "cache/backend_action.h"
#include "cache/result.h"
#include "objects/structure.h"
#include "remote/protocol.h"
#include "run/identify.h"
#include "run/runners.h"
#include "run/trip.h"

#include <string.h>

/* A tool of a lower `cost` is not worth the trip. */
enum { LEAST_COST = 50 };

static bool prepare(struct trip *trip, const struct job *job)
{
    const struct action *action = job->identity->action;
    struct container request = {0};
    struct strs words = action_serialise(action), variables = backend_variables(job->step->tool);
    bool is_whole = true;
    container_add_text(&request, BACKEND_REQUEST);
    container_add_text(&request, job->step->argv.items[0]);
    container_add_texts(&request, &words);
    container_add_texts(&request, &variables);
    VEC_EACH (const struct action_file, file, &action->files) {
        struct view bytes;
        if (file->role != FILE_INPUT)
            continue;
        is_whole &= view_open(&bytes, action->bindings.files.items[file_at]);
        container_add(&request, bytes);
    }
    is_whole = is_whole && trip_prepare(trip, &request, job->scheduler->settings);
    for (size_t at = BACKEND_INPUTS; at < request.count; at++)
        view_close(request.items[at]);
    return is_whole;
}

/* The tools whose results from a node have not held here. Their further steps would fare alike. */
static struct map homebound;

static enum progress keep_home(struct job *job, struct refusal refusal)
{
    map_add(&homebound, job->step->tool->name);
    return trip_decline(job, refusal);
}

/* NULL unless RESPONSE has a result for its one image. */
static struct result *result_in(const struct container *response, const struct action *action)
{
    struct result *result = NEW(struct result);
    struct view image = container_item(response, BACKEND_OUTPUT);
    if (response->count != BACKEND_RESULT + RESULT_ITEMS ||
        !result_parse(result,
                      &(struct container){response->items + BACKEND_RESULT, RESULT_ITEMS, 0}) ||
        result->outputs.count != 1 ||
        !str_equal(result->outputs.items[0]->digest, digest_bytes(image.data, image.size)))
        return NULL;
    result->outputs.items[0]->bytes = image;
    result->name = result_name(action, &result->dependencies);
    return result;
}

static enum progress come_back(struct job *job, struct trip *trip)
{
    if (!trip_end(trip, job, SERVICE_BACKENDS))
        return PROGRESS_PASS;
    /* That may be the node's doing, such as its limit on memory. */
    if (!trip_succeeded(trip)) {
        trip_note_failure(trip, job);
        return PROGRESS_PASS;
    }
    const struct settings *settings = job->scheduler->settings;
    const struct action *action = job->identity->action;
    const char *unseen = container_text(&trip->response, BACKEND_UNSEEN);
    struct view image = container_item(&trip->response, BACKEND_OUTPUT);
    bool is_whole = image.size && structure_of(image) != STRUCTURE_BROKEN;
    if (is_whole && *unseen)
        return keep_home(job, REFUSAL(REMOTE_UNSEEN, unseen));
    const struct result *result = is_whole ? result_in(&trip->response, action) : NULL;
    if (!result) {
        outage_begin(SERVICE_BACKENDS,
                     str_format("%s wrote no whole image on %s", job->step->tool->name, trip->node),
                     settings);
        return PROGRESS_PASS;
    }
    const struct dependency *changed =
        dependencies_changed(&result->dependencies, action, settings);
    if (changed)
        return keep_home(job, REFUSAL(REMOTE_DIFFERENCE, dependency_shown(changed, action)));
    const char *streams[COUNT(result->streams)];
    if (!result_restore(result, action, NULL, streams))
        return PROGRESS_PASS;
    for (size_t i = 0; i < COUNT(streams); i++)
        *trip->response.items[RESPONSE_STDOUT + i] = (struct view){streams[i], strlen(streams[i])};
    job->identity->result = result;
    trip_serve(trip, job);
    return PROGRESS_DONE;
}

static enum progress start(struct job *job, void *state)
{
    struct trip *trip = state;
    if (trip->is_away)
        return come_back(job, trip);
    if (!trip_is_possible(job) || !job->identity->action->is_portable ||
        job->step->tool->cost < LEAST_COST || map_get(&homebound, job->step->tool->name) ||
        outage_is_on(SERVICE_BACKENDS, job->scheduler->settings))
        return PROGRESS_PASS;
    if (!trip_await_turn(job))
        return PROGRESS_WAIT;
    if (!prepare(trip, job))
        return PROGRESS_PASS;
    trip_begin(trip, job);
    return PROGRESS_WAIT;
}

static void cancel(struct job *job, void *state)
{
    trip_cancel(state, job);
}

const struct runner send_backend_runner = {sizeof(struct trip), start, .cancel = cancel};
