/* The runner that runs a device pass once where several would give the same bytes, and on an empty
 * source where the text is plain C++. pass/difference.h and pass/device_code.h say how that is
 * known.
 */
#include "run/share.h"

#include "base/fs.h"
#include "base/regex.h"
#include "objects/attachments.h"
#include "objects/retarget.h"
#include "parse/cc1.h"
#include "pass/device_code.h"
#include "pass/difference.h"
#include "pass/like_host.h"
#include "pass/options.h"
#include "pass/origin.h"
#include "plan/passes.h"
#include "run/probes.h"
#include "run/rename.h"
#include "run/runners.h"
#include "run/scan.h"
#include "run/self_test.h"

#include <string.h>

/* With this in the integration header, a kernel takes a kernel_handler. Its specialization
 * constants are native for JIT, and emulated for the other targets. */
#define HANDLER_SIGN "kind_specialization_constants_buffer"
#define JIT_TRIPLE "spir64-unknown-unknown"

/* With one of these in the source's own text, no scan tries to skip its pass. */
static const struct strs sycl_hints = LIST("sycl::", "sycl.hpp");

/* What is known so far about a pass. A question that needs a scan or an earlier pass makes the job
 * wait, and is asked again then. */
struct sharing {
    bool is_prepared;
    struct strs folders;
    struct steps donors; /* earlier passes that are alike, and not yet ruled out */
    bool text_agrees;    /* with the first of those */
    bool may_skip;       /* as far as the arguments tell */
    bool will_skip;      /* by the text too */
    struct renaming renaming;
    struct job *empty_pass;
    struct refusal last; /* why the latest shortcut was ruled out */
};

/* Starts the scan of PASS if need be. False if JOB must wait for it. */
static bool has_scan(struct job *job, struct step *pass)
{
    return job_await(job, scan_of(job->scheduler, pass, ROLE_SCAN)->job);
}

/* A result that JOB takes from others depends on all that they read. */
static void rely_on(struct job *job, const struct job *other)
{
    accesses_merge(&job->accesses, &other->accesses);
}

/* Makes the file FROM the output OPTION of PASS, if it has one. */
static bool copy_to_output(const char *from, const struct step *pass, const char *option)
{
    const char *path = pass_output(pass, option);
    return !path || (from && fs_copy(from, path));
}

static void serve(struct job *job, enum served served, double started)
{
    job->entry.id = journal_id();
    job->entry.served = served;
    job->entry.is_of_empty_pass = served == SERVED_SKIPPED;
    job->entry.outcome = (struct outcome){.started = started, .seconds = clock_date() - started};
    VEC_EACH (const struct place, output, &job->step->outputs)
        vec_push(&job->accesses.list, access_new(ACCESS_WRITE, output->file->path));
    trace("passes: %s for %s is %s", job->step->source, job->step->triple, served_name(served));
}

/* For two passes whose scans are done. */
static struct refusal compare_scans(struct scan *ours, struct scan *theirs,
                                    const struct sharing *sharing)
{
    if (!scan_read(ours) || !scan_read(theirs))
        return REFUSAL(SHARE_FAILURE, "a scan");
    if (!str_equal(ours->messages, theirs->messages))
        return REFUSAL(SHARE_TARGET, "the preprocessor gives other messages");
    const char *difference = text_difference(theirs->text, ours->text, &sharing->folders);
    return REFUSAL(difference ? SHARE_TARGET : NO_REASON, difference);
}

static bool holds_offsets(const struct step *donor)
{
    struct view module;
    bool holds =
        !view_open(&module, pass_output(donor, "-o")) || bitcode_attaches(module, OFFSET_METADATA);
    view_close(&module);
    return holds;
}

/* What shows only once DONOR has run. */
static struct refusal examine_result(const struct step *pass, const struct step *donor)
{
    const char *header = fs_text(pass_output(donor, HEADER_OPTION)),
               *triple = pass_value(donor, "-triple");
    struct buf messages = {0};
    if (donor->job->is_cancelled || !outcome_ok(donor->job->entry.outcome) || !header ||
        !spool_split(&donor->job->output, &messages, &messages))
        return REFUSAL(SHARE_FAILURE, "taking over the other pass's result");
    if (strstr(header, HANDLER_SIGN) &&
        str_equal(pass_value(pass, "-triple"), JIT_TRIPLE) != str_equal(triple, JIT_TRIPLE))
        return REFUSAL(SHARE_HANDLER, NULL);
    if (strstr(buf_string(&messages), str_until(triple, "-")))
        return REFUSAL(SHARE_TARGET, "a message names the target");
    if (view_equal(pass->scan->text, donor->scan->text))
        return (struct refusal){0};
    /* A macro that differs moves all that follows it, whether it is used or not. */
    if (holds_offsets(donor))
        return REFUSAL(SHARE_TARGET, "the module holds offsets into its text");
    const char *renumbered =
        pass_value(pass, DEBUG_OPTION) ? text_renumbered_file(pass->scan->text) : NULL;
    if (renumbered)
        return REFUSAL(SHARE_TARGET, str_format("%s has a #line", path_base(renumbered)));
    if (regex_test("<(command line|built-in|scratch space)>", buf_string(&messages), NULL))
        return REFUSAL(SHARE_TARGET, "a message points into the predefined macros");
    return (struct refusal){0};
}

static bool copy_module(const struct step *donor, const struct step *pass)
{
    const char *triple = pass_value(pass, "-triple"), *path = pass_output(pass, "-o");
    struct view module;
    struct buf bytes = {0};
    if (!view_open(&module, pass_output(donor, "-o")))
        return false;
    const void *mark = mem_mark();
    bool copied =
        bitcode_retarget(module, triple, &bytes) && fs_write(path, bytes.data, bytes.size);
    mem_rewind(mark);
    view_close(&module);
    return copied;
}

static bool take_result(struct job *job, const struct step *donor)
{
    const struct step *pass = job->step;
    const struct journal_entry *theirs = &donor->job->entry;
    double started = clock_date();
    if (!copy_module(donor, pass) ||
        !copy_to_output(pass_output(donor, HEADER_OPTION), pass, HEADER_OPTION) ||
        !copy_to_output(pass_output(donor, FOOTER_OPTION), pass, FOOTER_OPTION) ||
        !copy_to_output(pass->scan->depfile, pass, DEPFILE_OPTION))
        return false;
    spool_append(&job->output, &donor->job->output);
    job->entry.saved_seconds = theirs->outcome.seconds + theirs->saved_seconds;
    rely_on(job, pass->scan->job);
    rely_on(job, donor->scan->job);
    rely_on(job, donor->job);
    serve(job, theirs->is_of_empty_pass ? SERVED_SKIPPED : SERVED_SHARED, started);
    return true;
}

static enum progress share(struct job *job, struct sharing *sharing)
{
    for (; sharing->donors.count; sharing->donors.items++, sharing->donors.count--) {
        struct step *donor = sharing->donors.items[0];
        /* One from the cache is asked first, since it may be gone. */
        if (donor->role != ROLE_BUILD && !job_await(job, donor->job))
            return PROGRESS_WAIT;
        if (donor->role != ROLE_BUILD && !outcome_ok(donor->job->entry.outcome))
            continue;
        bool has_theirs = has_scan(job, donor), has_ours = has_scan(job, job->step);
        if (!has_theirs || !has_ours)
            return PROGRESS_WAIT;
        if (!sharing->text_agrees &&
            (sharing->last = compare_scans(job->step->scan, donor->scan, sharing)).reason)
            continue;
        if ((sharing->text_agrees = !job_await(job, donor->job)))
            return PROGRESS_WAIT;
        if ((sharing->last = examine_result(job->step, donor)).reason)
            continue;
        if (take_result(job, donor))
            return PROGRESS_DONE;
        sharing->last = REFUSAL(SHARE_FAILURE, "copying the module");
    }
    return PROGRESS_PASS;
}

/* For a pass whose scan is done. A message of the preprocessor is left to the pass to give. */
static bool is_plain(const struct step *pass)
{
    struct scan *scan = pass->scan;
    if (!scan_read(scan) || *scan->messages)
        return false;
    if (!scan->was_judged) {
        struct strs folders = origin_folders(pass);
        if ((scan->device_code = device_code_sign(scan->text, &folders)))
            trace("passes: %s may have device code: %s", pass->source, scan->device_code);
    }
    scan->was_judged = true;
    return !scan->device_code;
}

static enum progress judge_text(struct job *job, struct sharing *sharing)
{
    struct step *pass = job->step, *host = pass->passes->host;
    /* The first pass's text spares the others a scan, when it has device code. */
    struct step *const scanned[] = {pass->passes->device.items[0], pass};
    for (size_t i = 0; i < COUNT(scanned); i++) {
        if (!has_scan(job, scanned[i]))
            return PROGRESS_WAIT;
        if (!is_plain(scanned[i]))
            return PROGRESS_PASS;
    }
    if (!has_scan(job, host))
        return PROGRESS_WAIT;
    const char *difference =
        scan_read(host->scan)
            ? text_unlike_host(pass->scan->text, host->scan->text, &sharing->folders)
            : "its scan failed";
    sharing->last = difference ? REFUSAL(SHARE_TEXT, difference) : sharing->last;
    return difference ? PROGRESS_PASS : PROGRESS_DONE;
}

static enum progress skip(struct job *job, struct sharing *sharing)
{
    const struct step *pass = job->step;
    enum progress judgement = sharing->will_skip ? PROGRESS_DONE : judge_text(job, sharing);
    if (!(sharing->will_skip = judgement == PROGRESS_DONE))
        return judgement;
    if (!sharing->empty_pass) {
        struct strs argv = pass_empty_argv(pass, empty_file());
        if (!rename_source(job, &sharing->renaming, &argv))
            return PROGRESS_WAIT;
        struct step *step = step_derive(pass, argv);
        step->role = ROLE_SCAN;
        sharing->empty_pass = scheduler_add(job->scheduler, step, plain_runners);
    }
    if (!job_await(job, sharing->empty_pass))
        return PROGRESS_WAIT;
    if (!outcome_ok(sharing->empty_pass->entry.outcome) ||
        !copy_to_output(pass->scan->depfile, pass, DEPFILE_OPTION)) {
        sharing->last = REFUSAL(SHARE_FAILURE, "the pass over an empty source");
        return PROGRESS_PASS;
    }
    rely_on(job, pass->scan->job);
    rely_on(job, pass->passes->host->scan->job);
    rely_on(job, sharing->empty_pass);
    serve(job, SERVED_SKIPPED, clock_date());
    return PROGRESS_DONE;
}

/* Debug information describes declarations too, so an empty source would give another module. */
static bool may_skip(const struct step *pass)
{
    const struct step *host = pass->passes->host;
    return host && step_is_cc1(host) && !pass_value(pass, DEBUG_OPTION) &&
           options_like_host(pass, host) && !pass_source_holds(pass, sycl_hints);
}

/* One more target changes the macros of all passes. What this pass gave before that is a donor too.
 */
static void add_earlier_self(struct job *job, struct sharing *sharing)
{
    struct step *earlier = pass_with_macros(job->step, &job->entry.miss.earlier_macros);
    earlier->role = ROLE_SCAN;
    scheduler_add(job->scheduler, earlier, cache_only_runners);
    vec_push(&sharing->donors, earlier);
}

/* Finds the shortcuts that the arguments allow. Returns why they cannot be taken all the same. */
static struct refusal prepare(struct job *job, struct sharing *sharing)
{
    const struct step *pass = job->step;
    if (!job->scheduler->settings->of[SET_SHARE_PASSES].on)
        return REFUSAL(SHARE_OFF, NULL);
    if (!pass_is_ordinary(pass))
        return REFUSAL(SHARE_PASS, NULL);
    bool can_share = pass_can_share(pass);
    VEC_EACH (struct step, other, &pass->passes->device) {
        if (other->index >= pass->index || !can_share || !pass_can_share(other))
            continue;
        if (passes_alike(other, pass))
            vec_push(&sharing->donors, other);
        else
            sharing->last = REFUSAL(SHARE_TARGET, "they have other options");
    }
    if (can_share && !sharing->donors.count && job->entry.miss.earlier_macros.count)
        add_earlier_self(job, sharing);
    sharing->may_skip = may_skip(pass);
    if (!sharing->donors.count && !sharing->may_skip)
        return (struct refusal){0};
    if (!empty_file())
        return REFUSAL(SHARE_FAILURE, "writing to the temp folder");
    sharing->folders = origin_folders(pass);
    return self_test_allows(pass, job->scheduler->settings);
}

static enum progress start(struct job *job, void *state)
{
    struct sharing *sharing = state;
    const struct step *pass = job->step;
    if (pass->kind != STEP_DEVICE_PASS || !pass->passes || pass->role != ROLE_BUILD)
        return PROGRESS_PASS;
    if (!sharing->is_prepared && job->scheduler->settings->of[SET_SHARE_PASSES].on &&
        !job_await_probes(job, self_test_ask))
        return PROGRESS_WAIT;
    struct refusal refusal = sharing->is_prepared ? (struct refusal){0} : prepare(job, sharing);
    enum progress progress = PROGRESS_PASS;
    sharing->is_prepared = true;
    if (!refusal.reason && (progress = share(job, sharing)) == PROGRESS_PASS && sharing->may_skip)
        progress = skip(job, sharing);
    if (progress != PROGRESS_PASS)
        return progress;
    refusal = refusal.reason ? refusal : sharing->last;
    journal_decline(&job->entry, refusal);
    if (refusal.reason && refusal.reason != SHARE_OFF)
        trace("passes: %s for %s runs on its own: %s", pass->source, pass->triple,
              refusal_text(refusal));
    return PROGRESS_PASS;
}

const struct runner share_runner = {sizeof(struct sharing), .start = start};
