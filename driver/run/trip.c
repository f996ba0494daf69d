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
    return settings->of[SET_REMOTE_RUN].text && job->identity && job->identity->shared &&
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
    trip->courier = (struct process){
        .argv = STRS(self_path(), COURIER_OPTION, settings->of[SET_REMOTE_RUN].text),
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

bool trip_end(struct trip *trip, struct job *job, enum service node_service)
{
    struct buf complaint = {0};
    spool_read(&job->output, &complaint, &complaint);
    trip_cancel(trip, job);
    const char *fault = read_response(trip, buf_string(&complaint));
    if (fault || node_fault(trip))
        outage_begin(fault ? SERVICE_RUN : node_service, fault ? fault : node_fault(trip),
                     job->scheduler->settings);
    return !fault && !node_fault(trip);
}

bool trip_succeeded(const struct trip *trip)
{
    return !container_number(&trip->response, RESPONSE_STATUS) &&
           !container_number(&trip->response, RESPONSE_SIGNAL);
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

void trip_try(const struct settings *settings, struct diags *diags)
{
    const struct compiler *compiler = compiler_find(settings, &(struct diags){0});
    const char *program = compiler ? path_join(compiler->driver_dir, "clang") : "",
               *digest = path_real(program) ? memo_file_digest(settings, path_real(program)) : NULL;
    struct container request = {0};
    struct trip trip = {0};
    struct buf complaint = {0};
    container_add_text(&request, PASS_REQUEST);
    container_add_text(&request, program);
    container_add_text(&request, digest ? digest : "");
    if (!trip_prepare(&trip, &request, settings)) {
        outage_error(SERVICE_RUN, "the temporary folder cannot be written", settings, diags);
        return;
    }
    trip.courier.timeout_ms = TRY_TIMEOUT_MS;
    process_capture(&trip.courier, &complaint, SIZE_MAX);
    const char *fault = read_response(&trip, buf_string(&complaint));
    if (fault) {
        outage_error(SERVICE_RUN, fault, settings, diags);
        return;
    }
    outage_end(SERVICE_RUN, settings);
    /* The steps of a link can still go there. */
    if (digest && node_fault(&trip))
        outage_error(SERVICE_PASSES, node_fault(&trip), settings, diags)->severity =
            SEVERITY_WARNING;
    else
        outage_end(SERVICE_PASSES, settings);
}
