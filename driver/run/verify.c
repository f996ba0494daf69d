#include "run/verify.h"

#include "base/cleanup.h"
#include "base/fs.h"
#include "base/regex.h"
#include "explain/plain.h"
#include "pass/depfile.h"
#include "pass/repeats.h"
#include "run/cache.h"
#include "run/devices.h"
#include "run/runners.h"

#include <string.h>

enum { QUOTED_BYTES = 120 };

/* What one run of a step gave. */
struct product {
    struct outcome outcome;
    struct buf streams[2];
    struct strs paths;
    struct buf *files; /* one for each path */
};

struct verification {
    struct product *shortcut;
    const struct product *first_plain;
    struct job *plain;
};

static struct diags findings;
/* The ids of skipped passes that fail when they do run. */
static struct map failing_passes;

/* A depfile counts as the build tool gets it, without our temporary files. A list of those files
 * counts by their content. */
static struct buf read_output(const char *path)
{
    struct buf bytes = {0}, text = {0};
    struct depfile depfile = {0};
    struct strs hidden = STRS(temp_dir());
    if (!fs_read(path, SIZE_MAX, &bytes) || strlen(bytes.data) != bytes.size)
        return bytes;
    if (str_ends(path, ".d") && depfile_merge(&depfile, bytes.data, &hidden))
        buf_text(&text, depfile_text(&depfile));
    else if (temporary_files_in(bytes.data).count && is_temporary(path))
        buf_format(&text, "a list of files with the digest %s", content_digest(path));
    return text.size ? text : bytes;
}

static struct product *product_gather(struct outcome outcome, struct strs paths)
{
    struct product *product = NEW(struct product);
    *product = (struct product){
        .outcome = outcome, .paths = paths, .files = mem_alloc(paths.count * sizeof(struct buf))};
    STR_EACH (path, &paths)
        product->files[path_at] = read_output(path);
    return product;
}

static const char *quote_line(struct buf text, size_t start)
{
    return start < text.size
               ? str_format("'%s'", str_shorten(plain_text(str_until(text.data + start, "\n")),
                                                QUOTED_BYTES))
               : "nothing";
}

static const char *bytes_difference(const char *name, struct buf shortcut, struct buf plain)
{
    size_t at = 0, line = 1, start = 0;
    for (; at < shortcut.size && at < plain.size && shortcut.data[at] == plain.data[at]; at++) {
        line += plain.data[at] == '\n';
        start = plain.data[at] == '\n' ? at + 1 : start;
    }
    if (at == shortcut.size && at == plain.size)
        return NULL;
    if (strlen(buf_string(&shortcut)) != shortcut.size || strlen(buf_string(&plain)) != plain.size)
        return str_format("%s, at byte %zu of %zu; the compiler's has %zu bytes", name, at,
                          shortcut.size, plain.size);
    return str_format("%s, line %zu: %s where the compiler gives %s", name, line,
                      quote_line(shortcut, start), quote_line(plain, start));
}

static const char *ending_of(struct outcome outcome)
{
    return outcome.signal ? str_format("signal %d", outcome.signal)
                          : str_format("status %d", outcome.status);
}

static const char *product_difference(const struct product *shortcut, const struct product *plain)
{
    static const char *const streams[] = {"standard output", "the messages"};
    const char *difference = NULL;
    if (!str_equal(ending_of(shortcut->outcome), ending_of(plain->outcome)))
        return str_format("%s where the compiler ends with %s", ending_of(shortcut->outcome),
                          ending_of(plain->outcome));
    STR_EACH (path, &plain->paths)
        if (!difference && outcome_ok(plain->outcome))
            difference =
                bytes_difference(path_base(path), shortcut->files[path_at], plain->files[path_at]);
    for (size_t i = 0; !difference && i < COUNT(streams); i++)
        difference = bytes_difference(streams[i], shortcut->streams[i], plain->streams[i]);
    return difference;
}

/* A backend tool names its temporary files, and those differ between any two runs. */
static struct buf without_temp_names(struct buf stream)
{
    const char *text = buf_string(&stream), *folder = temp_dir() ? path_dir(temp_dir()) : "/tmp";
    struct strs names = regex_all(str_format("(\\Q%s\\E/[^\\s\"':,]+)", folder), text, stream.size);
    struct buf plain = {0};
    STR_EACH (name, &names)
        text = str_replace(text, name, "TEMPORARY");
    buf_text(&plain, text);
    return plain;
}

static struct product *product_of(const struct job *job)
{
    struct strs paths = {0};
    VEC_EACH (const struct place, output, &job->step->outputs)
        vec_push(&paths, output->file->path);
    struct product *product = product_gather(job->entry.outcome, paths);
    spool_read(&job->output, &product->streams[0], &product->streams[1]);
    for (size_t i = 0; i < COUNT(product->streams) && !step_is_pass(job->step); i++)
        product->streams[i] = without_temp_names(product->streams[i]);
    return product;
}

/* Outputs are emptied, so that one which the plain run does not write cannot pass for its own. */
static enum progress run_plainly(struct job *job, struct verification *verification)
{
    struct step *step = mem_copy(job->step, sizeof *step);
    VEC_EACH (const struct place, output, &step->outputs)
        if (!fs_write(output->file->path, "", 0))
            job->scheduler->unwritable = output->file->path;
    step->role = ROLE_HELPER;
    step->earlier = (struct steps){0};
    verification->plain = scheduler_add(job->scheduler, step, plain_runners);
    job_await(job, verification->plain);
    return PROGRESS_WAIT;
}

static const char *subject_of(const struct job *job)
{
    static const char *const ways[SERVED_COUNT] = {[SERVED_RAN] = "built device by device",
                                                   [SERVED_HIT] = "from the cache",
                                                   [SERVED_REMOTE_HIT] = "from the remote cache",
                                                   [SERVED_RAN_REMOTELY] = "run on another machine",
                                                   [SERVED_SHARED] = "shared",
                                                   [SERVED_SKIPPED] = "skipped",
                                                   [SERVED_FORKED] = "forked"};
    const struct step *step = job->step;
    struct buf words = {0};
    buf_text(&words, step->source && step_is_pass(step)
                         ? str_format("the pass over %s", step->source)
                         : step->tool->name);
    if (step->triple)
        buf_format(&words, " for %s", step->triple);
    if (step->device)
        buf_format(&words, " %s", step->device);
    buf_format(&words, " (%s)",
               job->entry.served == SERVED_RAN && job->entry.ran_ahead ? "started early"
                                                                       : ways[job->entry.served]);
    return words.data;
}

static void verify_fail(const char *subject, const char *difference)
{
    diag_detail(diag_error(&findings, "verify-failed", "%s differs from the compiler's", subject),
                "first difference", "%s", difference);
}

/* Whether the host pass fails too is for verify_skipped_messages to judge, so the build goes on. */
static enum progress leave_to_host(struct job *job, const struct product *shortcut)
{
    STR_EACH (path, &shortcut->paths)
        if (!fs_write(path, buf_string(&shortcut->files[path_at]), shortcut->files[path_at].size))
            job->scheduler->unwritable = path;
    map_add(&failing_passes, job->entry.id);
    return PROGRESS_PASS;
}

/* Leaves JOB with the plain result, unless it must run once more. */
static enum progress compare(struct job *job, struct verification *verification)
{
    const struct product *plain = product_of(verification->plain),
                         *first = verification->first_plain;
    if (job->entry.is_of_empty_pass && plain->outcome.status == 1)
        return leave_to_host(job, verification->shortcut);
    /* What a skipped pass says is for verify_skipped_messages to judge. */
    if (job->entry.is_of_empty_pass)
        verification->shortcut->streams[1] = plain->streams[1];
    const char *difference = product_difference(verification->shortcut, plain);
    /* A tool may not agree with itself, as ocloc does not in its debug sections. */
    if (difference && !first && !step_is_pass(job->step) && outcome_ok(plain->outcome)) {
        verification->first_plain = plain;
        return run_plainly(job, verification);
    }
    if (!difference) {
        trace("verify: %s agrees", subject_of(job));
    } else if (first && product_difference(first, plain)) {
        diag_error(&findings, "verify-undecided", "%s cannot be compared", subject_of(job))
            ->severity = SEVERITY_WARNING;
    } else {
        verify_fail(subject_of(job), difference);
        cache_forget(job);
    }
    job->output = verification->plain->output;
    job->entry.outcome.status = plain->outcome.status;
    job->entry.outcome.signal = plain->outcome.signal;
    return PROGRESS_PASS;
}

static enum progress finish(struct job *job, void *state)
{
    struct verification *verification = state;
    bool was_joined = job->step->kind == STEP_BACKEND && job->parts.count && !job->entry.id;
    /* A list of devices is compared as a whole. */
    if (!job->scheduler->settings->of[SET_VERIFY].on || job->is_cancelled || job_is_piece(job) ||
        job->step->role != ROLE_BUILD ||
        (job->entry.served == SERVED_RAN && !was_joined && !job->entry.ran_ahead))
        return PROGRESS_PASS;
    if (verification->plain)
        return compare(job, verification);
    verification->shortcut = product_of(job);
    return run_plainly(job, verification);
}

const struct runner verify_runner = {sizeof(struct verification), .finish = finish};

void verify_skipped_messages(const struct job *pass, const struct job *host)
{
    struct buf own = {0}, shown = {0};
    struct map seen = {0};
    if (!pass->scheduler->settings->of[SET_VERIFY].on || !pass->entry.is_of_empty_pass ||
        pass->is_cancelled || !outcome_ok(pass->entry.outcome) || host->is_cancelled)
        return;
    if (map_get(&failing_passes, pass->entry.id) && outcome_ok(host->entry.outcome))
        verify_fail(subject_of(pass), "status 0 where the compiler ends with status 1");
    spool_read(&pass->output, &own, &own);
    spool_read(&host->output, &shown, &shown);
    repeats_remove(buf_string(&shown), &seen);
    const char *lost = str_trim(plain_text(repeats_remove(buf_string(&own), &seen)));
    if (*lost)
        verify_fail(subject_of(pass),
                    str_format("the messages: nothing where the compiler gives '%s'",
                               str_shorten(str_until(lost, "\n"), QUOTED_BYTES)));
}

void verify_report(struct diags *diags)
{
    vec_append(diags, &findings);
}
