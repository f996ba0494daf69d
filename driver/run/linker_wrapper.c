/* The runner that puts stand-ins below the linker wrapper, and rehearses it (rehearsal.h). */
#include "base/cleanup.h"
#include "base/diag.h"
#include "config/handover.h"
#include "config/plan_tools.h"
#include "config/settings.h"
#include "explain/failed_step.h"
#include "journal/writer.h"
#include "plan/step.h"
#include "run/identify.h"
#include "run/rehearsal.h"
#include "run/runners.h"
#include "run/scheduler.h"
#include "run/slots.h"
#include "run/standins.h"

struct state {
    struct job *rehearsal;
    const char *notes, *failures;
    bool has_rehearsed;
};

static struct step *with_standins(const struct job *job, const char *failures, const char *variable)
{
    const struct scheduler *scheduler = job->scheduler;
    struct step *step = mem_copy(job->step, sizeof *step);
    step->earlier = (struct steps){0};
    step->env = standins_env(scheduler->standins, scheduler->settings, failures);
    strs_append(&step->env, STRS(variable));
    return step;
}

static void load_failures(struct job *job, const struct state *state)
{
    if (job->scheduler->failures && state->failures)
        failed_steps_load(job->scheduler->failures, state->failures);
}

static bool begin_rehearsal(struct job *job, struct state *state)
{
    const struct settings *settings = job->scheduler->settings;
    if (!cache_is_usable(settings) || settings->of[SET_VERIFY].on ||
        (slots_limit(settings) < 2 && !settings->of[SET_REMOTE_RUN].text) ||
        !(state->notes = rehearsal_begin(job->scheduler->standins->aot_devices > 1)))
        return false;
    static const struct runner *const runners[] = {&here_runner, NULL};
    state->rehearsal = scheduler_add(
        job->scheduler,
        with_standins(job, state->failures, handover_entry(HANDOVER_REHEARSAL, state->notes)),
        runners);
    vec_push(&job->parts, state->rehearsal);
    return !job_await(job, state->rehearsal);
}

static enum progress after_rehearsal(struct job *job, struct state *state)
{
    struct job *rehearsal = state->rehearsal;
    state->has_rehearsed = true;
    job->parts.count = 0;
    if (!rehearsal_has_notes(state->notes)) {
        job->entry = rehearsal->entry;
        job->output = rehearsal->output;
        load_failures(job, state);
        return PROGRESS_DONE;
    }
    rehearsal->step->role = ROLE_HELPER;
    rehearsal->entry.step = rehearsal->step;
    journal_add(&rehearsal->entry);
    state->failures = temp_path("failures");
    struct steps steps = rehearsal_steps(state->notes);
    trace("rehearsal: %zu steps of the linker wrapper run side by side", steps.count);
    VEC_EACH (struct step, step, &steps) {
        struct job *ahead = scheduler_add(job->scheduler, step, NULL);
        vec_push(&job->parts, ahead);
        job_await(job, ahead);
    }
    return steps.count ? PROGRESS_WAIT : PROGRESS_PASS;
}

static enum progress start(struct job *job, void *own)
{
    struct state *state = own;
    if (!job->scheduler->standins || !str_equal(job->step->tool->name, LINKER_WRAPPER))
        return PROGRESS_PASS;
    if (!state->rehearsal) {
        state->failures = temp_path("failures");
        if (begin_rehearsal(job, state))
            return PROGRESS_WAIT;
    } else if (!state->has_rehearsed) {
        enum progress progress = after_rehearsal(job, state);
        if (progress != PROGRESS_PASS)
            return progress;
    }
    job->parts.count = 0;
    job->step = with_standins(job, state->failures,
                              state->rehearsal ? handover_entry(HANDOVER_REPLAY, "1") : NULL);
    return PROGRESS_PASS;
}

static enum progress finish(struct job *job, void *state)
{
    load_failures(job, state);
    return PROGRESS_PASS;
}

const struct runner linker_wrapper_runner = {sizeof(struct state), start, .finish = finish};
