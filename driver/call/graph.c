#include "call/graph.h"

#include "base/cleanup.h"
#include "base/fs.h"
#include "base/words.h"
#include "call/database.h"
#include "call/kernel_places.h"
#include "config/layout.h"
#include "pass/depfile.h"
#include "run/prefix.h"
#include "run/runners.h"
#include "run/self_test.h"
#include "run/verify.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

static const double PROGRESS_AFTER_SECONDS = 2, PROGRESS_EVERY_SECONDS = 0.25;

/* Options whose effect is the driver's own doing, or that leave files under names it chooses. */
static const struct strs declined_options =
    LIST("-save-offload-code*", "-fsycl-dump-device-code*", "-fproc-stat-report*", "-ccc-*",
         "-gen-reproducer", "-gen-reproducer=always", "-gen-reproducer=error",
         "-working-directory*", "-fdriver-only", "-fintelfpga", "-time", "-fsycl-footer-path=*",
         "-fmodules", "-fcxx-modules", "-fmodule-output*");
/* The same, but only in a command that links. */
static const struct strs compile_only_options =
    LIST("-v", "--verbose", "-save-temps*", "--save-temps*", "-qopt-report*", "-ftime-report*",
         "-serialize-diagnostics*", "--serialize-diagnostics*");
static const struct strs declined_variables =
    LIST("CC_PRINT_*", "CC_LOG_DIAGNOSTICS", "CCC_OVERRIDE_OPTIONS");

/* Why only the driver can run COMMAND, whatever its plan is. */
static struct refusal command_refusal(const struct command *command)
{
    const struct arg *option = command_find(command, declined_options);
    if (!option && command_links(command))
        option = command_find(command, compile_only_options);
    struct strs variables = env_matching(declined_variables);
    if (!command_builds(command))
        return REFUSAL(GRAPH_NOTHING_BUILT, NULL);
    if (option)
        return REFUSAL(GRAPH_OPTION, option->word);
    if (variables.count)
        return REFUSAL(GRAPH_VARIABLE, str_until(variables.items[0], "="));
    VEC_EACH (const struct arg, arg, &command->args) {
        const char *path = arg->kind == ARG_INPUT || arg->kind == ARG_OUTPUT ? arg->value : "";
        if (strstr(arg->word, "-###") || (arg->next && strstr(arg->next, "-###")))
            return REFUSAL(GRAPH_PLAN_OPTION, NULL);
        if (str_equal(path, "-") || (arg->kind == ARG_INPUT && !fs_is_file(path)))
            return REFUSAL(GRAPH_SPECIAL_FILE, path);
        /* Temp files are named after these, and the plan separates them with commas. */
        if (strchr(path_base(path), ','))
            return REFUSAL(GRAPH_COMMA, path);
    }
    return (struct refusal){0};
}

static void show_progress(struct scheduler *scheduler)
{
    struct graph *graph = scheduler->owner;
    double now = clock_seconds();
    if (now - graph->started < PROGRESS_AFTER_SECONDS ||
        now - graph->progress_shown < PROGRESS_EVERY_SECONDS || tcgetpgrp(2) != getpgrp())
        return;
    graph->progress_shown = now;
    fprintf(stderr, "sycl-cc: linking: %zu of %zu steps done, %zu running, %.0f s\033[K\r",
            scheduler->done, scheduler->added, scheduler->with_slot + scheduler->without_slot,
            now - graph->started);
}

static bool unite_depfile(const struct depfile_parts *depfile, const struct call *call)
{
    /* Our own files come and go, and no build should depend on them. */
    struct depfile_sources sources = {.hidden = STRS(path_join(temp_dir(), ""), data_path("")),
                                      .files = call->dependencies,
                                      .has_phony_rules = depfile->has_phony_rules};
    /* The last pass's is the one that the driver would have left, so it goes first. */
    for (size_t at = depfile->parts.count; at--;)
        if (!sources.parts.count || call->settings->of[SET_DEPFILE].on)
            vec_push(&sources.parts, depfile->parts.items[at]);
    return depfile_unite(depfile->path, &sources);
}

/* Stops the steps from FIRST on. Those before it still finish. */
static void stop_from(struct graph *graph, size_t first)
{
    for (size_t at = first; at < graph->jobs.count && at <= graph->first_failed; at++)
        job_cancel(graph->jobs.items[at]);
}

static void on_done(struct job *job)
{
    struct graph *graph = job->scheduler->owner;
    struct depfile_parts *depfile = job->step->depfile;
    size_t index = (job->whole ? job->whole : job)->step->index;
    if (!outcome_ok(job->entry.outcome) && index < graph->first_failed) {
        stop_from(graph, index + 1);
        graph->first_failed = index;
    }
    if (outcome_ok(job->entry.outcome) && !graph->starts_over && prefix_lacks_text(job->step)) {
        trace("names: %s uses its unique prefix, so its passes start over", job->step->source);
        graph->starts_over = true;
        stop_from(graph, 0);
    }
    if (outcome_ok(job->entry.outcome) && job->step->passes &&
        job->step == job->step->passes->host && job->step->passes->device.count)
        kernel_places_note(graph->call, job->step);
    /* The depfile is written here, before the object, so that no kill can leave a new object with
     * an old list of headers. */
    if (outcome_ok(job->entry.outcome) && depfile && --depfile->unfinished == 0 &&
        !unite_depfile(depfile, graph->call))
        job->scheduler->unwritable = depfile->path;
    if (job->scheduler->unwritable && !graph->plan->refusal.reason) {
        plan_refuse(graph->plan, GRAPH_CANNOT_WRITE, job->scheduler->unwritable);
        stop_from(graph, 0);
    }
}

/* The driver writes a linker script itself, which -### does not leave. This command makes it leave
 * one in the working folder, and run nothing. */
static bool fetch_script(const struct call *call, const char *path)
{
    struct step *driver = step_aside(STRS(call->argv.items[0], "-fsycl", "-flink-huge-device-code",
                                          "-fdriver-only", "-save-temps", "-x", "c++", "/dev/null"),
                                     ROLE_HELPER);
    const char *folder = driver->working_folder = temp_path("script");
    if (!folder || !fs_make_dirs(folder, 0700) ||
        !outcome_ok(run_alone(driver, call->settings)->entry.outcome))
        return false;
    struct strs scripts = fs_glob(folder, "*.ld");
    const char *text = scripts.count == 1 ? fs_text(scripts.items[0]) : NULL;
    return text && *text && create_temp_file(path) && fs_write(path, text, strlen(text));
}

static bool create_temp_files(const struct step *step)
{
    bool made = true;
    VEC_EACH (const struct place, input, &step->inputs)
        made &= !input->file->starts_empty || create_temp_file(input->file->path);
    VEC_EACH (const struct place, output, &step->outputs)
        made &= !(output->file->temporary || output->file->starts_empty) ||
                create_temp_file(output->file->path);
    return made;
}

static void add_jobs(struct graph *graph)
{
    VEC_EACH (struct step, step, &graph->plan->steps) {
        if (!create_temp_files(step))
            plan_refuse(graph->plan, GRAPH_CANNOT_WRITE, "in the temp folder");
        VEC_EACH (const struct place, input, &step->inputs)
            if (input->file->from_driver && !fetch_script(graph->call, input->file->path))
                plan_refuse(graph->plan, GRAPH_UNWRITTEN_FILE, path_base(input->file->path));
        struct job *job = scheduler_add(&graph->scheduler, step, NULL);
        job->on_done = on_done;
        vec_push(&graph->jobs, job);
    }
    graph->first_failed = graph->jobs.count;
}

static void run(struct graph *graph, bool all_use_prefix)
{
    struct call *call = graph->call;
    graph->scheduler = (struct scheduler){
        .settings = call->settings,
        .runners = all_runners,
        .failures = &call->failures,
        .standins = call->standins,
        .tick = command_links(call->command) && stderr_is_screen() ? show_progress : NULL,
        .owner = graph};
    call->places = (struct table){0};
    plan_prepare(graph->plan);
    if (!graph->plan->refusal.reason)
        add_jobs(graph);
    if (!graph->plan->refusal.reason)
        database_write(call, graph->plan);
    if (graph->plan->refusal.reason)
        return;
    prefix_want_text(graph->plan, all_use_prefix);
    trace("graph: running the plan's %zu jobs", graph->jobs.count);
    VEC_EACH (const struct step, step, &graph->plan->steps)
        if (trace_enabled())
            trace("graph: job %zu: %s", step->index + 1, words_shell(&step->argv));
    scheduler_run(&graph->scheduler);
    VEC_EACH (const struct job, job, &graph->jobs)
        if (job->step->passes && job->step->passes->host)
            verify_skipped_messages(job, graph->jobs.items[job->step->passes->host->index]);
    if (graph->progress_shown > 0)
        fputs("\033[K", stderr);
}

/* Tests a compiler for whose sake a slow pass was neither shared nor skipped. */
static void test_compiler(const struct graph *graph)
{
    const struct call *call = graph->call;
    VEC_EACH (const struct job, job, &graph->jobs) {
        if (job->entry.declined[SPEEDUP_SHARE].reason == SHARE_UNTESTED &&
            self_test_is_welcome(job->step, command_output(call->command),
                                 job->entry.outcome.cpu_seconds)) {
            self_test_run(call->argv.items[0], job->step->argv.items[0], false, call->settings);
            return;
        }
    }
}

struct refusal graph_script_refusal(const struct call *call)
{
    const struct wrapped_call *script = call->script.call;
    /* A script that hands its arguments to nobody is the driver itself. */
    if (!script)
        return REFUSAL(call->script.handed_on ? GRAPH_SCRIPT : NO_REASON, "hides the real one");
    if (!script->by_exec)
        return REFUSAL(GRAPH_SCRIPT, "does not end in an exec of the real one");
    if (!script->in_place)
        return REFUSAL(GRAPH_SCRIPT, "changes the folder, the umask or a stream");
    STR_EACH (change, &script->changes) {
        const char *name = str_until(change, "=");
        if (str_equal(name, "TMPDIR") || strs_match(declined_variables, name))
            return REFUSAL(GRAPH_SCRIPT, str_format("sets %s", name));
    }
    return (struct refusal){0};
}

static struct refusal run_to_end(struct call *call, struct outcome *outcome)
{
    struct graph graph = {.call = call, .started = clock_seconds(), .plan = call_plan(call)};
    if (graph_script_refusal(call).reason)
        return graph_script_refusal(call);
    struct strs undo = wrapper_enter(call->script.call);
    run(&graph, false);
    if (graph.starts_over && !graph.plan->refusal.reason) {
        graph = (struct graph){.call = call, .started = graph.started, .plan = call_plan(call)};
        run(&graph, true);
    }
    env_change(&undo);
    struct refusal why =
        graph.plan->refusal.reason ? graph.plan->refusal : graph_end(&graph, outcome);
    if (!why.reason && outcome_ok(*outcome))
        test_compiler(&graph);
    return why;
}

struct refusal graph_run(struct call *call, struct outcome *outcome)
{
    struct refusal why = command_refusal(call->command);
    if (!why.reason && !(why = run_to_end(call, outcome)).reason)
        return why;
    trace("graph: not used: %s", refusal_text(why));
    return why;
}
