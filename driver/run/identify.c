#include "run/identify.h"

#include "base/fs.h"
#include "cache/backend_action.h"
#include "cache/installation.h"
#include "cache/recorded_action.h"
#include "cache/relocation.h"
#include "cache/wrapped_step.h"
#include "plan/devices.h"
#include "run/devices.h"
#include "run/here.h"
#include "run/probes.h"
#include "run/runners.h"
#include "store/http.h"
#include "store/local.h"
#include "store/outage.h"

#include <string.h>

/* A tool of a lower `cost` only copies, which takes less time than a request. */
enum { LEAST_SHARED_COST = 5 };

struct identification {
    struct identity identity;
    enum { NOT_BEGUN, NEEDS_SCRIPT, SCRIPT_RUNS, IS_DESCRIBED } stage;
    struct script_run {
        struct process process;
        struct wrapped_step wrapped;
        const char *id;
    } * script;
};

bool cache_is_usable(const struct settings *settings)
{
    return settings->of[SET_CACHE].on && store_local(settings);
}

bool recording_is_wanted(const struct settings *settings)
{
    return cache_is_usable(settings) || store_http(settings) || settings->of[SET_REMOTE_RUN].text;
}

void cache_decline(struct job *job, struct refusal refusal)
{
    const struct step *step = job->step;
    if (!refusal.reason || !step_is_built(step))
        return;
    journal_decline(&job->entry, refusal);
    if (refusal.reason == CACHE_OFF)
        return;
    trace("cache: bypass for %s: %s", step_title(step), refusal_text(refusal));
    /* Without the file's name, or the statistics would grow with every file. */
    if (refusal.reason == CACHE_CHANGED || refusal.reason == CACHE_SIDE_OUTPUT)
        refusal.detail = "a file";
    else if (refusal.reason == CACHE_UNSEEN && strchr(refusal.detail, '/'))
        refusal.detail = "it used a special file";
    store_count(str_format(COUNT_BYPASS_PREFIX "%s: %s", step->tool->name, refusal_text(refusal)),
                1);
}

static struct refusal local_refusal(const struct settings *settings)
{
    if (!settings->of[SET_CACHE].on)
        return REFUSAL(CACHE_OFF, NULL);
    if (store_local(settings))
        return (struct refusal){0};
    outage_begin(SERVICE_FOLDER, store_local_fault(settings), settings);
    return REFUSAL(CACHE_NO_FOLDER, NULL);
}

static bool may_leave(const struct job *job)
{
    const struct setting *of = job->scheduler->settings->of;
    return job->step->tool->cost >= LEAST_SHARED_COST &&
           (of[SET_REMOTE_RUN].text || (of[SET_REMOTE_CACHE].text && of[SET_CACHE].on));
}

static enum progress describe_backend(struct job *job, const struct wrapped_step *wrapped)
{
    const struct settings *settings = job->scheduler->settings;
    struct identity *identity = job->identity;
    if (cache_is_usable(settings) || may_leave(job)) {
        struct refusal refusal = backend_action(job->step, wrapped, settings, &identity->action);
        cache_decline(job, cache_is_usable(settings) ? refusal : (struct refusal){0});
    }
    identity->may_leave = identity->action && may_leave(job);
    return PROGRESS_PASS;
}

/* Any variable or file may decide what a script does, so it runs for each step. */
static enum progress run_script(struct job *job, struct identification *state)
{
    if (!job_await_slot(job))
        return PROGRESS_WAIT;
    struct script_run *script = state->script = NEW(struct script_run);
    if (!wrapped_step_prepare(&script->wrapped, job->step, &script->process))
        return describe_backend(job, &script->wrapped);
    here_prepare(&script->process, job->step, script->id = journal_id());
    state->stage = SCRIPT_RUNS;
    job_run(job, &script->process);
    return PROGRESS_WAIT;
}

static enum progress after_script(struct job *job, struct script_run *script)
{
    struct buf printed = {0};
    spool_read(&job->output, &printed, &printed);
    spool_clear(&job->output);
    journal_add(&(struct journal_entry){.step = step_aside(STRS("script"), ROLE_HELPER),
                                        .id = script->id,
                                        .outcome = script->process.outcome});
    wrapped_step_conclude(&script->wrapped, &script->process, buf_string(&printed));
    if (script->wrapped.step && !*script->wrapped.printed)
        job->identity->additions = script->wrapped.additions;
    describe_backend(job, &script->wrapped);
    fs_remove_tree(script->wrapped.folder);
    return PROGRESS_PASS;
}

static void ask_backend(const struct job *job)
{
    installation_probe(job->step, job->scheduler->settings);
}

/* The audit needs this answer when the pass has run. */
static void ask_front_end(const struct job *job)
{
    const struct action *action = job->identity->action;
    if (action && action->pass && action->pass->may_move)
        relocation_is_sound(action->program, job->scheduler->settings);
}

static enum progress identify_backend(struct job *job, struct identification *state)
{
    const struct step *step = job->step;
    const struct settings *settings = job->scheduler->settings;
    struct refusal local = local_refusal(settings), refusal = backend_refusal(step);
    /* Before a list is built device by device, we must know what a script makes of each. */
    bool may_split =
        fs_is_script(step->argv.items[0]) && (devices_of(step).count || job_is_piece(job));
    bool is_wanted = !local.reason || may_leave(job) || may_split;
    if (is_wanted && !refusal.reason && !job_await_probes(job, ask_backend))
        return PROGRESS_WAIT;
    cache_decline(job, local);
    if (!is_wanted)
        return PROGRESS_PASS;
    if (refusal.reason || (refusal = installation_of(step, settings)->refusal).reason) {
        cache_decline(job, local.reason ? (struct refusal){0} : refusal);
        return PROGRESS_PASS;
    }
    state->stage = NEEDS_SCRIPT;
    return installation_of(step, settings)->script_setup ? run_script(job, state)
                                                         : describe_backend(job, NULL);
}

static enum progress start(struct job *job, void *own)
{
    struct identification *state = own;
    const struct step *step = job->step;
    const struct settings *settings = job->scheduler->settings;
    job->identity = &state->identity;
    if (state->stage == IS_DESCRIBED)
        return PROGRESS_PASS;
    if (state->stage != NOT_BEGUN)
        return state->stage == SCRIPT_RUNS ? after_script(job, state->script)
                                           : run_script(job, state);
    if (step->kind == STEP_BACKEND && step->tool->cache)
        return identify_backend(job, state);
    if (step->role == ROLE_HELPER || !step_is_recorded(step)) {
        if (step_is_pass(step) && settings->of[SET_CACHE].on)
            cache_decline(job, REFUSAL(CACHE_UNSEEN, "it is another compiler"));
        return PROGRESS_PASS;
    }
    struct refusal refusal = local_refusal(settings);
    if (!refusal.reason || (step->role != ROLE_QUERY && recording_is_wanted(settings))) {
        struct refusal unfit = recorded_action(step, settings, &state->identity.action);
        refusal = refusal.reason ? refusal : unfit;
    }
    cache_decline(job, refusal);
    state->identity.may_leave =
        state->identity.action && step->role != ROLE_QUERY && may_leave(job);
    state->stage = IS_DESCRIBED;
    return job_await_probes(job, ask_front_end) ? PROGRESS_PASS : PROGRESS_WAIT;
}

const struct runner identify_runner = {sizeof(struct identification), .start = start};
