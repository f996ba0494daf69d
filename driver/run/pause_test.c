#include "run/pause_test.h"

#include "base/cleanup.h"
#include "base/diag.h"
#include "base/digest.h"
#include "base/fs.h"
#include "config/layout.h"
#include "parse/cc1.h"
#include "pass/options.h"
#include "plan/passes.h"
#include "run/identify.h"
#include "run/runners.h"
#include "store/memo.h"

#include <string.h>

#define SAMPLE "configs/self-test/pause.cpp"

/* The remembered answer is one of these, or why the test has failed. */
#define SAMPLE_AGREES "the sample agrees"
#define BOTH_AGREE "passed"

/* These differ from source to source, and only name things. */
static const struct strs naming_options =
    LIST("-D", "-U", "-MT", "-main-file-name", "-dumpdir", "-dwarf-debug-flags",
         "-record-command-line", "-dependency-filter", "-include-internal-footer",
         "-include-internal-header", "-ivfsoverlay", "-fembed-offload-object=", PREFIX_OPTION);

bool pause_test_is_sample(const struct step *pass)
{
    return str_equal(pass->source, data_path(SAMPLE));
}

static struct strs key_of(const struct job *job)
{
    struct cc1 command = cc1_parse(&job->step->argv);
    struct strs key = STRS("pause test", VERSION, job->identity->action->tool_digest,
                           digest_file(data_path(SAMPLE)), command.language);
    VEC_EACH (const struct cc1_option, option, &command.options)
        if (!(option->properties & (CC1_PATH | CC1_OUTPUT | CC1_STYLE)) &&
            !strs_has(&naming_options, option->name) && !str_equal(option->name, "-W"))
            strs_append(&key, STRS(option->name, option->value));
    return key;
}

/* The integration header and footer are those of another source, so the sample gets neutral ones.
 */
static const char *stand_in_for(const char *input)
{
    static struct map made;
    static const char text[] = "struct integration;\n";
    if (!map_get(&made, input)) {
        map_put(&made, input, temp_path("integration.h"));
        fs_write(map_get(&made, input), text, strlen(text));
    }
    return map_get(&made, input);
}

static struct step *sample_step(const struct step *pass)
{
    struct strs argv = STRS(pass->argv.items[0], pass->argv.items[1], "-w");
    struct cc1 command = cc1_parse(&pass->argv);
    VEC_EACH (const struct cc1_option, option, &command.options) {
        if (strs_match(STRS("-include", "-imacros", "-ivfsoverlay"), option->name))
            continue;
        if (option->last > option->first)
            vec_push(&argv, option->name);
        const char *word = pass->argv.items[option->last], *value = option->value;
        if (option->properties & CC1_OUTPUT)
            fs_write(value = temp_path(path_base(value)), "", 0);
        else if (str_equal(option->name, "-main-file-name"))
            value = path_base(SAMPLE);
        else if (str_equal(option->name, "-full-main-file-name"))
            value = data_path(SAMPLE);
        else if (is_temporary(value) && fs_is_file(value))
            value = stand_in_for(value);
        else if (is_temporary(value))
            continue;
        vec_push(&argv,
                 str_format("%.*s%s", (int)(strlen(word) - strlen(option->value)), word, value));
    }
    VEC_EACH (const struct place, input, &pass->inputs)
        if (is_temporary(input->file->path) && strs_has(&argv, stand_in_for(input->file->path)))
            strs_add(&argv, str_format(DEBUG_MAP_OPTION "%s=integration.h",
                                       stand_in_for(input->file->path)));
    strs_append(&argv, STRS("-x", command.language, data_path(SAMPLE)));
    struct step *step = step_new(argv, pass->tool, path_join(temp_dir(), ""));
    step->role = ROLE_SCAN;
    step->source = data_path(SAMPLE);
    step->priority = pass->priority;
    return step;
}

static bool outputs_agree(const struct step *plain, const struct step *forked)
{
    VEC_EACH (const struct place, output, &plain->outputs)
        if (output != step_output_of(plain, STRS(DEPFILE_OPTION)) &&
            !str_equal(digest_file(output->file->path),
                       digest_file(forked->outputs.items[output_at]->file->path)))
            return false;
    return true;
}

static const char *recall(const struct job *job)
{
    struct strs key = key_of(job), answer = {0};
    return memo_load(job->scheduler->settings, &key, &answer) ? strs_at(&answer, 0) : NULL;
}

static const char *remember(const struct job *job, const char *verdict)
{
    struct strs key = key_of(job), answer = STRS(verdict);
    trace("pause: the test for %s: %s", step_title(job->step), verdict);
    memo_store(job->scheduler->settings, &key, &answer, &(struct strs){0});
    return verdict;
}

static struct refusal refusal_for(const char *verdict)
{
    return REFUSAL(str_equal(verdict, SAMPLE_AGREES) || str_equal(verdict, BOTH_AGREE) ? NO_REASON
                                                                                       : PAUSE_TEST,
                   verdict);
}

/* A full disk, say, is no property of the compiler, and is not remembered. */
static const char *judge_sample(const struct job *job, const struct pause_test *test)
{
    struct refusal declined = test->forked_sample->entry.declined[SPEEDUP_PAUSE];
    if (!outcome_ok(test->plain_sample->entry.outcome))
        return "the sample does not compile";
    if (test->forked_sample->entry.served != SERVED_FORKED)
        return declined.reason == PAUSE_RESULT ? remember(job, declined.detail)
                                               : "the sample was not forked";
    return remember(job, outputs_agree(test->plain_sample->step, test->forked_sample->step)
                             ? SAMPLE_AGREES
                             : "a forked pass gives other bytes");
}

bool pause_test_allows(struct job *job, struct pause_test *test, struct refusal *refusal)
{
    static const struct runner *const forking[] = {&report_runner, &identify_runner, &fork_runner,
                                                   &here_runner, NULL};
    const char *verdict = test->plain_sample ? NULL : recall(job);
    if (!verdict && !test->plain_sample) {
        test->plain_sample = scheduler_add(job->scheduler, sample_step(job->step), plain_runners);
        test->forked_sample = scheduler_add(job->scheduler, sample_step(job->step), forking);
    }
    if (!verdict && (!job_await(job, test->plain_sample) || !job_await(job, test->forked_sample)))
        return false;
    *refusal = refusal_for(verdict ? verdict : judge_sample(job, test));
    return true;
}

bool pause_test_confirms(struct job *job, struct pause_test *test, struct refusal *refusal)
{
    const char *verdict = recall(job);
    *refusal = refusal_for(verdict ? verdict : SAMPLE_AGREES);
    if (!test->plain && (refusal->reason || str_equal(verdict, BOTH_AGREE)))
        return true;
    if (!test->plain) {
        struct step *step = step_derive(job->step, pass_argv_apart(job->step));
        step->role = ROLE_HELPER;
        vec_push(&job->parts, test->plain = scheduler_add(job->scheduler, step, plain_runners));
    }
    if (!job_await(job, test->plain))
        return false;
    if (!outcome_ok(test->plain->entry.outcome))
        *refusal = REFUSAL(PAUSE_FAILURE, "the plain pass of the test");
    else
        *refusal = refusal_for(remember(job, outputs_agree(test->plain->step, job->step)
                                                 ? BOTH_AGREE
                                                 : "a forked pass gives other bytes"));
    return true;
}
