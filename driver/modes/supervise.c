#include "modes/supervise.h"

#include "base/cleanup.h"
#include "base/fs.h"
#include "check/check.h"
#include "check/verdict.h"
#include "config/compilers.h"
#include "config/handover.h"
#include "config/layout.h"
#include "exec/call.h"
#include "exec/depfile.h"
#include "exec/inquiry.h"
#include "exec/link_depfile.h"
#include "exec/lost_headers.h"
#include "exec/preprocess.h"
#include "exec/verify.h"
#include "explain/report.h"
#include "modes/launcher.h"
#include "remote/outage.h"
#include "resolve/build_state.h"
#include "resolve/recorded.h"

#include <stdlib.h>
#include <unistd.h>

static bool uses_standins(const struct request *request)
{
    const struct setting *of = request->settings->of;
    if (!of[SET_CHECK].on && !of[SET_REPAIR].on && !of[SET_CACHE].on)
        return false;
    /* The new driver takes its targets from the objects, so any tool may run. */
    bool has_tools = command_uses_new_driver(request->command);
    VEC_EACH (const struct target, target, &request->targets)
        has_tools |= target->family && target->family->tools.count;
    return has_tools && command_runs_backend(request->command) && fs_is_dir(standin_dir()) &&
           !fs_world_writable(standin_dir());
}

struct strs supervise_options(const struct request *request)
{
    if (!uses_standins(request) || command_has(request->command, "-###"))
        return (struct strs){0};
    /* The driver takes most ocloc errors for crashes, and preprocesses every source again. */
    bool own_choice = command_with(request->command, OPT_CRASH_REPORTS);
    return STRS(str_format("-B%s", standin_dir()), own_choice ? NULL : "-fno-crash-diagnostics");
}

static void prepare_standins(const struct request *request)
{
    struct strs undo = wrapper_enter(request->compiler->wrapped);
    VEC_EACH (const struct family, family, families()) {
        const struct target *user =
            command_uses_new_driver(request->command) ? target_new(family, NULL) : NULL;
        VEC_EACH (const struct target, target, &request->targets)
            user = target->family == family ? target : user;
        VEC_EACH (const struct tool, tool, &family->tools)
            handover_set_tool(tool->name,
                              user ? locate_tool(request, user, tool->name, NULL) : NULL);
    }
    env_change(&undo);
    const char *path = env_get("PATH") ? env_get("PATH") : "/usr/bin:/bin";
    if (command_uses_new_driver(request->command))
        setenv("PATH", str_format("%s:%s", standin_dir(), path), 1);
}

/* Otherwise the next run of the build would take them for done. */
static void remove_outputs(const struct command *command)
{
    struct strs paths = command_objects(command);
    strs_append(&paths, STRS(command_output(command)));
    STR_EACH (path, &paths)
        if (fs_is_file(path))
            unlink(path);
}

/* What follows a call that succeeded. */
static void finish(const struct request *request, const struct link_inputs *inputs,
                   struct call *call, struct diags *diags)
{
    /* Build tools cannot see a profile, so they must be told which files it came from. */
    struct strs files = build_dependencies(request), objects = command_objects(request->command);
    depfiles_complete(call, &files, diags);
    struct strs guard = STRS(request->cache_guard);
    if (guard.count)
        depfile_add(command_depfile(request->command), &guard,
                    command_has(request->command, "-MP"));
    link_depfile_mend(call->command);
    recorded_write(request, &objects, diags);
    STR_EACH (object, &objects)
        if (diags_failed(diags) && fs_is_file(object))
            unlink(object);
    if (inputs)
        verdict_on_link(request, inputs, true, diags);
}

void supervise(const struct request *request, const struct link_inputs *inputs, struct strs argv)
{
    const char *output = command_output(request->command);
    bool launched = launcher_applies(request);
    struct call call = {.argv = argv,
                        .command = command_parse(strs_from(&argv, launched ? 2 : 1)),
                        .settings = request->settings,
                        .launched = launched,
                        .failures = uses_standins(request) ? temp_path("failures") : NULL};
    handover_settings(request->settings);
    handover_set(HANDOVER_FAILURES, call.failures);
    handover_set(HANDOVER_OUTPUT, output ? path_absolute(output) : NULL);
    if (uses_standins(request))
        prepare_standins(request);
    if (output)
        cleanup_remove(output, true);
    struct outcome outcome = launched ? launcher_run(request, &call) : call_run(&call);
    struct diags diags = {0};
    verify_report(&diags);
    if (outcome_ok(outcome) && diags_failed(&diags)) {
        remove_outputs(request->command);
        outcome.status = 1;
    } else if (outcome_ok(outcome)) {
        finish(request, inputs, &call, &diags);
        outcome.status = diags_failed(&diags) ? 1 : 0;
    } else {
        struct map values = request_facts(request);
        inquiry_add_facts(&call, &values);
        failure_explain(&argv, &call.transcript, call.failures, &values, request->settings, &diags);
    }
    vec_append(&diags, request->diags);
    outage_report(&diags);
    journal_report(&diags);
    request_add_facts(request, &diags);
    report_print(&diags, request->settings);
    process_end_as(outcome);
}

void supervise_resolved(struct strs argv)
{
    struct call call = {.argv = argv,
                        .command = command_parse(strs_from(&argv, 1)),
                        .settings = settings_load(&(struct strs){0}, NULL, &(struct diags){0})};
    const char *compiled = handover_get(HANDOVER_CALL_BACK);
    handover_set(HANDOVER_CALL_BACK, NULL);
    journal_open(call.settings, handover_get(HANDOVER_OUTPUT));
    if (command_has(call.command, "-E"))
        process_end_as(preprocess_passes(&call) ? (struct outcome){0} : call_run_plain(&call));
    struct outcome outcome = call_run(&call);
    struct diags faults = {0};
    fs_write(compiled, "", 0);
    const char *depfile = command_depfile(call.command);
    if (outcome_ok(outcome))
        depfiles_complete(&call, &(struct strs){0}, &faults);
    if (outcome_ok(outcome) && depfile && !faults.count && call.settings->of[SET_DEPFILE].on) {
        struct strs seal = STRS(depfile_seal());
        depfile_add(depfile, &seal, false);
    }
    process_end_as(outcome);
}
