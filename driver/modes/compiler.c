#include "modes/compiler.h"

#include "actions/actions.h"
#include "base/cleanup.h"
#include "base/fs.h"
#include "base/process.h"
#include "base/words.h"
#include "check/check.h"
#include "check/kernels.h"
#include "check/verdict.h"
#include "config/handover.h"
#include "config/layout.h"
#include "exec/call.h"
#include "explain/report.h"
#include "modes/launcher.h"
#include "modes/supervise.h"
#include "parse/response.h"
#include "resolve/language.h"
#include "toolchain/sample.h"
#include "toolchain/search.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>

static void stop_on_error(const struct request *request)
{
    const struct diag *error = diags_failed(request->diags);
    if (!error)
        return;
    request_add_facts(request, request->diags);
    report_print(request->diags, request->settings);
    cleanup_exit(str_equal(error->code, "usage") ? EXIT_MISUSE : EXIT_PROBLEM);
}

static struct strs joined(struct strs program, struct strs args)
{
    struct strs argv = strs_from(&program, 0);
    strs_append(&argv, args);
    return argv;
}

/* Shows ARGV as the settings ask. Returns whether it is to be run. */
static bool announce(const struct request *request, const struct strs *argv)
{
    if (trace_enabled())
        trace("command: %s", words_shell(argv));
    if (request->settings->of[SET_DRY_RUN].on)
        puts(words_shell(argv));
    return !request->settings->of[SET_DRY_RUN].on;
}

static void run_or_end(const struct request *request, struct strs argv)
{
    struct call call = {
        .argv = argv, .command = command_parse(strs_from(&argv, 1)), .settings = request->settings};
    struct outcome outcome = call_run_plain(&call);
    if (!outcome_ok(outcome))
        process_end_as(outcome);
}

/* Hands over to ARGV. We stay to journal a build, to judge a link of the INPUTS unless those are
 * NULL, and with KEEP_TEMPS to remove files of ours that it reads. */
static _Noreturn void pass_on(const struct request *request, struct strs argv,
                              const struct link_inputs *inputs, bool keep_temps)
{
    stop_on_error(request);
    request_add_facts(request, request->diags);
    report_print(request->diags, request->settings);
    if (!announce(request, &argv))
        cleanup_exit(EXIT_FINE);
    bool judged =
        inputs && request->settings->of[SET_CHECK].on && !command_has(request->command, "-###");
    if (keep_temps || judged ||
        (request->settings->of[SET_JOURNAL].text && request->command &&
         command_builds(request->command))) {
        run_or_end(request, argv);
        struct diags late = {0};
        if (judged)
            verdict_on_link(request, inputs, false, &late);
        journal_report(&late);
        report_print(&late, request->settings);
        cleanup_exit(diags_failed(&late) ? EXIT_PROBLEM : EXIT_FINE);
    }
    process_exec(argv);
    fprintf(stderr, "sycl-cc: error: cannot run %s: %s\n", strs_at(&argv, 0), strerror(errno));
    cleanup_exit(127);
}

static _Noreturn void answer_probe(const struct request *request, struct strs driver)
{
    struct strs argv = joined(driver, emit_plain(request));
    if (!command_has(request->command, "--help") || request->settings->of[SET_DRY_RUN].on)
        pass_on(request, argv, NULL, false);
    run_or_end(request, argv);
    putchar('\n');
    print_help();
    cleanup_exit(EXIT_FINE);
}

/* The C++ driver would read C as C++, so each such file is compiled first, on its own. */
static void compile_plain_sources(const struct request *request)
{
    struct command *command = request->command;
    if (!command_links(command) && command_last(command, ARG_OUTPUT))
        return; /* several sources and one output: the compiler's error to give */
    VEC_EACH (struct arg, arg, &command->args) {
        if (arg->language != LANG_PLAIN)
            continue;
        const char *object = command_links(command) ? temp_path("plain.o") : NULL;
        if (command_links(command) && !object)
            diag_error(request->diags, "temp-folder-unusable", "cannot make a temporary folder: %s",
                       strerror(errno));
        stop_on_error(request);
        struct strs argv =
            joined(request->compiler->c, language_compile_alone(command, arg, object));
        if (announce(request, &argv))
            run_or_end(request, argv);
        language_replace_source(command, arg, object);
    }
}

/* Each SYCL pass reads the source anew, and a pipe can be read only once. */
static void spool_stdin(struct request *request)
{
    VEC_EACH (struct arg, arg, &request->command->args) {
        bool is_pipe =
            arg->language == LANG_CXX &&
            (str_equal(arg->word, "-") ||
             (fs_exists(arg->word) && !fs_is_file(arg->word) &&
              strs_match(STRS("/dev/stdin", "/dev/fd/0", "/proc/self/fd/0"), arg->word)));
        if (!is_pipe || request->command->mode == MODE_PREPROCESS ||
            repair_or_report(request, "source-on-stdin",
                             "each pass would read stdin, and only the first would get the source",
                             "saving it to a file") == REPORTED)
            continue;
        struct buf text = {0};
        const char *dir = temp_path("stdin"), *path = dir ? path_join(dir, "-") : NULL;
        bool was_read = path && mkdir(dir, 0700) == 0 && fs_read_fd(0, SIZE_MAX, &text);
        struct buf file = {0};
        size_t mark = was_read && str_after(text.data, UTF8_MARK) ? strlen(UTF8_MARK) : 0;
        buf_text(&file, "#line 1 \"<stdin>\"\n");
        buf_add(&file, buf_string(&text) + mark, text.size - mark);
        if (was_read && fs_write(path, file.data, file.size))
            arg_replace(arg, STRS("-iquote", ".", str_format("-ffile-prefix-map=%s=.", dir), path));
        else
            diag_error(request->diags, "temp-folder-unusable",
                       "cannot save the source from stdin: %s", strerror(errno));
    }
}

/* The new offload driver may be the compiler's default, or come from a file that we do not read. */
static void learn_offload_driver(const struct request *request)
{
    struct strs args = command_has(request->command, "-fopenmp")
                           ? STRS("-fopenmp", "-fsycl-targets=spir64")
                           : (struct strs){0};
    if (command_switch(request->command, ARG_NEW_DRIVER) == UNSAID &&
        sample_uses_new_driver(request->compiler, args, request->settings))
        command_add(request->command, STRS("--offload-new-driver"), "the compiler's defaults");
}

/* Returns the inputs of a link, which now include those of the profile. */
static const struct link_inputs *resolve_targets(struct request *request,
                                                 const struct link_inputs *inputs)
{
    learn_offload_driver(request);
    select_targets(request);
    stop_on_error(request);
    if (inputs && request->profile->link_flags.count)
        inputs = inputs_scan(command_parse(emit_plain(request)));
    if (inputs && !request->chosen)
        kernels_infer_targets(request, inputs);
    check_targets(request);
    keep_hardening_on_host(request);
    /* An optional target that had to go is wanted no longer. */
    struct targets recorded = request->wanted;
    request->wanted = (struct targets){0};
    VEC_EACH (struct target, target, &request->targets) {
        bool wanted = request->chosen;
        VEC_EACH (const struct target, other, &recorded)
            wanted |= other == target;
        if (wanted)
            vec_push(&request->wanted, target);
        trace("target: %s, from %s", target_label(target), target->origin);
    }
    stop_on_error(request);
    if (inputs)
        kernels_fit_finished(request, inputs);
    if (inputs && request->settings->of[SET_CHECK].on)
        kernels_check(request, inputs);
    stop_on_error(request);
    return inputs;
}

static _Noreturn void build_sycl(struct request *request, const char *driver,
                                 const struct link_inputs *inputs)
{
    /* A script in front of the compiler may be what makes its tools and toolkits available. */
    struct strs undo = wrapper_enter(request->compiler->wrapped);
    inputs = resolve_targets(request, inputs);
    env_change(&undo);
    bool mixed = request->command->plain_sources;
    compile_plain_sources(request);
    bool only_shown =
        request->settings->of[SET_DRY_RUN].on || command_has(request->command, "-###");
    if (!only_shown)
        spool_stdin(request);
    launcher_check_parent(request);
    struct strs argv = joined(joined(STRS(driver), supervise_options(request)), emit_sycl(request));
    argv = launcher_argv(request, argv);
    emit_hide_originals(request);
    if (only_shown)
        pass_on(request, argv, NULL, mixed);
    stop_on_error(request);
    announce(request, &argv);
    if (command_last(request->command, ARG_HOST_COMPILER))
        handover_set(HANDOVER_HOST_ONLY, request->compiler->cxx);
    supervise(request, inputs, argv);
}

/* Projects bundle libraries in an old C++. Under -fsycl their <cmath> brings in a SYCL header,
 * which refuses that standard. A source that itself includes SYCL is left to get that error. */
static bool is_old_host_code(const struct request *request)
{
    const struct command *command = request->command;
    if (!command->cxx_sources || !language_predates_sycl(command) ||
        command_with(command, OPT_NEEDS_SYCL))
        return false;
    struct buf headers = {0};
    struct strs argv = joined(STRS(request->compiler->cxx, "-fsycl"), emit_plain(request));
    struct process process = {.argv =
                                  joined(argv, STRS("-M", "-MG", "-MF", "-", "-o", "/dev/null"))};
    process_capture(&process, &headers, SIZE_MAX);
    return strstr(buf_string(&headers), "/sycl/detail/") &&
           !strstr(buf_string(&headers), "/sycl.hpp");
}

static bool wants_sycl(const struct request *request, const struct link_inputs *inputs, bool cxx)
{
    const struct command *command = request->command;
    enum choice asked = command_switch(command, ARG_SYCL);
    if ((!inputs && !command->cxx_sources && command->plain_sources) ||
        handover_get(HANDOVER_HOST_ONLY))
        return false;
    if (asked != UNSAID)
        return asked == CHOSEN_ON;
    if (command->mode == MODE_DEVICE_LINK)
        return true;
    /* After -fsycl-link the device link is done, and a second one would repeat every kernel. */
    if (inputs && inputs->has_linked_code && !command->cxx_sources)
        return false;
    bool always = str_equal(request->settings->of[SET_SYCL].text, "always");
    /* libsycl is shared only, so a static link cannot be meant to take in device code. */
    return (inputs && (inputs->has_device_code || inputs->needs_sycl) &&
            !command_with(command, OPT_STATIC)) ||
           (always && (command->cxx_sources || (inputs && cxx)) && !is_old_host_code(request));
}

static _Noreturn void build_plain(struct request *request, const char *driver,
                                  const struct link_inputs *inputs, bool cxx)
{
    struct command *command = request->command;
    bool only_plain = command->plain_sources && !command->cxx_sources;
    bool needs_cxx =
        command->cxx_sources || (inputs ? cxx || inputs->needs_cxx : cxx && !only_plain);
    bool mixed = needs_cxx && command->plain_sources;
    /* Flags are often shared with the SYCL files of a project, and here they would be errors. */
    if (!command->cxx_sources && !command_has(command, "-fno-sycl"))
        language_drop_sycl(command);
    if (inputs && inputs->has_linked_code && !command_has(command, "-fno-sycl"))
        vec_push(&request->added, "-lsycl");
    if (mixed)
        compile_plain_sources(request);
    struct strs argv = joined(needs_cxx ? STRS(driver) : request->compiler->c, emit_plain(request));
    emit_hide_originals(request);
    pass_on(request, launcher_argv(request, argv), inputs, mixed);
}

static void load_settings(struct request *request, const struct command *command)
{
    struct strs flags = {0};
    VEC_EACH (const struct arg, arg, &command->args)
        if (arg->kind == ARG_SETTING)
            vec_push(&flags, arg->word);
    struct strs sources = command_sources(command);
    request->settings = settings_load(&flags, strs_at(&sources, 0), request->diags);
    trace_enable(request->settings->of[SET_VERBOSE].on);
    stop_on_error(request);
}

void compiler_main(struct strs args, bool cxx)
{
    struct diags diags = {0};
    struct request request = {.diags = &diags};
    if (handover_get(HANDOVER_CALL_BACK) && args.count)
        supervise_resolved(args);
    /* Our own flags may stand before the compiler that we launch. */
    size_t first = 0;
    while (first < args.count && str_after(args.items[first], SETTING_FLAG_PREFIX))
        first++;
    const char *launched =
        first < args.count && compiler_is_launched(args.items[first]) ? args.items[first] : NULL;
    if (launched) {
        cxx = compiler_name_is_cxx(path_base(launched));
        args = joined((struct strs){args.items, first, 0}, strs_from(&args, first + 1));
    }
    args = response_expand(args, &diags);
    load_settings(&request, command_parse(args));

    const struct compiler *compiler;
    if (launched && !is_self(launched) && !str_after(path_base(launched), "sycl-c"))
        compiler = compiler_named(launched, "the first argument", request.settings, &diags);
    else if (handover_get(HANDOVER_HOST_ONLY))
        compiler = compiler_named(handover_get(HANDOVER_HOST_ONLY), "the outer call",
                                  request.settings, &diags);
    else
        compiler = compiler_find(request.settings, &diags);
    stop_on_error(&request);
    trace("compiler: %s (%s), from %s", compiler->path,
          compiler->banner ? compiler->banner : "no banner", compiler->origin);
    request.compiler = compiler;
    struct command *command = request.command = request_parse(args, compiler, &diags);
    if (command->mode != MODE_PROBE && !command_has(command, "-###"))
        journal_open(request.settings, command_output(command));
    if (compiler->foreign && command_has(command, "-fsycl"))
        compiler_report_foreign(compiler, &diags);
    if (compiler->foreign)
        pass_on(&request, joined(STRS(compiler->path), emit_plain(&request)),
                command_links(command) ? inputs_scan(command) : NULL, false);
    if (command->mode == MODE_PROBE)
        answer_probe(&request, cxx ? STRS(compiler->cxx) : compiler->c);

    if (cxx)
        language_as_cxx_driver(command);
    translate_options(&request);
    const struct link_inputs *inputs = command_links(command) ? inputs_scan(command) : NULL;
    const char *driver = launched && !inputs ? compiler->path : compiler->cxx;
    if (wants_sycl(&request, inputs, cxx))
        build_sycl(&request, driver, inputs);
    build_plain(&request, driver, inputs, cxx);
}

void compiler_exec_helper(const char *name, struct strs args)
{
    struct diags diags = {0};
    struct request request = {.diags = &diags};
    load_settings(&request, NEW(struct command));
    const struct compiler *compiler = compiler_find(request.settings, &diags);
    stop_on_error(&request);
    struct strs folders = STRS(compiler->driver_dir);
    const char *path = search_program(&folders, name);
    pass_on(&request, joined(STRS(path ? path : name), args), NULL, false);
}
