#include "exec/share.h"

#include "base/cleanup.h"
#include "base/option.h"
#include "base/regex.h"
#include "config/pass_rules.h"
#include "config/plan_rules.h"
#include "objects/bitcode.h"
#include "plan/passes.h"
#include "plan/plan.h"
#include "survey/kept.h"

static struct job *job_of(const struct job *job, const struct step *step)
{
    return job->pool->planned->items[step->index];
}

static struct job *first_of(const struct job *job)
{
    return job_of(job, job->step->passes->device.items[0]);
}

static bool may_share(const struct job *job)
{
    return job->pool->settings->of[SET_SHARE_PASSES].on && job->pool->may_share;
}

const struct survey *share_first_survey(const struct job *job)
{
    const struct survey *survey = job->step->passes ? first_of(job)->survey : NULL;
    return survey && !survey->failed ? survey : NULL;
}

static const char *text_of(const struct job *job, const char *option)
{
    const char *path = pass_output(job->step, option);
    struct buf text = {0};
    return !path || fs_read(path, SIZE_MAX, &text) ? buf_string(&text) : NULL;
}

static bool copy_output(const struct job *from, struct job *to, const char *option)
{
    const char *path = pass_output(to->step, option), *text = text_of(from, option);
    return !path || (text && fs_write(path, text, strlen(text)));
}

static void note_definition(struct symbol symbol, void *found)
{
    *(bool *)found |= symbol.role != SYMBOL_NEEDED;
}

/* For a pass that is over. */
static bool found_device_code(const struct job *job)
{
    struct view module;
    const char *header = text_of(job, HEADER_OPTION), *footer = text_of(job, FOOTER_OPTION);
    bool found = !view_open(&module, pass_output(job->step, "-o")) || !bitcode_is(module) ||
                 !header || *header || !footer ||
                 regex_test(pass_rules()->footer_signs, footer, NULL);
    if (!found)
        bitcode_symbols(module, note_definition, &found);
    view_close(&module);
    return found;
}

static enum share_way decline(struct job *job, struct refusal refusal)
{
    result_decline(&job->result, refusal);
    if (refusal.reason && refusal.reason != SHARE_OFF)
        trace("passes: %s for %s runs on its own: %s", job->step->source, job->step->triple,
              refusal_text(refusal));
    job->declined_sharing = true;
    return SHARE_RUN;
}

static enum share_way wait_for(struct job *job, struct job *earlier)
{
    job_after(job, earlier);
    return SHARE_WAIT;
}

static enum share_way survey(struct job *job, struct strs *argv)
{
    *argv = survey_argv(job->step);
    job->survey_text = temp_path("survey");
    return argv->count && job->survey_text ? SHARE_SURVEY
                                           : decline(job, REFUSAL(SHARE_FAILURE, "its survey"));
}

static enum share_way skip(struct job *job, struct strs *argv)
{
    const char *empty = temp_path("empty");
    if (!empty || !fs_write(empty, "", 0))
        return decline(job, REFUSAL(SHARE_FAILURE, "writing an empty source"));
    *argv = pass_empty_argv(job->step, empty);
    job->result.served = SERVED_SKIPPED;
    return SHARE_SHORT;
}

static bool has_native_constants(const struct step *pass)
{
    return strs_match(pass_rules()->native_triples, option_value(&pass->argv, STRS("-triple")));
}

/* The earliest pass that is like that of JOB, which may be that pass itself. */
static struct job *earliest_alike(struct job *job, bool with_same_constants)
{
    VEC_EACH (const struct step, other, &job->step->passes->device)
        if (other == job->step || (passes_alike(other, job->step) &&
                                   (!with_same_constants || has_native_constants(other) ==
                                                                has_native_constants(job->step))))
            return job_of(job, other);
    BUG("a pass is not among those of its source");
}

static bool has_followers(const struct job *job)
{
    VEC_EACH (const struct step, other, &job->step->passes->device)
        if (other->index > job->step->index && passes_alike(other, job->step))
            return true;
    return false;
}

static bool is_undecided(const struct job *job)
{
    return !job->survey && !job->declined_sharing && !job->over;
}

static enum share_way follow(struct job *job, struct job *leader, struct strs *argv)
{
    if (is_undecided(leader))
        return SHARE_LATER;
    if (!leader->survey || leader->survey->failed)
        return decline(job, REFUSAL(SHARE_FAILURE, "the survey"));
    if (leader->survey->target_word)
        return decline(job, REFUSAL(SHARE_TARGET, leader->survey->target_word));
    if (!leader->over)
        return wait_for(job, leader);
    const char *header = text_of(leader, HEADER_OPTION);
    if (!header || strstr(header, pass_rules()->handler_sign))
        leader = earliest_alike(job, true);
    if (leader == job)
        return decline(job, REFUSAL(SHARE_HANDLER, NULL));
    if (!leader->over)
        return wait_for(job, leader);
    *argv = pass_rename_argv(job->step, leader->step);
    job->donor = leader;
    job->result.served = leader->result.served == SERVED_SKIPPED ? SERVED_SKIPPED : SERVED_SHARED;
    return SHARE_SHORT;
}

/* For a pass that is like no earlier one. It has no device code if its text shows that, or if the
 * first pass found none in the same text. */
static enum share_way lead(struct job *job, struct strs *argv)
{
    struct job *first = first_of(job);
    if (job != first && is_undecided(first))
        return SHARE_LATER;
    /* Only the first pass is sure to run after such a survey, and so to write its depfile. */
    if (job == first && !job->survey)
        job->survey = survey_recall(job->step);
    const struct survey *known = share_first_survey(job), *own = job->survey;
    bool hopeful =
        known && (!known->may_have_device_code || (!known->launches && !known->target_word));
    if (job != first && hopeful && !first->over)
        return wait_for(job, first);
    hopeful = job != first && hopeful && !found_device_code(first);
    if (!own)
        return job == first || hopeful || has_followers(job) ? survey(job, argv)
                                                             : decline(job, (struct refusal){0});
    if (own->failed)
        return decline(job, REFUSAL(SHARE_FAILURE, "its survey"));
    if (!own->may_have_device_code ||
        (hopeful && !own->target_word && known->may_have_device_code &&
         str_equal(own->digest, known->digest)))
        return skip(job, argv);
    return decline(job, REFUSAL(hopeful ? SHARE_TEXT : NO_REASON, NULL));
}

enum share_way share_choose(struct job *job, struct strs *argv)
{
    const struct settings *settings = job->pool->settings;
    if (job->declined_sharing)
        return SHARE_RUN;
    /* A pass that waits for a survey comes here many times, and comparing arguments is slow. */
    struct refusal refusal = job->leader ? (struct refusal){0} : pass_refusal(job->step);
    if (!may_share(job))
        refusal = REFUSAL(settings->of[SET_SHARE_PASSES].on ? SHARE_COMPILER : SHARE_OFF, NULL);
    if (refusal.reason)
        return decline(job, refusal);
    if (!job->leader)
        job->leader = earliest_alike(job, false);
    return job->leader == job ? lead(job, argv) : follow(job, job->leader, argv);
}

void share_surveyed(struct job *job)
{
    struct buf messages = {0};
    spool_read(&job->output, &messages, &messages);
    struct view text = survey_take_text(job->survey_text, job->process.outcome);
    job->survey = survey_read(job->step, job->output.cut ? (struct view){"", 0} : text,
                              buf_string(&messages));
    view_close(&text);
}

bool share_served(struct job *job)
{
    if (!outcome_ok(job->result.outcome) ||
        (job->donor && (!copy_output(job->donor, job, HEADER_OPTION) ||
                        !copy_output(job->donor, job, FOOTER_OPTION)))) {
        job->result.served = SERVED_RAN;
        decline(job, REFUSAL(SHARE_FAILURE, "the short way"));
        return false;
    }
    if (job->donor && job->result.served == SERVED_SHARED)
        job->result.saved_seconds =
            job->donor->result.outcome.seconds + job->donor->result.saved_seconds;
    trace("passes: %s for %s is %s", job->step->source, job->step->triple,
          served_name(job->result.served));
    return true;
}

bool share_settle_header(struct job *job)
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
