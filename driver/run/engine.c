#include "run/engine.h"

#include "base/cleanup.h"
#include "base/container.h"
#include "base/fs.h"
#include "base/process.h"
#include "base/words.h"
#include "cache/action.h"
#include "config/handover.h"
#include "config/layout.h"
#include "journal/writer.h"
#include "objects/structure.h"
#include "run/identify.h"
#include "run/request.h"
#include "run/runners.h"
#include "run/scheduler.h"
#include "run/spool.h"
#include "store/local.h"
#include "store/outage.h"

#include <string.h>

enum { MOST_AT_ONCE = 256, TRY_TIMEOUT_MS = 70000 };
/* A node that has begun a step and then sends nothing for this long counts as lost. */
enum { SILENT_SECONDS = 30 };
/* Steps may wait in a queue, but not when no step of the call has been heard of for this long. */
enum { QUEUE_SECONDS = 600 };

struct trip {
    struct process process; /* first, so that on_output finds the rest */
    bool has_started, is_lost;
    double last_heard; /* 0 until the first heartbeat: the step may be in a queue */
};

static struct VEC(struct trip) trips;
static size_t away;
/* When a step of this call was last sent or heard from. */
static double last_sign_of_life;

static struct strs engine_argv(const struct settings *settings)
{
    const char *engine = settings->of[SET_REMOTE_RUN].text;
    /* A bare srun in an allocation would run the step once for each task. */
    struct strs argv =
        str_equal(engine, "slurm")
            ? STRS("srun", "--quiet", "--quit-on-interrupt", "--nodes=1", "--ntasks=1",
                   "--cpus-per-task=1", "--job-name=sycl-cc", "--chdir=/",
                   env_get("SLURM_JOB_ID") ? "--exact" : "--immediate=60")
            : words_split(engine);
    strs_append(&argv, STRS(self_path(), NODE_OPTION));
    return argv;
}

/* ACTION may be NULL. */
static bool prepare(struct process *process, const char *program, const struct action *action,
                    const struct settings *settings)
{
    /* srun hands our environment on, and the node need not have our temporary folder. */
    *process = (struct process){.argv = engine_argv(settings),
                                .input = temp_path("request"),
                                .env = STRS("TMPDIR", handover_name(HANDOVER_TEMPORARY),
                                            handover_name(HANDOVER_REHEARSAL))};
    struct container request = {0};
    struct strs words = action ? action_serialise(action) : (struct strs){0};
    bool is_whole = process->input;
    container_add_text(&request, VERSION);
    container_add_text(&request, program);
    container_add_texts(&request, &words);
    for (size_t at = 0; action && at < action->files.count; at++) {
        struct view bytes;
        if (action->files.items[at]->role != FILE_INPUT)
            continue;
        is_whole &= view_open(&bytes, action->bindings.files.items[at]);
        container_add(&request, bytes);
    }
    is_whole = is_whole && container_save(&request, process->input, 0600);
    for (size_t at = REQUEST_INPUTS; at < request.count; at++)
        view_close(request.items[at]);
    return is_whole;
}

static void on_output(struct process *process, int fd, const char *data, size_t size)
{
    struct trip *trip = (struct trip *)process;
    spool_add(&((struct job *)process->owner)->output, fd, data, size);
    if (trip->last_heard > 0 || memmem(data, size, NODE_HEARTBEAT, strlen(NODE_HEARTBEAT)))
        trip->last_heard = last_sign_of_life = clock_seconds();
}

static void stop_lost_trips(void)
{
    double now = clock_seconds();
    VEC_EACH (struct trip, trip, &trips) {
        if (!trip->process.running || trip->is_lost)
            continue;
        trip->is_lost = trip->last_heard > 0 ? now - trip->last_heard > SILENT_SECONDS
                                             : now - last_sign_of_life > QUEUE_SECONDS;
        if (trip->is_lost)
            process_stop(&trip->process);
    }
}

static const char *engine_failure(struct outcome outcome, const char *err)
{
    struct strs lines = strs_split(err, "\r\n");
    return lines.count ? str_shorten(lines.items[lines.count - 1], 300)
                       : str_format("it gave no whole answer, and ended with %s %d",
                                    outcome.signal ? "signal" : "status",
                                    outcome.signal ? outcome.signal : outcome.status);
}

/* Returns what is wrong with the node or the engine, or NULL. */
static const char *fault_in(const struct container *response, const struct job *job,
                            const struct trip *trip, const char *err)
{
    const char *host = container_text(response, RESPONSE_HOST), *tool = job->step->tool->name;
    if (response->count &&
        !str_equal(container_text(response, RESPONSE_KEY), job->identity->shared->key))
        return str_format("%s lacks %s, or has another release of it or runs it differently", host,
                          tool);
    if (response->count <= RESPONSE_OUTPUTS)
        return trip->is_lost ? "it stopped answering" : engine_failure(trip->process.outcome, err);
    /* These may be the node's doing: its limit on memory, or its full disk. */
    struct view image = container_item(response, RESPONSE_OUTPUTS);
    if (container_number(response, RESPONSE_SIGNAL))
        return str_format("%s was killed on %s", tool, host);
    if (!container_number(response, RESPONSE_STATUS) &&
        (!image.size || structure_of(image) == STRUCTURE_BROKEN))
        return str_format("%s wrote no whole image on %s", tool, host);
    return NULL;
}

static bool write_outputs(const struct container *response, const struct action *action)
{
    size_t item = RESPONSE_OUTPUTS;
    VEC_EACH (const struct action_file, file, &action->files) {
        if (file->role != FILE_OUTPUT)
            continue;
        struct view bytes = container_item(response, item++);
        if (!fs_write(action->bindings.files.items[file_at], bytes.data, bytes.size))
            return false;
    }
    return true;
}

/* Puts the tool's streams and outcome in the place of the engine's. False if it must run here. */
static bool come_back(struct job *job, const struct trip *trip)
{
    struct buf streams[2] = {0};
    spool_read(&job->output, &streams[0], &streams[1]);
    spool_clear(&job->output);
    struct container response =
        container_read((struct view){buf_string(&streams[0]), streams[0].size});
    const char *fault = fault_in(&response, job, trip, buf_string(&streams[1]));
    if (fault)
        outage_begin(SERVICE_RUN, fault, job->scheduler->settings);
    if (fault || !write_outputs(&response, job->identity->shared))
        return false;
    trace("remote: %s ran on %s", job->step->tool->name, container_text(&response, RESPONSE_HOST));
    store_count(COUNT_REMOTE_RUNS, 1);
    for (size_t i = 0; i < COUNT(streams); i++) {
        struct view printed = container_item(&response, RESPONSE_STDOUT + i);
        spool_add(&job->output, (int)i + 1, printed.data, printed.size);
    }
    job->entry.id = journal_id();
    job->entry.served = SERVED_RAN_REMOTELY;
    job->entry.outcome =
        (struct outcome){.status = (int)container_number(&response, RESPONSE_STATUS),
                         .started = trip->process.outcome.started,
                         .seconds = trip->process.outcome.seconds,
                         .cpu_seconds = (double)container_number(&response, RESPONSE_CPU_US) / 1e6,
                         .peak_bytes = container_number(&response, RESPONSE_PEAK_BYTES)};
    return true;
}

static void cancel(struct job *job, void *state)
{
    away -= ((struct trip *)state)->has_started;
    spool_clear(&job->output);
}

static enum progress start(struct job *job, void *state)
{
    struct trip *trip = state;
    const struct settings *settings = job->scheduler->settings;
    const struct action *action = job->identity->shared;
    if (trip->has_started) {
        away--;
        return come_back(job, trip) ? PROGRESS_DONE : PROGRESS_PASS;
    }
    if (!action || !action->is_portable || !settings->of[SET_REMOTE_RUN].text ||
        outage_is_on(SERVICE_RUN, settings))
        return PROGRESS_PASS;
    if (away >= MOST_AT_ONCE) {
        job_retry(job);
        return PROGRESS_WAIT;
    }
    if (!prepare(&trip->process, job->step->argv.items[0], action, settings))
        return PROGRESS_PASS;
    trip->has_started = true;
    trip->process.on_output = on_output;
    away++;
    last_sign_of_life = clock_seconds();
    vec_push(&trips, trip);
    job_run(job, &trip->process);
    return PROGRESS_WAIT;
}

const struct runner engine_runner = {sizeof(struct trip), start, cancel, .poll = stop_lost_trips};

void engine_try(const struct settings *settings, struct diags *diags)
{
    struct process process;
    struct buf streams[2] = {0};
    if (!prepare(&process, "", NULL, settings)) {
        outage_error(SERVICE_RUN, "the temporary folder cannot be written", settings, diags);
        return;
    }
    process.timeout_ms = TRY_TIMEOUT_MS;
    struct outcome outcome = process_capture_apart(&process, streams);
    if (container_read((struct view){buf_string(&streams[0]), streams[0].size}).count)
        outage_end(SERVICE_RUN, settings);
    else
        outage_error(SERVICE_RUN, engine_failure(outcome, buf_string(&streams[1])), settings,
                     diags);
}
