/* The runner that forks a paused pass (pause/pause.h), and pauses one for a source that is being
 * edited. */
#include "base/diag.h"
#include "config/handover.h"
#include "parse/cc1.h"
#include "pause/pause.h"
#include "plan/passes.h"
#include "run/here.h"
#include "run/identify.h"
#include "run/pause_test.h"
#include "run/rename.h"
#include "run/runners.h"
#include "store/memo.h"

#include <stdlib.h>
#include <string.h>
#include <time.h>

/* For so long after a pause was of no use, the pass does not try another. */
enum { RETRY_AFTER_SECONDS = 600 };

/* A pause is not kept if so many times more headers come after it than before. */
enum { USELESS_RATIO = 8 };

struct forking {
    enum { NOT_BEGUN, TESTING, NEEDS_SLOT, RUNNING, CONFIRMING } stage;
    struct pause pause;
    struct pause_test test;
    struct process process;
    struct pause_result result;
};

static struct strs verdict_key(const struct pause *pause)
{
    return STRS("useless pause", pause->key);
}

static struct refusal earlier_refusal(const struct pause *pause)
{
    struct strs key = verdict_key(pause), answer = {0};
    bool holds = memo_load(pause->settings, &key, &answer) && answer.count == 2 &&
                 time(NULL) - strtol(answer.items[0], NULL, 10) < RETRY_AFTER_SECONDS;
    return REFUSAL(holds ? PAUSE_RESULT : NO_REASON, strs_at(&answer, 1));
}

static void remember_refusal(const struct pause *pause, const char *why)
{
    struct strs key = verdict_key(pause), answer = STRS(str_format("%ld", (long)time(NULL)), why);
    memo_store(pause->settings, &key, &answer, &(struct strs){0});
}

/* A clean build has no output yet, even where the cache remembers an older text. */
static bool wants_new_pause(const struct job *job)
{
    const char *output = handover_get(HANDOVER_OUTPUT);
    return str_equal(job->scheduler->settings->of[SET_PCH].text, "on") ||
           pause_test_is_sample(job->step) ||
           (str_equal(job->entry.miss.cause, "source") && output && fs_exists(output));
}

static enum progress decline(struct job *job, struct forking *forking, struct refusal refusal)
{
    pause_release(&forking->pause);
    journal_decline(&job->entry, refusal);
    if (refusal.reason && step_is_built(job->step))
        trace("pause: not for %s: %s", step_title(job->step), refusal_text(refusal));
    return PROGRESS_PASS;
}

/* After a fork. The plain pass may leave an output as it finds it. */
static enum progress give_up(struct job *job, struct forking *forking, struct refusal refusal)
{
    journal_add_aside(job->step->tool->name, forking->result.outcome);
    job->entry.served = SERVED_RAN;
    VEC_EACH (const struct place, output, &job->step->outputs)
        if (is_temporary(output->file->path))
            fs_write(output->file->path, "", 0);
    return decline(job, forking, refusal);
}

static struct refusal examine(const struct job *job, struct pause *pause)
{
    const struct step *pass = job->step;
    const char *unknown = option_lacking(pass, CC1_SIZELESS);
    *pause = (struct pause){
        .pass = pass, .action = job->identity->action, .settings = job->scheduler->settings};
    if (unknown)
        return REFUSAL(PAUSE_OPTION, unknown);
    if (pass->passes && pass->passes->has_text_prefix)
        return REFUSAL(PAUSE_SOURCE, "its unique prefix changes with its text");
    return pause_identify(pause);
}

static enum progress confirm(struct job *job, struct forking *forking)
{
    const struct pause_result *result = &forking->result;
    struct pause *pause = &forking->pause;
    struct refusal refusal = {0};
    forking->stage = CONFIRMING;
    if (step_is_built(job->step) && outcome_ok(result->outcome) &&
        !pause_test_confirms(job, &forking->test, &refusal))
        return PROGRESS_WAIT;
    /* A macro or a warning makes the compiler count all the source's lines, which pauses it there.
     */
    bool is_early = result->headers_after > USELESS_RATIO * (result->headers_before + 1);
    if (is_early)
        remember_refusal(pause, "it pauses before its headers, as after a #define or an #if");
    if (refusal.reason || is_early || pause_test_is_sample(job->step))
        pause_folder_remove(&pause->folder);
    if (refusal.reason)
        return give_up(job, forking, refusal);
    job->entry.has_paused = pause->is_new && pause->folder.path;
    if (step_is_built(job->step))
        trace("pause: %s is forked%s", step_title(job->step),
              job->entry.has_paused ? ", and stays paused" : "");
    for (int fd = 1; fd <= 2; fd++)
        spool_add(&job->output, fd, result->streams[fd - 1], strlen(result->streams[fd - 1]));
    job->entry.outcome = result->outcome;
    accesses_merge(&job->accesses, &result->accesses);
    pause_release(pause);
    return PROGRESS_DONE;
}

static enum progress conclude(struct job *job, struct forking *forking)
{
    struct pause *pause = &forking->pause;
    struct buf reply = {0};
    spool_read(&job->output, &reply, &reply);
    spool_clear(&job->output);
    struct refusal refusal = pause_conclude(
        pause, &forking->process, (struct view){buf_string(&reply), reply.size}, &forking->result);
    /* The sample starts with its #include, so then it was no lexer that read on, but perhaps a
     * checksum. */
    if (!refusal.reason && pause_test_is_sample(job->step) && !forking->result.headers_before) {
        refusal = REFUSAL(PAUSE_RESULT, "it reads the whole source before any header");
        pause_folder_remove(&pause->folder);
    }
    if (refusal.reason == PAUSE_RESULT && step_is_built(job->step))
        remember_refusal(pause, refusal.detail);
    return refusal.reason ? give_up(job, forking, refusal) : confirm(job, forking);
}

static enum progress run(struct job *job, struct forking *forking)
{
    forking->stage = NEEDS_SLOT;
    if (!job_await_slot(job))
        return PROGRESS_WAIT;
    struct refusal refusal = pause_prepare(&forking->pause, &forking->process);
    if (refusal.reason)
        return decline(job, forking, refusal);
    forking->stage = RUNNING;
    job->entry.served = SERVED_FORKED;
    here_prepare(&forking->process, job->step, job->entry.id = journal_id());
    job_run(job, &forking->process);
    return PROGRESS_WAIT;
}

static enum progress test_then_run(struct job *job, struct forking *forking)
{
    struct refusal refusal = {0};
    forking->stage = TESTING;
    if (!pause_test_is_sample(job->step) && !pause_test_allows(job, &forking->test, &refusal))
        return PROGRESS_WAIT;
    return refusal.reason ? decline(job, forking, refusal) : run(job, forking);
}

static enum progress begin(struct job *job, struct forking *forking)
{
    const struct step *step = job->step;
    struct pause *pause = &forking->pause;
    if (!job->identity || !job->identity->action || !job->identity->action->pass || !step->source ||
        !(pause_test_is_sample(step) || (step_is_pass(step) && step_is_built(step))) ||
        str_equal(job->scheduler->settings->of[SET_PCH].text, "off") ||
        !cache_is_usable(job->scheduler->settings))
        return PROGRESS_PASS;
    bool wants_new = wants_new_pause(job);
    if (!wants_new && !pauses_exist())
        return PROGRESS_PASS;
    struct refusal refusal = examine(job, pause);
    if (!refusal.reason && !pause_test_is_sample(step) && pause_find(pause))
        return run(job, forking);
    if (!refusal.reason)
        refusal = pause->folder.is_busy ? REFUSAL(PAUSE_BUSY, NULL) : earlier_refusal(pause);
    if (refusal.reason || !wants_new)
        return decline(job, forking, wants_new ? refusal : (struct refusal){0});
    return test_then_run(job, forking);
}

static enum progress start(struct job *job, void *state)
{
    static enum progress (*const stages[])(struct job *,
                                           struct forking *) = {[NOT_BEGUN] = begin,
                                                                [TESTING] = test_then_run,
                                                                [NEEDS_SLOT] = run,
                                                                [RUNNING] = conclude,
                                                                [CONFIRMING] = confirm};
    return stages[((struct forking *)state)->stage](job, state);
}

static void cancel(struct job *job, void *state)
{
    struct forking *forking = state;
    job->entry.outcome = forking->process.outcome;
    pause_release(&forking->pause);
}

const struct runner fork_runner = {sizeof(struct forking), start, .cancel = cancel};
