#include "run/trip.h"

#include "base/cleanup.h"
#include "config/handover.h"
#include "config/layout.h"
#include "config/self_test_rules.h"
#include "remote/protocol.h"
#include "run/identify.h"
#include "store/local.h"
#include "store/memo.h"
#include "toolchain/compiler.h"

#include <unistd.h>

enum { MOST_AT_ONCE = 256, TRY_TIMEOUT_MS = 90000 };

static size_t away;

bool trip_is_possible(const struct job *job)
{
    const struct settings *settings = job->scheduler->settings;
    /* A configure script waits for each of its checks, which a queue would make slow. */
    return settings->of[SET_REMOTE_RUN].text && job->identity && job->identity->may_leave &&
           !handover_get(HANDOVER_SELF_TEST) &&
           !is_configure_check(handover_get(HANDOVER_OUTPUT)) &&
           !outage_is_on(SERVICE_RUN, settings);
}

bool trip_await_turn(struct job *job)
{
    if (away >= MOST_AT_ONCE)
        job_retry(job);
    return away < MOST_AT_ONCE;
}

bool trip_prepare(struct trip *trip, const struct container *request,
                  const struct settings *settings)
{
    trip->courier = (struct process){.argv = STRS(self_path(), COURIER_OPTION,
                                                  settings->of[SET_REMOTE_RUN].text,
                                                  container_text(request, REQUEST_KIND)),
                                     .input = temp_path("request"),
                                     .output = temp_path("response")};
    return trip->courier.input && container_save(request, trip->courier.input, 0600);
}

void trip_begin(struct trip *trip, struct job *job)
{
    away++;
    trip->is_away = true;
    spool_clear(&job->output);
    job_run(job, &trip->courier);
}

void trip_cancel(struct trip *trip, struct job *job)
{
    away -= trip->is_away;
    trip->is_away = false;
    spool_clear(&job->output);
}

/* Returns what is wrong with the engine, or NULL. COMPLAINT is the courier's. */
static const char *read_response(struct trip *trip, const char *complaint)
{
    trip->response = container_load(trip->courier.output);
    trip->node = container_text(&trip->response, RESPONSE_NODE);
    unlink(trip->courier.input);
    unlink(trip->courier.output);
    return trip->response.count ? NULL : *complaint ? complaint : "it gave no whole answer";
}

static const char *node_fault(const struct trip *trip)
{
    const char *fault = container_text(&trip->response, RESPONSE_FAULT);
    return *fault ? str_format("%s %s", trip->node, fault) : NULL;
}

bool trip_end(struct trip *trip, struct job *job, enum service service)
{
    const struct settings *settings = job->scheduler->settings;
    struct buf complaint = {0};
    spool_read(&job->output, &complaint, &complaint);
    trip_cancel(trip, job);
    const char *fault = read_response(trip, buf_string(&complaint));
    /* A command that cannot carry a conversation may still carry a backend step. */
    if (fault &&
        (service == SERVICE_BACKENDS || str_equal(settings->of[SET_REMOTE_RUN].text, "slurm")))
        service = SERVICE_RUN;
    fault = fault ? fault : node_fault(trip);
    if (fault)
        outage_begin(service, fault, settings);
    return !fault;
}

bool trip_succeeded(const struct trip *trip)
{
    return !container_number(&trip->response, RESPONSE_STATUS) &&
           !container_number(&trip->response, RESPONSE_SIGNAL);
}

enum progress trip_decline(struct job *job, struct refusal refusal)
{
    journal_decline(&job->entry, refusal);
    trace("remote: %s runs here: %s", step_title(job->step), refusal_text(refusal));
    return PROGRESS_PASS;
}

void trip_note_failure(const struct trip *trip, struct job *job)
{
    job->step->failed_on = trip->node;
    journal_decline(&job->entry, REFUSAL(REMOTE_FAILURE, trip->node));
    trace("remote: %s failed on %s, so it runs here", step_title(job->step), trip->node);
}

void trip_serve(const struct trip *trip, struct job *job)
{
    const struct container *response = &trip->response;
    struct outcome way = trip->courier.outcome;
    double seconds = (double)container_number(response, RESPONSE_WALL_US) / 1e6;
    trace("remote: %s ran on %s", step_title(job->step), trip->node);
    store_count(COUNT_REMOTE_RUNS, step_is_built(job->step));
    for (size_t i = 0; i < 2; i++) {
        struct view printed = container_item(response, RESPONSE_STDOUT + i);
        spool_add(&job->output, (int)i + 1, printed.data, printed.size);
    }
    job->entry.id = journal_id();
    job->entry.served = SERVED_RAN_REMOTELY;
    job->entry.node = trip->node;
    job->entry.outcome =
        (struct outcome){.started = way.started + way.seconds - seconds,
                         .seconds = seconds,
                         .cpu_seconds = (double)container_number(response, RESPONSE_CPU_US) / 1e6,
                         .peak_bytes = container_number(response, RESPONSE_PEAK_BYTES)};
}

/* Returns what is wrong with the engine, or NULL. */
static const char *try_request(struct trip *trip, struct strs items,
                               const struct settings *settings)
{
    struct container request = {0};
    struct buf complaint = {0};
    STR_EACH (item, &items)
        container_add_text(&request, item);
    if (!trip_prepare(trip, &request, settings))
        return "the temporary folder cannot be written";
    trip->courier.timeout_ms = TRY_TIMEOUT_MS;
    process_capture(&trip->courier, &complaint, SIZE_MAX);
    return read_response(trip, buf_string(&complaint));
}

void trip_try(const struct settings *settings, struct diags *diags)
{
    struct trip trip = {0};
    const char *fault = try_request(&trip, STRS(BACKEND_REQUEST), settings);
    if (fault) {
        outage_error(SERVICE_RUN, fault, settings, diags);
        return;
    }
    outage_end(SERVICE_RUN, settings);
    outage_end(SERVICE_BACKENDS, settings);
    const struct compiler *compiler = compiler_find(settings, &(struct diags){0});
    const char *program = compiler ? path_join(compiler->driver_dir, "clang") : "",
               *digest = path_real(program) ? memo_file_digest(settings, path_real(program)) : NULL;
    if (digest && !(fault = try_request(&trip, STRS(PASS_REQUEST, program, digest), settings)))
        fault = node_fault(&trip);
    /* The steps of a link can still go there. */
    if (fault)
        outage_error(SERVICE_PASSES, fault, settings, diags)->severity = SEVERITY_WARNING;
    else
        outage_end(SERVICE_PASSES, settings);
}
