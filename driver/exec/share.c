#include "exec/share.h"

#include "base/option.h"
#include "base/regex.h"
#include "config/pass_rules.h"
#include "exec/scan.h"
#include "exec/self_test.h"
#include "objects/attachments.h"
#include "objects/retarget.h"
#include "pass/device_code.h"
#include "pass/difference.h"
#include "pass/like_host.h"
#include "pass/options.h"
#include "plan/passes.h"
#include "plan/plan.h"

/* What is known so far about a pass. A question that needs a scan or an earlier pass makes the job
 * wait, and is asked again then. */
struct sharing {
    struct scan *scan;
    struct strs folders;
    struct jobs donors;  /* earlier passes that are alike, and not yet ruled out */
    bool text_agrees;    /* with the first of those */
    bool may_skip;       /* as far as the arguments tell */
    bool sign_known;     /* whether the scan was read for device code, giving this: */
    const char *sign;    /* NULL for plain C++ */
    struct refusal last; /* why the latest shortcut was ruled out */
    bool prepared, declined;
};

static struct job *job_of(const struct job *job, const struct step *step)
{
    return job->pool->planned->items[step->index];
}

static struct sharing *sharing_of(struct job *job)
{
    return job->sharing ? job->sharing : (job->sharing = NEW(struct sharing));
}

/* Starts the scan of PASS if need be. False if WAITER must wait for it. */
static bool has_scan(struct job *waiter, struct job *pass)
{
    struct sharing *sharing = sharing_of(pass);
    if (!sharing->scan) {
        sharing->scan = scan_add(pass->pool, pass->step);
        sharing->folders = origin_folders(pass->step);
    }
    if (!sharing->scan->job->over)
        job_after(waiter, sharing->scan->job);
    return sharing->scan->job->over;
}

static const char *text_of(const struct job *job, const char *option)
{
    const char *path = pass_output(job->step, option);
    struct buf text = {0};
    return !path || fs_read(path, SIZE_MAX, &text) ? buf_string(&text) : NULL;
}

/* Makes the file FROM the output OPTION of JOB, if it has one. */
static bool copy_to_output(const char *from, const struct job *job, const char *option)
{
    const char *path = pass_output(job->step, option);
    struct buf bytes = {0};
    return !path ||
           (from && fs_read(from, SIZE_MAX, &bytes) && fs_write(path, bytes.data, bytes.size));
}

static bool copy_output(const struct job *from, const struct job *to, const char *option)
{
    return copy_to_output(pass_output(from->step, option), to, option);
}

static enum share_way decline(struct job *job, struct refusal refusal)
{
    result_decline(&job->result, refusal);
    if (refusal.reason && refusal.reason != SHARE_OFF)
        trace("passes: %s for %s runs on its own: %s", job->step->source, job->step->triple,
              refusal_text(refusal));
    sharing_of(job)->declined = true;
    return SHARE_RUN;
}

static void note_served(struct job *job, enum served served)
{
    job->result.served = served;
    trace("passes: %s for %s is %s", job->step->source, job->step->triple, served_name(served));
}

static const char *triple_of(const struct job *job)
{
    return option_value(&job->step->argv, STRS("-triple"));
}

/* For two passes whose scans are over. */
static struct refusal compare_scans(const struct job *job, const struct job *donor)
{
    struct scan *ours = job->sharing->scan, *theirs = donor->sharing->scan;
    if (!scan_read(ours) || !scan_read(theirs))
        return REFUSAL(SHARE_FAILURE, "a scan");
    if (!str_equal(ours->messages, theirs->messages))
        return REFUSAL(SHARE_TARGET, "the preprocessor gives other messages");
    const char *difference = text_difference(theirs->text, ours->text, &job->sharing->folders);
    return REFUSAL(difference ? SHARE_TARGET : NO_REASON, difference);
}

static bool holds_offsets(const struct job *donor)
{
    struct view module;
    bool holds = !view_open(&module, pass_output(donor->step, "-o")) ||
                 bitcode_attaches(module, pass_rules()->offset_metadata);
    view_close(&module);
    return holds;
}

/* What shows only once DONOR has run. */
static struct refusal examine_result(const struct job *job, const struct job *donor)
{
    const struct pass_rules *rules = pass_rules();
    const char *header = text_of(donor, HEADER_OPTION);
    struct buf messages = {0};
    if (donor->cancelled || !outcome_ok(donor->result.outcome) || !header ||
        !spool_split(&donor->output, &messages, &messages))
        return REFUSAL(SHARE_FAILURE, "taking over the other pass's result");
    if (strstr(header, rules->handler_sign) &&
        strs_has(&rules->native_triples, triple_of(job)) !=
            strs_has(&rules->native_triples, triple_of(donor)))
        return REFUSAL(SHARE_HANDLER, NULL);
    if (strstr(buf_string(&messages), str_until(triple_of(donor), "-")))
        return REFUSAL(SHARE_TARGET, "a message names the target");
    if (view_equal(job->sharing->scan->text, donor->sharing->scan->text))
        return (struct refusal){0};
    /* A macro that differs moves all that follows it, whether it is used or not. */
    if (holds_offsets(donor))
        return REFUSAL(SHARE_TARGET, "the module holds offsets into its text");
    const char *renumbered = option_value(&job->step->argv, STRS("-debug-info-kind="))
                                 ? text_renumbered_file(job->sharing->scan->text)
                                 : NULL;
    if (renumbered)
        return REFUSAL(SHARE_TARGET, str_format("%s has a #line", path_base(renumbered)));
    if (regex_test("<(command line|built-in|scratch space)>", buf_string(&messages), NULL))
        return REFUSAL(SHARE_TARGET, "a message points into the predefined macros");
    return (struct refusal){0};
}

static bool copy_module(const struct job *donor, const struct job *job)
{
    const char *triple = triple_of(job), *path = pass_output(job->step, "-o");
    struct view module;
    struct buf bytes = {0};
    if (!view_open(&module, pass_output(donor->step, "-o")))
        return false;
    const void *mark = mem_mark();
    bool copied =
        bitcode_retarget(module, triple, &bytes) && fs_write(path, bytes.data, bytes.size);
    mem_rewind(mark);
    view_close(&module);
    return copied;
}

static void add_output(void *spool, int fd, const char *data, size_t size)
{
    spool_add(spool, fd, data, size);
}

static bool take_result(struct job *job, const struct job *donor)
{
    if (!copy_module(donor, job) || !copy_output(donor, job, HEADER_OPTION) ||
        !copy_output(donor, job, FOOTER_OPTION) ||
        !copy_to_output(job->sharing->scan->depfile, job, DEPFILE_OPTION))
        return false;
    spool_replay(&donor->output, add_output, &job->output);
    job->result.saved_seconds = donor->result.outcome.seconds + donor->result.saved_seconds;
    note_served(job, donor->result.served == SERVED_SKIPPED ? SERVED_SKIPPED : SERVED_SHARED);
    return true;
}

static enum share_way share(struct job *job)
{
    struct sharing *sharing = job->sharing;
    for (; sharing->donors.count; sharing->donors.items++, sharing->donors.count--) {
        struct job *donor = sharing->donors.items[0];
        bool has_theirs = has_scan(job, donor), has_ours = has_scan(job, job);
        if (!has_theirs || !has_ours)
            return SHARE_WAIT;
        if (!sharing->text_agrees && (sharing->last = compare_scans(job, donor)).reason)
            continue;
        sharing->text_agrees = !donor->over;
        if (!donor->over) {
            job_after(job, donor);
            return SHARE_WAIT;
        }
        if ((sharing->last = examine_result(job, donor)).reason)
            continue;
        if (take_result(job, donor))
            return SHARE_SERVED;
        sharing->last = REFUSAL(SHARE_FAILURE, "copying the module");
    }
    return SHARE_RUN;
}

/* For a pass whose scan is over. A message of the preprocessor is left to the pass to give. */
static bool is_plain(const struct job *pass)
{
    struct sharing *sharing = pass->sharing;
    if (!scan_read(sharing->scan) || *sharing->scan->messages)
        return false;
    if (!sharing->sign_known &&
        (sharing->sign = device_code_sign(sharing->scan->text, &sharing->folders)))
        trace("passes: %s may have device code: %s", pass->step->source, sharing->sign);
    sharing->sign_known = true;
    return !sharing->sign;
}

static enum share_way skip(struct job *job, struct strs *argv)
{
    struct job *first = job_of(job, job->step->passes->device.items[0]),
               *host = job_of(job, job->step->passes->host);
    /* The first pass's text spares the others a scan, when it has device code. */
    struct job *const scanned[] = {first, job};
    for (size_t i = 0; i < COUNT(scanned); i++) {
        if (!has_scan(job, scanned[i]))
            return SHARE_WAIT;
        if (!is_plain(scanned[i]))
            return SHARE_RUN;
    }
    if (!has_scan(job, host))
        return SHARE_WAIT;
    struct sharing *ours = job->sharing;
    const char *difference =
        scan_read(host->sharing->scan)
            ? text_unlike_host(ours->scan->text, host->sharing->scan->text, &ours->folders)
            : "its scan failed";
    if (difference) {
        ours->last = REFUSAL(SHARE_TEXT, difference);
        return SHARE_RUN;
    }
    *argv = pass_empty_argv(job->step, empty_file());
    return SHARE_SKIP;
}

/* Debug information describes declarations too, so an empty source would give another module. */
static bool may_skip(const struct step *pass)
{
    return pass->passes->host && step_is_cc1(pass->passes->host) &&
           !option_value(&pass->argv, STRS("-debug-info-kind=")) &&
           options_like_host(pass, pass->passes->host) &&
           !pass_source_holds(pass, pass_rules()->sycl_hints);
}

/* Finds the shortcuts that the arguments allow. Returns why they cannot be taken all the same. */
static struct refusal prepare(struct job *job)
{
    const struct step *pass = job->step;
    struct sharing *sharing = sharing_of(job);
    if (!job->pool->settings->of[SET_SHARE_PASSES].on)
        return REFUSAL(SHARE_OFF, NULL);
    if (!pass_is_ordinary(pass))
        return REFUSAL(SHARE_PASS, NULL);
    VEC_EACH (const struct step, other, &pass->passes->device) {
        if (other->index >= pass->index || !pass_can_share(other) || !pass_can_share(pass))
            continue;
        if (passes_alike(other, pass))
            vec_push(&sharing->donors, job_of(job, other));
        else
            sharing->last = REFUSAL(SHARE_TARGET, "they have other options");
    }
    sharing->may_skip = may_skip(pass);
    if (!sharing->donors.count && !sharing->may_skip)
        return (struct refusal){0};
    if (!empty_file())
        return REFUSAL(SHARE_FAILURE, "writing to the temp folder");
    return self_test_allows(pass, job->pool->settings);
}

enum share_way share_choose(struct job *job, struct strs *argv)
{
    struct sharing *sharing = sharing_of(job);
    if (sharing->declined)
        return SHARE_RUN;
    if (!sharing->prepared) {
        sharing->prepared = true;
        struct refusal refusal = prepare(job);
        if (refusal.reason)
            return decline(job, refusal);
    }
    enum share_way way = share(job);
    if (way == SHARE_RUN && sharing->may_skip)
        way = skip(job, argv);
    return way == SHARE_RUN ? decline(job, sharing->last) : way;
}

bool share_skipped(struct job *job)
{
    if (!outcome_ok(job->result.outcome) ||
        !copy_to_output(job->sharing->scan->depfile, job, DEPFILE_OPTION)) {
        decline(job, REFUSAL(SHARE_FAILURE, "the pass over an empty source"));
        return false;
    }
    note_served(job, SERVED_SKIPPED);
    return true;
}

static void release_scans(const struct job *job)
{
    struct steps all = {0};
    vec_append(&all, &job->step->passes->device);
    VEC_EACH (const struct step, pass, &all)
        if (pass != job->step && !job_of(job, pass)->over)
            return;
    if (job->step->passes->host)
        vec_push(&all, job->step->passes->host);
    VEC_EACH (const struct step, pass, &all) {
        const struct sharing *sharing = job_of(job, pass)->sharing;
        if (sharing && sharing->scan)
            scan_release(sharing->scan);
    }
}

static bool settle_header(struct job *job)
{
    const struct steps *passes = &job->step->passes->device;
    if (passes->items[passes->count - 1] != job->step)
        return true;
    for (size_t at = passes->count - 1; at-- && str_equal(text_of(job, HEADER_OPTION), "");) {
        struct job *earlier = job_of(job, passes->items[at]);
        if (!earlier->over) {
            job_after(job, earlier);
            return false;
        }
        if (!copy_output(earlier, job, HEADER_OPTION))
            job->pool->unwritable = pass_output(job->step, HEADER_OPTION);
    }
    return true;
}

bool share_finish(struct job *job)
{
    if (!settle_header(job))
        return false;
    release_scans(job);
    return true;
}
