#include "exec/run.h"

#include "base/cleanup.h"
#include "base/fs.h"
#include "base/words.h"
#include "cache/entry.h"
#include "cache/key.h"
#include "config/handover.h"
#include "config/plan_rules.h"
#include "config/remote_rules.h"
#include "exec/module_name.h"
#include "exec/share.h"
#include "exec/split.h"
#include "exec/verify.h"
#include "explain/failure.h"
#include "objects/structure.h"
#include "plan/loop.h"
#include "plan/plan.h"
#include "remote/errand.h"
#include "toolchain/repair.h"

/* Also finds the files anew, now that the earlier steps have written them. */
static void repair(struct job *job)
{
    const struct step *step = job->step;
    const struct settings *settings = job->pool->settings;
    struct step *repaired = step_derive(step, settings->of[SET_REPAIR].on
                                                  ? repair_command(step->argv, step->tool, settings)
                                                  : step->argv);
    repaired->index = step->index;
    repaired->depfile = step->depfile;
    job->step = repaired;
}

static bool expand_loop(struct job *job)
{
    struct expansion images;
    if (!loop_expand(job->step, &images))
        return false;
    struct buf list = {0};
    STR_EACH (output, &images.outputs) {
        if (!fs_write(output, "", 0))
            job->pool->unwritable = output;
        buf_format(&list, "%s\n", output);
        job_add_part(job, images.steps.items[output_at]);
    }
    if (!fs_write(images.out_list, buf_string(&list), list.size))
        job->pool->unwritable = images.out_list;
    return true;
}

static void journal(struct job *job, const struct step *step)
{
    job->result.step = step;
    journal_add(&job->result);
}

/* For a job that needed no process. */
static void journal_served(struct job *job, double started)
{
    job->result.id = journal_id();
    job->result.outcome = (struct outcome){.started = started, .seconds = clock_date() - started};
    journal(job, job->step);
}

static void serve_entry(struct job *job, enum served served, double started)
{
    const struct entry *entry = job->entry;
    spool_add(&job->output, 1, entry->out.data, entry->out.size);
    spool_add(&job->output, 2, entry->err.data, entry->err.size);
    job->result.served = served;
    job->result.saved_seconds = entry->seconds;
    journal_served(job, started);
}

static bool look_up(struct job *job)
{
    if (!key_is_wanted(job->step))
        return false;
    double started = clock_date();
    struct entry *entry = entry_open(job->step, job->pool->settings);
    result_decline(&job->result, entry->key.refusal);
    job->entry = entry->key.refusal.reason ? NULL : entry;
    if (!job->entry || !entry_restore(entry))
        return false;
    serve_entry(job, SERVED_HIT, started);
    return true;
}

static enum job_next start(struct job *job, enum job_stage stage, struct strs argv)
{
    job->stage = stage;
    job->result.id = journal_id();
    struct strs env =
        STRS(handover_entry(HANDOVER_SLOT, "1"), handover_entry(HANDOVER_STEP, job->result.id),
             /* What a stopped tool leaves behind then goes with our temp folder. */
             temp_dir() ? str_format("TMPDIR=%s", temp_dir()) : NULL);
    STR_EACH (variable, &plan_rules()->job_variables)
        if (!getenv(str_until(variable, "=")))
            vec_push(&env, variable);
    if (job->step->kind == STEP_BACKEND && trace_enabled())
        trace("run: %s", words_shell(&argv));
    job->process =
        (struct process){.argv = argv, .env = env, .inherit_stdin = true, .like_terminal = true};
    spool_clear(&job->output);
    return NEXT_START;
}

static enum job_next start_plain(struct job *job, enum job_stage stage)
{
    return start(job, stage, with_module_name(job->step, job->step->argv));
}

static enum job_next start_pass(struct job *job)
{
    struct strs argv = {0};
    double started = clock_date();
    switch (job->step->kind == STEP_DEVICE_PASS ? share_choose(job, &argv) : SHARE_RUN) {
    case SHARE_WAIT:
        return NEXT_WAIT;
    case SHARE_SERVED:
        journal_served(job, started);
        return NEXT_OVER;
    case SHARE_SKIP:
        return start(job, STAGE_SKIPPING, with_module_name(job->step, argv));
    default:
        return start_plain(job, STAGE_PLAIN);
    }
}

/* For a run that is not the step itself. A report must not count its failure as the build's. */
static void journal_aside(const struct job *job)
{
    struct step step = *job->step;
    struct outcome outcome = job->process.outcome;
    step.kind = STEP_OTHER;
    outcome.status = outcome.signal = 0;
    journal_add(&(struct result){.step = &step, .id = job->result.id, .outcome = outcome});
}

static void record_failure(const struct job *job)
{
    struct transcript printed = {0};
    spool_replay(&job->output, transcript_add, &printed);
    failure_record(job->pool->failures, job->step, job->result.outcome, transcript_text(&printed),
                   job->pool->settings);
}

static enum structure structure_at(const struct place *place, size_t *size)
{
    struct view bytes;
    *size = view_open(&bytes, place->file->path) ? bytes.size : SIZE_MAX;
    enum structure structure = structure_of(bytes);
    view_close(&bytes);
    return structure;
}

/* An empty output is broken too, if the tool was given an image to build. */
static bool output_is_broken(const struct step *step)
{
    size_t size, input_size;
    if (step->kind != STEP_BACKEND || step->outputs.count != 1 ||
        (step->tool->cache && key_refusal(step).reason == CACHE_OPTION_MISSING))
        return false;
    if (structure_at(step->outputs.items[0], &size) == STRUCTURE_BROKEN)
        return true;
    VEC_EACH (const struct place, input, &step->inputs)
        if (!size && structure_at(input, &input_size) == STRUCTURE_WHOLE)
            return true;
    return false;
}

/* The rule image-cut-short knows these words. */
static void fail_as_broken(struct job *job)
{
    const char *words =
        str_format("%s exited with 0, but the image that it wrote is cut short: %s\n",
                   job->step->tool->name, job->step->outputs.items[0]->file->path);
    spool_add(&job->output, 2, words, strlen(words));
    job->result.outcome.status = 1;
    job->wrote_broken_image = true;
}

static void conclude(struct job *job)
{
    if (outcome_ok(job->result.outcome) && output_is_broken(job->step))
        fail_as_broken(job);
    struct entry *entry = job->cancelled ? NULL : job->entry;
    if (outcome_ok(job->result.outcome)) {
        if (entry && spool_split(&job->output, &entry->out, &entry->err)) {
            entry->seconds = job->result.outcome.seconds;
            result_decline(&job->result, entry_store(entry));
            remote_store(&job->lookup, entry);
        }
    } else if (split_is_piece(job)) {
        split_give_up(job->whole);
    } else if (!job->cancelled && (job->step->kind == STEP_BACKEND || job->whole)) {
        record_failure(job);
    }
    journal(job, job->step);
}

/* After a local miss: the remote cache, another machine, or this one. */
static enum job_next start_tool(struct job *job)
{
    const struct settings *settings = job->pool->settings;
    double started = clock_date();
    enum remote_answer answer = job->entry && job->result.waited_seconds == 0
                                    ? remote_look_up(&job->lookup, job->entry)
                                    : REMOTE_MISS;
    job->stage = STAGE_ASKING;
    if (answer == REMOTE_LATER)
        return NEXT_LATER;
    if (job->lookup.download) {
        job->result.waited_seconds = job->lookup.download->seconds;
        job->result.remote_bytes = job->lookup.download->bytes;
    }
    if (answer == REMOTE_HIT) {
        serve_entry(job, SERVED_REMOTE_HIT, started);
        return NEXT_OVER;
    }
    if (settings->of[SET_REMOTE_RUN].text && job->pool->away >= remote_rules()->most_at_once)
        return NEXT_LATER;
    if (!(job->errand = errand_prepare(job->step, settings))) {
        job->stage = STAGE_HOME;
        return job->slotless ? NEXT_WAIT : start(job, STAGE_PLAIN, job->step->argv);
    }
    job->stage = STAGE_AWAY;
    job->result.id = journal_id();
    job->process = job->errand->process;
    return NEXT_SEND;
}

/* Puts the tool's streams and outcome in the place of the engine's. False if it must run here. */
static bool come_back(struct job *job)
{
    struct buf streams[2] = {0};
    struct errand_result result;
    spool_read(&job->output, &streams[0], &streams[1]);
    spool_clear(&job->output);
    job->errand->process.outcome = job->process.outcome;
    if (job->cancelled || !errand_finish(job->errand, job->step,
                                         (struct view){buf_string(&streams[0]), streams[0].size},
                                         buf_string(&streams[1]), &result, job->pool->settings))
        return false;
    spool_add(&job->output, 1, result.out.data, result.out.size);
    spool_add(&job->output, 2, result.err.data, result.err.size);
    job->result.outcome = result.outcome;
    job->result.served = SERVED_RAN_REMOTELY;
    return true;
}

/* Gets the result of JOB in the cheapest way. */
static enum job_next produce(struct job *job)
{
    job->result.outcome = job->process.outcome;
    bool done = false;
    switch (job->stage) {
    case STAGE_NEW:
        if (job->cancelled)
            return NEXT_OVER;
        if (job->is_scan)
            return start(job, STAGE_PLAIN, job->step->argv);
        if (job->step->kind == STEP_BACKEND)
            repair(job);
        job->stage = STAGE_PARTS;
        if (job->step->kind == STEP_LOOP ? expand_loop(job) : split_expand(job))
            return NEXT_WAIT;
        break;
    case STAGE_PARTS:
        if (job->cancelled || job->step->kind == STEP_LOOP || (job->joined = split_join(job)))
            return NEXT_OVER;
        break;
    case STAGE_ASKING:
        return job->cancelled ? NEXT_OVER : start_tool(job);
    case STAGE_AWAY:
        if ((done = come_back(job)))
            break;
        /* It holds no slot, so it must queue for one. */
        job->stage = STAGE_HOME;
        return NEXT_WAIT;
    case STAGE_HOME:
        return job->cancelled ? NEXT_OVER : start(job, STAGE_PLAIN, job->step->argv);
    case STAGE_SKIPPING:
        if (!(done = !job->cancelled && share_skipped(job)))
            journal_aside(job);
        break;
    case STAGE_PLAIN:
        if (job->is_scan) {
            journal_aside(job);
            return NEXT_OVER;
        }
        done = true;
        break;
    default:
        break;
    }
    if (done) {
        conclude(job);
        return NEXT_OVER;
    }
    job->stage = STAGE_READY;
    if (job->cancelled || look_up(job))
        return NEXT_OVER;
    return job->step->passes ? start_pass(job) : start_tool(job);
}

static enum job_next finish(struct job *job)
{
    bool settles = job->step->kind == STEP_DEVICE_PASS && job->step->passes && !job->cancelled &&
                   outcome_ok(job->result.outcome);
    job->stage = STAGE_SETTLING;
    return settles && !share_finish(job) ? NEXT_WAIT : NEXT_OVER;
}

enum job_next run_step(struct job *job)
{
    switch (job->stage) {
    case STAGE_TO_VERIFY:
        return job->cancelled ? NEXT_OVER : start_plain(job, STAGE_VERIFYING);
    case STAGE_VERIFYING:
        job->result.outcome = job->process.outcome;
        journal_aside(job);
        return !job->cancelled && verify_again(job) ? start_plain(job, STAGE_VERIFYING)
                                                    : finish(job);
    case STAGE_SETTLING:
        return finish(job);
    default:
        break;
    }
    enum job_next next = produce(job);
    if (next != NEXT_OVER)
        return next;
    if (!verify_begin(job))
        return finish(job);
    /* It may hold no slot, so it queues for one. */
    job->stage = STAGE_TO_VERIFY;
    return NEXT_WAIT;
}
