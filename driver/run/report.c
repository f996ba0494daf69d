/* The runner that puts a step into the journal, and records a backend's failure. */
#include "base/process.h"
#include "config/handover.h"
#include "explain/failed_step.h"
#include "explain/failure.h"
#include "journal/writer.h"
#include "plan/step.h"
#include "run/devices.h"
#include "run/runners.h"
#include "run/scheduler.h"
#include "run/spool.h"

static enum progress finish(struct job *job, void *state)
{
    const struct step *step = job->step;
    struct failed_steps *failures = job->scheduler->failures;
    (void)state;
    /* A step that was expanded, or that never started, has no line of its own. */
    if (!job->entry.id)
        return PROGRESS_PASS;
    /* After a failure of one device, the whole list runs, for the tool's own messages. */
    if (failures && !outcome_ok(job->entry.outcome) && !job->is_cancelled && !job_is_piece(job) &&
        step->role == ROLE_BUILD && (step->kind == STEP_BACKEND || job->whole)) {
        struct transcript printed = {0};
        spool_replay(&job->output, transcript_add, &printed);
        failure_record(failures, step, job->entry.outcome, transcript_text(&printed),
                       job->scheduler->settings);
    }
    job->entry.step = step;
    if (!handover_get(HANDOVER_REPLAY) || job->entry.served != SERVED_HIT)
        journal_add(&job->entry);
    return PROGRESS_PASS;
}

const struct runner report_runner = {.finish = finish};
