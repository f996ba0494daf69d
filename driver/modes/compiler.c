#include "modes/compiler.h"

#include "actions/actions.h"
#include "base/cleanup.h"
#include "base/diag.h"
#include "base/fs.h"
#include "base/process.h"
#include "call/call.h"
#include "call/preprocess.h"
#include "config/build_folder.h"
#include "config/handover.h"
#include "config/layout.h"
#include "config/profile.h"
#include "config/self_test_rules.h"
#include "config/settings.h"
#include "config/target.h"
#include "explain/report.h"
#include "journal/writer.h"
#include "modes/apart.h"
#include "modes/call_out.h"
#include "modes/finish.h"
#include "modes/front_cache.h"
#include "modes/launcher.h"
#include "modes/prepare.h"
#include "objects/inputs.h"
#include "parse/command.h"
#include "parse/options.h"
#include "parse/response.h"
#include "pass/depfile.h"
#include "preflight/check.h"
#include "resolve/build_state.h"
#include "resolve/language.h"
#include "resolve/request.h"
#include "resolve/uses_sycl.h"
#include "toolchain/cmake_packages.h"
#include "toolchain/compiler.h"
#include "toolchain/sample.h"
#include "toolchain/search.h"
#include "toolchain/wrapper.h"
#include "verify/kernels.h"
#include "verify/verdict.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

/* What to add to the depfile of a compile without SYCL. */
static struct strs plain_dependencies(const struct request *request)
{
    if (!request->command || !command_depfile(request->command) ||
        command_has(request->command, "-###"))
        return (struct strs){0};
    /* Only C++ gets a profile's flags. */
    bool follows_settings = request->profile && request->settings->of[SET_DEPFILE].on;
    struct strs files = follows_settings ? build_dependencies(request) : (struct strs){0};
    strs_append(&files, STRS(request->cache_guard));
    return files;
}

/* Whether a compile without SYCL runs as a graph, so that its pass can go to a node. */
static bool may_leave(const struct request *request)
{
    return request->settings->of[SET_REMOTE_RUN].text && request->command &&
           request->command->mode == MODE_COMPILE && !request->compiler->foreign &&
           !launcher_applies(request) && !handover_get(HANDOVER_HOST_ONLY) &&
           !command_has(request->command, "-###") &&
           !is_configure_check(command_output(request->command));
}

/* Hands over to ARGV. We stay to journal a build, to complete its depfile, to judge a link of the
 * INPUTS unless those are NULL, and with KEEP_TEMPS to remove files of ours that it reads. */
static _Noreturn void pass_on(const struct request *request, struct strs argv,
                              const struct link_inputs *inputs, bool keep_temps)
{
    stop_on_error(request);
    request_add_facts(request, request->diags);
    report_print(request->diags, request->settings);
    if (!announce(request, &argv))
        cleanup_exit(EXIT_FINE);
    if (request->asked_by_cache)
        front_cache_answer(request, argv, false);
    bool judged =
        inputs && request->settings->of[SET_CHECK].on && !command_has(request->command, "-###");
    struct strs dependencies = plain_dependencies(request);
    const struct setting *of = request->settings->of;
    if (keep_temps || judged || dependencies.count ||
        ((of[SET_JOURNAL].text || of[SET_REMOTE_RUN].text) && request->command &&
         command_builds(request->command))) {
        struct diags late = {0};
        if (may_leave(request))
            compile_or_end(request, argv, &late);
        else
            run_or_end(request, argv);
        if (dependencies.count)
            depfile_add(command_depfile(request->command), &dependencies,
                        command_has(request->command, "-MP"));
        if (judged)
            verdict_on_link(request, inputs, false, false, &late);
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

static bool has_excepted_source(const struct request *request)
{
    struct args sources = command_cxx_args(request->command);
    VEC_EACH (const struct arg, source, &sources)
        if (!request->own_targets && source_is_excepted(request, source->word))
            return true;
    return false;
}

/* In one command the new offload driver hands a list of devices to the backend twice, and fails. */
static bool garbles_device_list(const struct request *request)
{
    bool has_list = false;
    VEC_EACH (const struct target, target, &request->targets)
        has_list |= target->add_devices && target->devices.count > 1 && target->family->list_option;
    return has_list && command_links(request->command) &&
           command_uses_new_driver(request->command) && request->settings->of[SET_REPAIR].on;
}

/* Returns whether the sources were compiled apart, since one command could not serve them. */
static bool fit_sources(struct request *request)
{
    struct args sources = command_cxx_args(request->command);
    bool is_excepted = has_excepted_source(request);
    if (is_excepted && sources.count == 1 && !command_links(request->command)) {
        apply_exceptions(request, sources.items[0]->word);
        stop_on_error(request);
        return false;
    }
    if (!is_excepted && !garbles_device_list(request))
        return false;
    compile_cxx_apart(request, &sources);
    return sources.count;
}

/* Returns the inputs of a link, which now include those of the profile. */
static const struct link_inputs *resolve_targets(struct request *request,
                                                 const struct link_inputs *inputs)
{
    learn_offload_driver(request);
    select_targets(request);
    stop_on_error(request);
    bool has_new_objects = fit_sources(request);
    if (inputs && (request->profile->link_flags.count || has_new_objects))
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
    compile_c_apart(request);
    bool only_shown =
        request->settings->of[SET_DRY_RUN].on || command_has(request->command, "-###");
    if (!only_shown)
        spool_stdin(request);
    struct call call = call_prepare(request, joined(STRS(driver), emit_sycl(request)));
    struct strs shown = call_whole_argv(&call);
    emit_hide_originals(request);
    if (only_shown)
        pass_on(request, shown, NULL, mixed);
    stop_on_error(request);
    announce(request, &shown);
    if (request->asked_by_cache)
        front_cache_answer(request, call.argv, true);
    if (handover_get(HANDOVER_SCANNING) && preprocess_passes(&call, (struct strs){0}))
        cleanup_exit(EXIT_FINE);
    if (command_last(request->command, ARG_HOST_COMPILER))
        handover_set(HANDOVER_HOST_ONLY, request->compiler->cxx);
    run_and_finish(request, inputs, &call);
}

/* Projects bundle libraries in an old C++. Under -fsycl their <cmath> brings in a SYCL header,
 * which refuses that standard. A source that itself includes SYCL is left to get that error. */
static bool is_old_host_code(const struct request *request)
{
    const struct command *command = request->command;
    if (!language_predates_sycl(command))
        return false;
    struct buf headers = {0};
    struct strs argv = joined(STRS(request->compiler->cxx, "-fsycl"), emit_plain(request));
    struct process process = {.argv =
                                  joined(argv, STRS("-M", "-MG", "-MF", "-", "-o", "/dev/null"))};
    process_capture(&process, &headers, SIZE_MAX);
    return strstr(buf_string(&headers), "/sycl/detail/") &&
           !strstr(buf_string(&headers), "/sycl.hpp");
}

/* For a command that does not ask for SYCL. If some of its sources need it all the same, the plain
 * ones among them are compiled apart. */
static bool sources_use_sycl(struct request *request)
{
    struct args plain = {0};
    if (handover_get(HANDOVER_ANALYSIS))
        return !is_old_host_code(request);
    VEC_EACH (struct arg, arg, &request->command->args)
        if (arg->language == LANG_CXX && !source_uses_sycl(request, arg))
            vec_push(&plain, arg);
    if (plain.count == request->command->cxx_sources || is_old_host_code(request))
        return false;
    if (command_builds(request->command) && !command_has(request->command, "-###"))
        compile_cxx_apart(request, &plain);
    fit_to_added_sycl(request);
    return true;
}

/* Sets the request's profile for any C++ command that might have been SYCL. */
static bool wants_sycl(struct request *request, const struct link_inputs *inputs, bool cxx)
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
    /* libsycl is shared only, so a static link cannot be meant to take in device code. */
    bool for_inputs = inputs && (inputs->has_device_code || inputs->needs_sycl) &&
                      !command_with(command, OPT_STATIC);
    if (!str_equal(request->settings->of[SET_SYCL].text, "always") ||
        !(command->cxx_sources || (inputs && cxx)))
        return for_inputs;
    if (language_has_sycl_options(command))
        return true;
    request->profile = profile_resolve(request->settings, request->diags);
    stop_on_error(request);
    if (command->cxx_sources && sources_use_sycl(request))
        return true;
    if (inputs && request->profile->link_flags.count)
        inputs =
            inputs_scan(command_parse(joined(emit_plain(request), request->profile->link_flags)));
    /* Then all sources are plain, and only the link needs SYCL. A library that was linked without
     * an rpath finds libsycl through the program. */
    bool for_link = inputs && !command_with(command, OPT_STATIC) &&
                    (inputs->has_device_code || inputs->needs_sycl || inputs->has_unread_files ||
                     inputs->has_sycl_library);
    struct args sources = command_cxx_args(command);
    if (for_link && !command_has(command, "-###"))
        compile_cxx_apart(request, &sources);
    return for_link;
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
    if (request->profile)
        select_plain_flags(request);
    if (inputs && inputs->has_linked_code && !command_has(command, "-fno-sycl"))
        vec_push(&request->added, "-lsycl");
    if (mixed)
        compile_c_apart(request);
    struct strs argv = joined(needs_cxx ? STRS(driver) : request->compiler->c, emit_plain(request));
    emit_hide_originals(request);
    pass_on(request, launcher_argv(request, argv), inputs, mixed || launcher_applies(request));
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
    request.asked_by_cache = front_cache_asks(command);
    request.cache_guard = front_cache_guard(&request);
    if (command->cxx_sources || command_links(command) ||
        (build_folder() && build_folder()->configuring))
        build_state_update(&request);
    stop_on_error(&request);
    if (build_folder() && build_folder()->identifying && !request.settings->of[SET_DRY_RUN].on)
        cmake_offer_packages(compiler);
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
