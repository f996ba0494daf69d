/* The runner that starts the host pass beside the device pass, with the integration header and
 * footer of the last compile. If the new ones come out equal, that was the very same command on the
 * same inputs, and its result is the host pass's. */
#include "base/cleanup.h"
#include "base/diag.h"
#include "base/fs.h"
#include "config/handover.h"
#include "parse/cc1.h"
#include "pass/options.h"
#include "pause/text.h"
#include "plan/passes.h"
#include "run/identify.h"
#include "run/runners.h"
#include "run/slots.h"
#include "store/memo.h"

#include <string.h>

/* A guess at what the device passes will write. */
struct guess {
    struct strs texts; /* of the header and the footer, as host_inputs orders them */
    struct job *job;
};

/* None if the host pass waits for anything else. */
static struct strs host_inputs(const struct step *host)
{
    struct strs paths = {0};
    VEC_EACH (const struct place, input, &host->inputs) {
        const struct step *writer = input->file->writer;
        if (!writer)
            continue;
        if (writer->kind != STEP_DEVICE_PASS ||
            str_equal(input->file->path, pass_output(writer, "-o")))
            return (struct strs){0};
        strs_add(&paths, input->file->path);
    }
    return paths;
}

static struct strs memo_key(const struct step *host)
{
    return STRS("integration headers", path_absolute(host->source), handover_get(HANDOVER_OUTPUT));
}

static struct strs texts_of(const struct strs *paths)
{
    struct strs texts = {0};
    STR_EACH (path, paths)
        strs_append(&texts, STRS(fs_text(path)));
    return texts;
}

/* It is as long as PATH, whose length moves the offsets that a few symbols are named by. */
static const char *sibling_of(const char *path)
{
    char *sibling = str_copy(path), *first = sibling + (path_base(path) - path);
    *first = *first == '_' ? '+' : '_';
    return sibling;
}

/* A copy of HOST with files of its own. NULL if they cannot be written. */
static struct step *step_ahead(const struct step *host, const struct strs *paths,
                               const struct strs *texts)
{
    struct strs argv = pass_argv_apart(host);
    STR_EACH (path, paths) {
        const char *own = sibling_of(path), *text = texts->items[path_at];
        if (!fs_write(own, text, strlen(text)))
            return NULL;
        STR_EACH (word, &argv)
            argv.items[word_at] = str_replace(word, path, own);
    }
    struct step *step = step_new(argv, host->tool, path_join(temp_dir(), ""));
    step->role = ROLE_AHEAD;
    step->source = host->source;
    step->module_name = host->module_name;
    return step;
}

static void start_ahead(const struct job *device)
{
    static const struct runner *const runners[] = {&identify_runner,  &rename_runner, &fork_runner,
                                                   &send_pass_runner, &here_runner,   NULL};
    struct passes *passes = device->step->passes;
    const struct step *host = passes->host;
    struct guess *guess = passes->guess = NEW(struct guess);
    struct strs paths = host_inputs(host), key = memo_key(host);
    if (!paths.count || passes->has_text_prefix ||
        !memo_load(device->scheduler->settings, &key, &guess->texts) ||
        guess->texts.count != paths.count)
        return;
    struct step *step = step_ahead(host, &paths, &guess->texts);
    if (!step)
        return;
    /* Being later, it gets a slot only after the device pass has one. */
    step->priority = device->step->priority;
    guess->job = scheduler_add(device->scheduler, step, runners);
    guess->job->entry.miss.cause = device->entry.miss.cause;
    vec_push(&host->job->parts, guess->job);
}

/* Its messages and its outputs may name its own files. */
static bool take_over(struct job *job, const struct job *ahead)
{
    struct buf printed = {0};
    spool_read(&ahead->output, &printed, &printed);
    if (ahead->is_cancelled || ahead->entry.outcome.signal || ahead->entry.outcome.status > 1 ||
        strstr(buf_string(&printed), temp_dir()))
        return false;
    VEC_EACH (const struct place, output, &job->step->outputs) {
        const char *theirs = ahead->step->outputs.items[output_at]->file->path;
        if (fs_exists(theirs) && !fs_copy(theirs, output->file->path))
            return false;
        vec_push(&job->accesses.list, access_new(ACCESS_WRITE, output->file->path));
    }
    struct miss miss = job->entry.miss;
    job->entry = ahead->entry;
    job->entry.miss = miss;
    job->entry.ran_ahead = true;
    job->output = ahead->output;
    accesses_merge(&job->accesses, &ahead->accesses);
    return true;
}

/* A forked pass has not read the lines that the mask hides. */
static bool serves_as(const struct guess *guess, const char *guessed, const char *text)
{
    const struct job *ahead = guess->job;
    return str_equal(guessed, text) ||
           (ahead->entry.served == SERVED_FORKED && text_is_maskable(&ahead->step->argv) &&
            str_equal(text_masked(guessed), text_masked(text)));
}

static bool is_right(const struct guess *guess, const struct strs *texts)
{
    bool all_serve = guess->texts.count == texts->count;
    STR_EACH (text, texts)
        all_serve = all_serve && serves_as(guess, guess->texts.items[text_at], text);
    return all_serve;
}

static enum progress start_host(struct job *job)
{
    const struct guess *guess = job->step->passes->guess;
    struct job *ahead = guess ? guess->job : NULL;
    struct strs paths = host_inputs(job->step), texts = texts_of(&paths), key = memo_key(job->step);
    if (ahead && !is_right(guess, &texts))
        job_cancel(ahead);
    if (ahead && !job_await(job, ahead))
        return PROGRESS_WAIT;
    if (ahead && is_right(guess, &texts) && take_over(job, ahead)) {
        trace("overlap: %s ran beside the device pass", step_title(job->step));
        return PROGRESS_DONE;
    }
    if (ahead && ahead->entry.id)
        journal_add_aside(job->step->tool->name, ahead->entry.outcome);
    if (paths.count)
        memo_store(job->scheduler->settings, &key, &texts, &(struct strs){0});
    return PROGRESS_PASS;
}

static bool applies_to(const struct job *job)
{
    const struct step *step = job->step;
    return step->role == ROLE_BUILD && step->passes && step->passes->host && step->source &&
           step_is_cc1(step->passes->host) && job->identity && job->identity->action;
}

static enum progress start(struct job *job, void *state)
{
    const char *cause = job->entry.miss.cause;
    (void)state;
    if (!applies_to(job))
        return PROGRESS_PASS;
    if (job->step->kind == STEP_HOST_PASS)
        return start_host(job);
    if (!job->step->passes->guess && slots_limit(job->scheduler->settings) > 1 &&
        (str_equal(cause, "source") || str_equal(cause, "header")))
        start_ahead(job);
    return PROGRESS_PASS;
}

/* The first device pass tells whether the guess was wrong, and then its core is needed. */
static enum progress finish(struct job *job, void *state)
{
    const struct guess *guess = applies_to(job) ? job->step->passes->guess : NULL;
    const char *header = guess && guess->job && job->step->kind == STEP_DEVICE_PASS
                             ? fs_text(pass_output(job->step, HEADER_OPTION))
                             : NULL;
    (void)state;
    if (!header || !*header || job->step != job->step->passes->device.items[0])
        return PROGRESS_PASS;
    STR_EACH (guessed, &guess->texts)
        if (serves_as(guess, guessed, header))
            return PROGRESS_PASS;
    job_cancel(guess->job);
    return PROGRESS_PASS;
}

const struct runner overlap_runner = {.start = start, .finish = finish};
