#include "run/runners.h"

#include "base/fs.h"

const struct runner *const all_runners[] = {
    /* These prepare a step, and judge and record its result. */
    &prefix_runner, &header_runner, &quiet_runner, &verify_runner, &report_runner, &watch_runner,
    &repair_runner,
    /* These expand it into further steps. The second tells what a step is, for all after it. */
    &loop_runner, &identify_runner, &devices_runner,
    /* These give its result, from the cheapest on. */
    &upload_runner, &local_cache_runner, &download_runner, &image_runner, &share_runner,
    &defer_runner, &send_backend_runner, &linker_wrapper_runner, &overlap_runner, &rename_runner,
    &fork_runner, &send_pass_runner, &here_runner, NULL};

const struct runner *const plain_runners[] = {&report_runner, &rename_runner, &here_runner, NULL};

static enum progress fail(struct job *job, void *state)
{
    (void)state;
    job->entry.outcome.status = 1;
    return PROGRESS_DONE;
}

static const struct runner failing_runner = {.start = fail};

const struct runner *const cache_only_runners[] = {&identify_runner, &local_cache_runner,
                                                   &failing_runner, NULL};

struct job *run_alone(struct step *step, const struct settings *settings)
{
    struct scheduler *scheduler = NEW(struct scheduler);
    *scheduler = (struct scheduler){.settings = settings, .runners = all_runners};
    struct job *job = scheduler_add(scheduler, step, NULL);
    scheduler_run(scheduler);
    return job;
}

struct step *step_aside(struct strs argv, enum step_role role)
{
    struct tool tool = {.name = path_base(argv.items[0]),
                        .kind = TOOL_FRONT_END,
                        .cost = 1,
                        .is_recorded = role == ROLE_QUERY};
    struct step *step = NEW(struct step);
    *step = (struct step){
        .kind = STEP_OTHER, .role = role, .tool = mem_copy(&tool, sizeof tool), .argv = argv};
    return step;
}
