/* The runner that sends a backend step to a node. Its action holds all that it reads, and the node
 * runs it only if it works out the same key for it. */
#include "objects/structure.h"
#include "remote/protocol.h"
#include "run/identify.h"
#include "run/runners.h"
#include "run/trip.h"

/* A tool of a lower `cost` is not worth the trip. */
enum { LEAST_COST = 50 };

static bool prepare(struct trip *trip, const struct job *job)
{
    const struct action *action = job->identity->shared;
    struct container request = {0};
    struct strs words = action_serialise(action);
    bool is_whole = true;
    container_add_text(&request, BACKEND_REQUEST);
    container_add_text(&request, job->step->argv.items[0]);
    container_add_texts(&request, &words);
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

static bool write_outputs(const struct container *response, const struct action *action)
{
    size_t item = RESPONSE_BODY;
    VEC_EACH (const struct action_file, file, &action->files) {
        if (file->role != FILE_OUTPUT)
            continue;
        struct view bytes = container_item(response, item++);
        if (!fs_write(action->bindings.files.items[file_at], bytes.data, bytes.size))
            return false;
    }
    return true;
}

static enum progress come_back(struct job *job, struct trip *trip)
{
    if (!trip_end(trip, job, SERVICE_RUN))
        return PROGRESS_PASS;
    /* That may be the node's doing, such as its limit on memory. */
    if (!trip_succeeded(trip)) {
        trip_note_failure(trip, job);
        return PROGRESS_PASS;
    }
    struct view image = container_item(&trip->response, RESPONSE_BODY);
    if (!image.size || structure_of(image) == STRUCTURE_BROKEN) {
        outage_begin(SERVICE_RUN,
                     str_format("%s wrote no whole image on %s", job->step->tool->name, trip->node),
                     job->scheduler->settings);
        return PROGRESS_PASS;
    }
    if (!write_outputs(&trip->response, job->identity->shared))
        return PROGRESS_PASS;
    trip_serve(trip, job);
    return PROGRESS_DONE;
}

static enum progress start(struct job *job, void *state)
{
    struct trip *trip = state;
    if (trip->is_away)
        return come_back(job, trip);
    if (!trip_is_possible(job) || !job->identity->shared->is_portable ||
        job->step->tool->cost < LEAST_COST)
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
