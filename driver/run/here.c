#include "run/here.h"

#include "base/cleanup.h"
#include "base/fs.h"
#include "base/words.h"
#include "cache/accesses.h"
#include "cache/relocation.h"
#include "cache/sighting.h"
#include "config/handover.h"
#include "journal/writer.h"
#include "run/identify.h"
#include "run/runners.h"
#include "run/scheduler.h"
#include "run/spool.h"

#include <stdlib.h>

/* Where the kernel gives huge pages only on request, glibc 2.35 and later then ask for them, in
 * steps of 16 MiB, and the tools fault far less. */
#define TUNABLES "GLIBC_TUNABLES"
#define HUGE_PAGES "glibc.malloc.hugetlb=1:glibc.malloc.top_pad=16777216"

struct run {
    struct process process;
    bool has_started, is_recorded;
    int log;
};

void here_prepare(struct process *process, const struct step *step, const char *id)
{
    /* What a stopped tool leaves behind then goes with our temporary folder. */
    const char *temp = step->temp_folder ? step->temp_folder : temp_dir();
    process->env = strs_from(&process->env, 0);
    strs_append(&process->env,
                STRS(handover_entry(HANDOVER_SLOT, "1"), handover_entry(HANDOVER_STEP, id),
                     temp ? str_format("TMPDIR=%s", temp) : NULL));
    if (!getenv(TUNABLES))
        vec_push(&process->env, TUNABLES "=" HUGE_PAGES);
}

static void collect(struct job *job, void *state)
{
    struct run *run = state;
    job->entry.outcome = run->process.outcome;
    if (run->is_recorded)
        accesses_read(&job->accesses, run->log, run->process.outcome.started);
    path_status_forget();
}

/* A source may be /dev/stdin. Our own steps must not use up a pipe, but each opens a file anew. */
static bool gets_stdin(const struct step *step)
{
    return step->role == ROLE_BUILD || step->reads_stdin || fs_is_file("/dev/stdin");
}

static enum progress start(struct job *job, void *state)
{
    struct run *run = state;
    const struct step *step = job->step;
    const struct action *action = job->identity ? job->identity->action : NULL;
    if (run->has_started) {
        collect(job, run);
        return PROGRESS_DONE;
    }
    if (!job_await_slot(job))
        return PROGRESS_WAIT;
    if (step->kind == STEP_BACKEND && trace_enabled())
        trace("run: %s", words_shell(&step->argv));
    run->has_started = true;
    run->process = (struct process){.argv = step->argv,
                                    .env = step->env,
                                    .cwd = step->working_folder,
                                    .timeout_ms = step->timeout_ms,
                                    .inherit_stdin = gets_stdin(step),
                                    .like_terminal = true};
    here_prepare(&run->process, step, job->entry.id = journal_id());
    /* A scan's accesses count for the passes that rely on it. */
    run->is_recorded =
        step->role == ROLE_SCAN ? recording_is_wanted(job->scheduler->settings) : action != NULL;
    if (run->is_recorded)
        run->log = action && action->behind_script
                       ? accesses_record_behind(action->behind_script, &run->process.env)
                       : accesses_record(&run->process.env);
    if (action) {
        strs_append(&run->process.env, action->env);
        /* The driver writes its plan a character at a time, which doubles its cost. */
        if (strs_has(&step->argv, "-###"))
            vec_push(&run->process.env, RECORDER_WHOLE_LINES "=1");
        strs_append(&run->process.env, STRS(relocation_watch(action)));
    }
    spool_clear(&job->output);
    job_run(job, &run->process);
    return PROGRESS_WAIT;
}

const struct runner here_runner = {sizeof(struct run), start, .cancel = collect};
