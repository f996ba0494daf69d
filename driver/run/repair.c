/* The runner that mends a backend tool's command. */
#include "toolchain/repair.h"
#include "config/settings.h"
#include "plan/step.h"
#include "run/probes.h"
#include "run/runners.h"
#include "run/scheduler.h"

static void ask(const struct job *job)
{
    repair_ask(job->step->argv, job->step->tool, job->scheduler->settings);
}

/* Also finds the files anew, now that the earlier steps have written them. */
static enum progress start(struct job *job, void *state)
{
    const struct step *step = job->step;
    const struct settings *settings = job->scheduler->settings;
    (void)state;
    if (step->kind == STEP_BACKEND && settings->of[SET_REPAIR].on && !job_await_probes(job, ask))
        return PROGRESS_WAIT;
    if (step->kind == STEP_BACKEND)
        job->step = step_derive(step, settings->of[SET_REPAIR].on
                                          ? repair_command(step->argv, step->tool, settings)
                                          : step->argv);
    return PROGRESS_PASS;
}

const struct runner repair_runner = {.start = start};
