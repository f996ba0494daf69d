#include "run/self_test.h"

#include "base/cleanup.h"
#include "base/digest.h"
#include "base/fs.h"
#include "base/lock.h"
#include "base/process.h"
#include "base/regex.h"
#include "config/handover.h"
#include "config/layout.h"
#include "config/self_test_rules.h"
#include "journal/writer.h"
#include "pass/options.h"
#include "run/slots.h"
#include "store/memo.h"
#include "toolchain/probe.h"
#include "toolchain/wrapper.h"

#include <stdlib.h>
#include <string.h>
#include <time.h>

/* A failure that shows no difference may have been the machine's, such as a full disk. */
enum { RETRY_AFTER_SECONDS = 24 * 60 * 60 };
/* The words of a remembered answer. An empty reason means that it passed. */
enum { WHY, EXPIRES, OPTIONS };

/* Identifies a front end, and the test that it is put to. */
struct subject {
    const char *digest;
    struct strs key;
    bool is_listed;
};

static struct subject identify(const char *front_end, const struct settings *settings)
{
    const char *real = path_real(front_end);
    struct subject subject = {.digest = real ? memo_file_digest(settings, real) : NULL};
    subject.is_listed = subject.digest && table_get(&self_test_rules()->passed, subject.digest);
    if (!subject.digest || subject.is_listed)
        return subject;
    /* A front end may be a thin program over large libraries, or a script. */
    struct probe_result probe = probe_run(
        &(struct probe){.argv = STRS(front_end, "-cc1", "-version"), .names = STRS("*clang*")},
        settings);
    subject.key = STRS("self-test", VERSION, subject.digest,
                       digest_file(data_path("configs/self-test.yaml")), probe.output);
    if (probe.wrapped) {
        vec_push(&subject.key, wrapper_setup(probe.wrapped));
        strs_append(&subject.key, probe.wrapped->argv);
    }
    STR_EACH (file, &probe.loaded)
        strs_append(&subject.key,
                    STRS(path_real(file) ? memo_file_digest(settings, path_real(file)) : NULL));
    if (!probe.passed || (fs_is_script(front_end) && !probe.wrapped))
        subject.digest = NULL;
    return subject;
}

void self_test_ask(const struct job *job)
{
    identify(job->step->argv.items[0], job->scheduler->settings);
}

static struct self_test recall(const struct subject *subject, bool retry,
                               const struct settings *settings)
{
    struct self_test test = {.digest = subject->digest};
    struct strs answer = {0};
    if (!subject->digest)
        return (struct self_test){SELF_TEST_FAILED, .why = "its front end cannot be identified"};
    if (subject->is_listed)
        test.state = SELF_TEST_PASSED;
    if (subject->is_listed || !memo_load(settings, &subject->key, &answer) ||
        answer.count < OPTIONS)
        return test;
    long expires = strtol(answer.items[EXPIRES], NULL, 10);
    if (expires && (retry || expires < time(NULL)))
        return test;
    test.state = *answer.items[WHY] ? SELF_TEST_FAILED : SELF_TEST_PASSED;
    test.why = answer.items[WHY];
    test.options = strs_from(&answer, OPTIONS);
    return test;
}

struct refusal self_test_allows(const struct step *pass, const struct settings *settings)
{
    static struct map known;
    const char *front_end = pass->argv.items[0];
    struct strs unknown = pass_unknown_options(pass);
    if (handover_get(HANDOVER_SELF_TEST)) {
        STR_EACH (option, &unknown)
            trace("self-test: trying %s", option);
        return (struct refusal){0};
    }
    if (!map_get(&known, front_end)) {
        struct subject subject = identify(front_end, settings);
        struct self_test test = recall(&subject, false, settings);
        map_put(&known, front_end, mem_copy(&test, sizeof test));
    }
    const struct self_test *test = map_get(&known, front_end);
    if (test->state != SELF_TEST_PASSED)
        return REFUSAL(test->state == SELF_TEST_FAILED ? SHARE_COMPILER : SHARE_UNTESTED,
                       test->why);
    STR_EACH (option, &unknown)
        if (!strs_has(&test->options, option))
            return REFUSAL(SHARE_OPTION, option);
    return (struct refusal){0};
}

/* The user's settings must not change the test. */
static struct strs case_argv(const char *compiler, const struct self_test_case *one)
{
    struct strs argv = STRS(self_path()),
                settings = STRS(str_format("compiler=%s", compiler), "verify", "verbose", "graph",
                                "share-passes", "check=off", "dry-run=off", "override-targets=off",
                                "color=off", "jobs=1", "profile=", "cache=off", "journal=");
    STR_EACH (setting, &settings)
        vec_push(&argv, str_format(SETTING_FLAG_PREFIX "%s", setting));
    strs_append(&argv, one->options);
    strs_append(&argv,
                STRS("-fsycl", alike_targets_option(), "-MD", "-c",
                     data_path(path_join("configs", one->source)), "-o", temp_path("self-test.o")));
    return argv;
}

static size_t count_agreeing(const char *log, enum served served)
{
    return regex_all(str_format("^sycl-cc: verify: .*(%s).* agrees", served_name(served)), log,
                     strlen(log))
        .count;
}

/* Fills in ANSWER if the case fails, and adds the options that it tried. */
static void run_case(const char *compiler, const struct self_test_case *one, struct strs *answer)
{
    struct process process = {
        .argv = case_argv(compiler, one),
        .env = STRS(handover_entry(HANDOVER_SELF_TEST, "1"), handover_entry(HANDOVER_SLOT, "1"))};
    struct buf output = {0};
    struct outcome outcome = process_capture(&process, &output, SIZE_MAX);
    const char *log = buf_string(&output), *name = path_base(one->source),
               *difference = regex_first("error: (.*) \\[verify-failed\\]", log),
               *obstacle = regex_first(outcome_ok(outcome)
                                           ? "(?:runs on its own|not used|device code): (.*)"
                                           : "(error: .*)",
                                       log);
    struct strs options = regex_all("^sycl-cc: self-test: trying (.*)", log, output.size);
    STR_EACH (option, &options)
        strs_add(answer, option);
    if (difference) {
        answer->items[WHY] = str_replace(difference, data_path("configs/"), "");
    } else if (!outcome_ok(outcome) || count_agreeing(log, SERVED_SHARED) < one->shared ||
               count_agreeing(log, SERVED_SKIPPED) < one->skipped) {
        answer->items[WHY] = str_format("%s could not be tried: %s", name,
                                        obstacle ? obstacle : "its passes are unusual");
        answer->items[EXPIRES] = str_format("%ld", (long)time(NULL) + RETRY_AFTER_SECONDS);
    }
}

struct self_test self_test_run(const char *compiler, const char *front_end, bool wait,
                               const struct settings *settings)
{
    struct subject subject = identify(front_end, settings);
    struct self_test test = recall(&subject, wait, settings);
    const char *lock = test.state == SELF_TEST_UNTRIED && temp_dir()
                           ? memo_lock(settings, &subject.key, wait ? MEMO_LOCK_SECONDS : 0)
                           : NULL;
    if (!lock)
        return test;
    /* Another call may have finished the test since we looked. */
    if (recall(&subject, wait, settings).state == SELF_TEST_UNTRIED) {
        struct strs answer = STRS("", "0");
        trace("self-test: of %s, which takes some seconds and is done once", front_end);
        slots_reserve(1, settings);
        VEC_EACH (const struct self_test_case, one, &self_test_rules()->cases)
            if (!*answer.items[WHY])
                run_case(compiler, one, &answer);
        slots_trim(0);
        trace("self-test: %s", *answer.items[WHY] ? answer.items[WHY] : "passed");
        memo_store(settings, &subject.key, &answer, &(struct strs){0});
    }
    lock_release(lock);
    return recall(&subject, false, settings);
}

bool self_test_is_welcome(const struct step *pass, const char *output, double pass_seconds)
{
    return !is_configure_check(pass->source) && !is_configure_check(output) &&
           pass_seconds * 1000 >= (double)self_test_rules()->after_milliseconds;
}
