#include "resolve/uses_sycl.h"

#include "base/cleanup.h"
#include "base/fs.h"
#include "base/regex.h"
#include "config/build_folder.h"
#include "explain/plain.h"
#include "parse/cc1.h"
#include "pass/options.h"
#include "pass/origin.h"
#include "plan/step.h"
#include "resolve/language.h"
#include "run/runners.h"
#include "run/scheduler.h"
#include "run/spool.h"
#include "toolchain/probe.h"
#include "toolchain/sample.h"

#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

/* What -fsycl adds for one compiler. */
struct additions {
    struct strs names;   /* macros, attributes and builtins */
    struct strs folders; /* of headers; each is spelt so that a path shows that it came from here */
    struct strs all_folders;
};

/* The front end is asked itself, since the driver would run each device pass twice. */
static struct strs predefined_macros(const struct request *request)
{
    struct sample sample = sample_plan(request->compiler, STRS("-c", alike_targets_option()),
                                       request->compiler->root, request->settings);
    struct strs macros = {0};
    VEC_EACH (const struct step, step, &sample.steps) {
        if (!step_is_pass(step) || !step_is_cc1(step))
            continue;
        struct probe probe = {
            .argv = STRS(step->argv.items[0], "-cc1", "-E", "-dM", "-x", "c++", "/dev/null"),
            .names = STRS("*clang*")};
        struct cc1 command = cc1_parse(&step->argv);
        VEC_EACH (const struct cc1_option, option, &command.options)
            if (!(option->properties & CC1_OUTPUT) &&
                strs_match(STRS("-D", "-*triple", "-*sycl*", "-std="), option->name))
                for (size_t at = option->first; at <= option->last; at++)
                    vec_push(&probe.argv, step->argv.items[at]);
        const char *text = probe_run(&probe, request->settings).output;
        strs_append(&macros, regex_all("^#define (\\w*SYCL\\w*)", text, strlen(text)));
    }
    return macros;
}

static struct additions learn_additions(const struct request *request)
{
    struct additions additions = {0};
    struct sample sample =
        sample_plan(request->compiler, STRS("-c"), request->compiler->root, request->settings);
    VEC_EACH (const struct step, step, &sample.steps) {
        if (step->kind != STEP_DEVICE_PASS)
            continue;
        struct strs folders = option_values(&step->argv, STRS("-internal-isystem"));
        additions.all_folders = origin_folders(step);
        STR_EACH (folder, &folders)
            if (fs_is_dir(path_join(folder, "sycl")) || fs_exists(path_join(folder, "CL/sycl.hpp")))
                strs_add(&additions.folders, str_format("%s/./", folder));
    }
    struct strs macros = additions.folders.count ? predefined_macros(request) : (struct strs){0};
    if (!macros.count)
        return (struct additions){0};
    STR_EACH (macro, &macros)
        strs_add(&additions.names, macro);
    STR_EACH (name, &compiler_rules()->sycl_names)
        strs_append(&additions.names, STRS(name, *name == '_' ? NULL : str_format("__%s__", name)));
    return additions;
}

/* A macro of the command line is older than the poison, and so escapes it. */
static bool defines_with(const struct strs *args, const struct strs *names)
{
    struct strs macros = option_values(args, STRS("-D*"));
    STR_EACH (macro, &macros)
        STR_EACH (name, names)
            if (strstr(macro, name))
                return true;
    return false;
}

/* The compiler's own headers test these macros, and are right either way. */
static bool errors_are_the_compilers(const char *messages, const struct strs *folders)
{
    struct strs errors = regex_all("^(.*error: .*)", messages, strlen(messages));
    STR_EACH (error, &errors) {
        const char *path = regex_first("^(.*):\\d+:\\d+: error: attempt to use a poisoned", error);
        if (!path || origin_of(path, folders) != ORIGIN_COMPILER)
            return false;
    }
    return errors.count;
}

static bool reads_sycl_header(const char *headers, const struct additions *additions)
{
    STR_EACH (folder, &additions->folders)
        if (strstr(headers, folder))
            return true;
    return regex_test("/sycl/detail/", headers, NULL);
}

/* Makes stdin a file, which can be read again. */
static bool keep_stdin(void)
{
    struct buf text = {0};
    int fd = memfd_create("stdin", MFD_CLOEXEC);
    bool kept = fd >= 0 && fs_read_fd(STDIN_FILENO, SIZE_MAX, &text) &&
                fs_write_fd(fd, text.data, text.size) && dup2(fd, STDIN_FILENO) >= 0;
    if (fd >= 0)
        close(fd);
    return kept && lseek(STDIN_FILENO, 0, SEEK_SET) == 0;
}

bool source_uses_sycl(const struct request *request, const struct arg *source)
{
    static struct additions additions;
    /* Tools preprocess an empty stdin to learn the compiler's macros and folders, SYCL's too. */
    bool is_stdin = str_equal(source->word, "-") && request->command->mode != MODE_PREPROCESS;
    if (!(is_stdin ? keep_stdin() : fs_is_file(source->word)) ||
        command_last(request->command, ARG_WORKING_FOLDER))
        return true;
    if (!additions.names.count)
        additions = learn_additions(request);
    const char *poison = temp_path("poison.h"), *list = temp_path("headers"),
               *tested = temp_path("tested"),
               *text = str_format("#pragma GCC poison %s\n", strs_join(&additions.names, " "));
    struct strs args =
        language_preprocess_alone(command_parse(request->profile->compile_flags), NULL);
    strs_append(&args, language_preprocess_alone(request->command, source));
    if (!additions.names.count || defines_with(&args, &additions.names) || !poison ||
        !fs_write(poison, text, strlen(text)))
        return true;

    struct strs argv = STRS(request->compiler->cxx, "-imacros", poison);
    strs_append(&argv, args);
    strs_append(&argv, compiler_rules()->sycl_test_options);
    strs_append(&argv, STRS("-Xclang", "-header-include-file", "-Xclang", list));
    /* Only a depfile shows the headers that __has_include has found. */
    strs_append(&argv, STRS("-MD", "-MF", tested));
    STR_EACH (folder, &additions.folders)
        strs_append(&argv, STRS("-idirafter", folder));
    struct step *step = step_aside(argv, is_stdin ? ROLE_HELPER : ROLE_QUERY);
    step->source = source->word;
    step->reads_stdin = is_stdin;
    step->answer_sign = "attempt to use a poisoned";
    step_add_file(step, &step->inputs, poison);
    step_add_file(step, &step->outputs, list);
    step_add_file(step, &step->outputs, tested);
    const struct job *job = run_alone(step, request->settings);
    struct outcome outcome = job->entry.outcome;
    struct buf messages = {0}, headers = {0};
    spool_read(&job->output, &messages, &messages);
    messages = (struct buf){.data = str_copy(plain_text(buf_string(&messages)))};
    if (is_stdin)
        lseek(STDIN_FILENO, 0, SEEK_SET);
    fs_read(tested, SIZE_MAX, &headers);
    bool is_plain = (outcome_ok(outcome) ||
                     (outcome.status == 1 &&
                      errors_are_the_compilers(buf_string(&messages), &additions.all_folders))) &&
                    fs_read(list, SIZE_MAX, &headers) &&
                    !reads_sycl_header(buf_string(&headers), &additions);
    trace("language: %s %s", source->word, is_plain ? "is plain C++" : "uses SYCL");
    return !is_plain;
}

/* The -std= that the compiler takes without -fsycl, if that is new enough for SYCL; else NULL. */
static const char *plain_dialect(const struct request *request)
{
    struct probe probe = {.argv =
                              STRS(request->compiler->cxx, "-E", "-dM", "-x", "c++", "/dev/null"),
                          .names = compiler_rules()->launched,
                          .in_place = true};
    const char *macros = probe_run(&probe, request->settings).output,
               *year = regex_first("^#define __cplusplus 20(17|20)", macros);
    return year && !strstr(macros, "__STRICT_ANSI__") ? str_format("-std=gnu++%s", year) : NULL;
}

void fit_to_added_sycl(const struct request *request)
{
    struct command *command = request->command;
    /* A plain precompiled header fits no pass. CMake includes the header's text as well. */
    struct args own = {0};
    VEC_EACH (struct arg, arg, &command->args)
        if (str_equal(arg->word, "-Xclang"))
            vec_push(&own, arg);
    for (size_t i = 0; i + 2 < own.count; i++) {
        if (str_equal(own.items[i]->next, "-include-pch") &&
            str_equal(own.items[i + 2]->next, "-include")) {
            arg_replace(own.items[i], (struct strs){0});
            arg_replace(own.items[i + 1], (struct strs){0});
        }
    }
    /* A build system leaves out the -std= that it saw as the default, and -fsycl has another. */
    const char *dialect = build_folder() &&
                                  !command_find(command, STRS("-std=*", "--std*", "-ansi")) &&
                                  !strstr(strs_join(&request->profile->compile_flags, " "), "-std=")
                              ? plain_dialect(request)
                              : NULL;
    if (dialect)
        command_add(command, STRS(dialect), NULL);
}
