#include "run/probes.h"

#include "run/runners.h"
#include "toolchain/probe.h"

static enum progress start(struct job *job, void *state)
{
    struct open_probe *probe = job->step->probe;
    bool *is_running = state;
    if (*is_running) {
        struct buf output = {0};
        spool_read(&job->output, &output, &output);
        spool_clear(&job->output);
        probe->process = probe_next(probe->probing, buf_string(&output));
        *is_running = false;
    }
    if (!probe->process)
        return PROGRESS_DONE;
    if ((*is_running = job_await_slot(job)))
        job_run(job, probe->process);
    return PROGRESS_WAIT;
}

bool job_await_probes(struct job *job, void (*ask)(const struct job *job))
{
    static const struct runner runner = {sizeof(bool), .start = start};
    static const struct runner *const runners[] = {&runner, NULL};
    struct open_probes lacking = {0};
    probes_postpone(&lacking);
    ask(job);
    probes_postpone(NULL);
    VEC_EACH (struct open_probe, probe, &lacking) {
        if (!probe->job) {
            struct step *step = step_aside(probe->process->argv, ROLE_HELPER);
            step->probe = probe;
            step->priority = job->step->priority;
            probe->job = scheduler_add(job->scheduler, step, runners);
        }
        job_await(job, probe->job);
    }
    return !lacking.count;
}
