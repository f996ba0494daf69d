/* The runner that says which step a build is waiting for, and journals one that is interrupted. */
#include "base/cleanup.h"
#include "base/fs.h"
#include "config/handover.h"
#include "kernels/names.h"
#include "run/runners.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>

enum { PATIENCE_SECONDS = 60, KERNELS_NAMED = 2 };

struct watch {
    struct job *job;
    double next;     /* the age of its process at which to speak */
    uint64_t memory; /* the most that it was seen to hold */
};

/* Jobs that have reached this runner and were not done when we last looked. */
static struct VEC(struct watch) watches;

static double patience(void)
{
    const char *given = handover_get(HANDOVER_PATIENCE);
    return given ? strtod(given, NULL) : PATIENCE_SECONDS;
}

static void announce(struct watch *watch, const struct process *process)
{
    const void *mark = mem_mark();
    const struct step *step = watch->job->step;
    struct strs symbols = step->kind == STEP_BACKEND ? step_kernels(step) : (struct strs){0},
                kernels = kernel_identities(&symbols), devices = strs_commas(step->device),
                distinct = {0};
    const char *output = handover_get(HANDOVER_OUTPUT);
    double seconds = process_seconds(process);
    uint64_t memory = process_memory(process);
    struct buf line = {0};
    STR_EACH (device, &devices)
        strs_add(&distinct, device);
    buf_format(&line, "sycl-cc: note: waiting for %s", step_title(step));
    if (step->triple && step->kind != STEP_HOST_PASS)
        buf_format(&line, ", for %s", str_until(step->triple, "-"));
    if (distinct.count && step->kind != STEP_HOST_PASS)
        buf_format(&line, " (%s)", strs_join(&distinct, ", "));
    if (output)
        buf_format(&line, ", in %s", path_base(output));
    buf_text(&line, seconds < PATIENCE_SECONDS ? str_format(": %.0f s", seconds)
                                               : str_format(": %.0f min", seconds / 60));
    buf_text(&line,
             watch->job->entry.served == SERVED_RAN ? str_format(", %s", str_bytes(memory)) : "");
    if (kernels.count)
        buf_format(&line, ", on %s", kernel_list(&kernels, KERNELS_NAMED));
    fprintf(stderr, "%s\n", line.data);
    watch->next *= 2;
    watch->memory = memory > watch->memory ? memory : watch->memory;
    mem_rewind(mark);
}

static void poll_watches(void)
{
    size_t kept = 0;
    VEC_EACH (struct watch, watch, &watches) {
        const struct process *process = job_process(watch->job);
        if (process && process->running && process_seconds(process) >= watch->next)
            announce(watch, process);
        if (watch->job->state != JOB_DONE)
            watches.items[kept++] = watch;
    }
    watches.count = kept;
}

static void journal_unfinished(void)
{
    VEC_EACH (const struct watch, watch, &watches) {
        const struct process *process = job_process(watch->job);
        if (!process)
            continue;
        struct journal_entry entry = watch->job->entry;
        double seconds = process_seconds(process);
        entry.step = watch->job->step;
        entry.id = entry.id ? entry.id : journal_id();
        entry.is_interrupted = true;
        entry.outcome = (struct outcome){.signal = cleanup_signal() ? cleanup_signal() : SIGTERM,
                                         .started = process->outcome.started,
                                         .seconds = seconds,
                                         .peak_bytes = watch->memory};
        journal_add(&entry);
    }
}

static enum progress start(struct job *job, void *state)
{
    struct watch *watch = state;
    *watch = (struct watch){job, .next = patience()};
    vec_push(&watches, watch);
    cleanup_call(journal_unfinished);
    return PROGRESS_PASS;
}

const struct runner watch_runner = {sizeof(struct watch), start, .poll = poll_watches};
