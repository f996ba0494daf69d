#include "exec/graph.h"

#include "base/cleanup.h"
#include "base/fs.h"
#include "base/words.h"
#include "config/layout.h"
#include "config/plan_rules.h"
#include "exec/database.h"
#include "exec/depfile.h"
#include "exec/prefix.h"
#include "exec/self_test.h"
#include "exec/verify.h"

#include <stdio.h>
#include <unistd.h>

static const double PROGRESS_AFTER_SECONDS = 2, PROGRESS_EVERY_SECONDS = 0.25;

/* Why only the driver can run COMMAND, whatever its plan is. */
static struct refusal command_refusal(const struct command *command)
{
    const struct arg *option = command_find(command, plan_rules()->declined_options);
    if (!option && command_links(command))
        option = command_find(command, plan_rules()->compile_only_options);
    struct strs variables = env_matching(plan_rules()->declined_variables);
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

static void show_progress(struct pool *pool)
{
    struct graph *graph = pool->owner;
    double now = clock_seconds();
    if (now - graph->started < PROGRESS_AFTER_SECONDS ||
        now - graph->progress_shown < PROGRESS_EVERY_SECONDS || tcgetpgrp(2) != getpgrp())
        return;
    graph->progress_shown = now;
    fprintf(stderr, "sycl-cc: linking: %zu of %zu steps done, %zu running, %.0f s\033[K\r",
            pool->over, pool->added, pool->running, now - graph->started);
}

static bool unite_depfile(const struct depfile_parts *depfile, const struct settings *settings)
{
    /* Our own files come and go, and no build should depend on them. */

    struct strs parts = {0}, hidden = STRS(path_join(temp_dir(), ""), data_path(""));
    /* The last pass's is the one that the driver would have left, so it goes first. */
    for (size_t at = depfile->parts.count; at--;)
        if (!parts.count || settings->of[SET_DEPFILE].on)
            vec_push(&parts, depfile->parts.items[at]);
    return depfile_unite(depfile->path, &parts, &hidden);
}

/* Stops the steps from FIRST on. Those before it still finish. */
static void stop_from(struct graph *graph, size_t first)
{
    for (size_t at = first; at < graph->jobs.count && at <= graph->first_failed; at++)
        job_cancel(graph->jobs.items[at]);
}

static void on_ended(struct job *job)
{
    struct graph *graph = job->pool->owner;
    struct depfile_parts *depfile = job->step->depfile;
    if (job->is_scan)
        return;
    size_t index = (job->whole ? job->whole : job)->step->index;
    if (!outcome_ok(job->result.outcome) && index < graph->first_failed) {
        stop_from(graph, index + 1);
        graph->first_failed = index;
    }
    if (outcome_ok(job->result.outcome) && !graph->starts_over && prefix_lacks_text(job->step)) {
        trace("names: %s uses its unique prefix, so its passes start over", job->step->source);
        graph->starts_over = true;
        stop_from(graph, 0);
    }
    /* The depfile is written here, before the object, so that no kill can leave a new object with
     * an old list of headers. */
    if (outcome_ok(job->result.outcome) && depfile && --depfile->unfinished == 0 &&
        !unite_depfile(depfile, job->pool->settings))
        job->pool->unwritable = depfile->path;
    if (job->pool->unwritable && !graph->plan->refusal.reason) {
        plan_refuse(graph->plan, GRAPH_CANNOT_WRITE, job->pool->unwritable);
        stop_from(graph, 0);
    }
}

static bool fetch_script(const struct call *call, const char *path)
{
    struct process driver = {.argv = STRS(call->argv.items[0]), .cwd = temp_path("script")};
    strs_append(&driver.argv, plan_rules()->script_query);
    if (!driver.cwd || !fs_make_dirs(driver.cwd, 0700) ||
        !outcome_ok(process_capture(&driver, &(struct buf){0}, 0)))
        return false;
    struct strs scripts = fs_glob(driver.cwd, "*.ld");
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
        struct job *job = pool_add(&graph->pool, step);
        vec_push(&graph->jobs, job);
        VEC_EACH (const struct step, earlier, &step->earlier)
            job_after(job, graph->jobs.items[earlier->index]);
    }
    graph->first_failed = graph->jobs.count;
}

static void run(struct graph *graph, bool all_use_prefix)
{
    struct call *call = graph->call;
    graph->pool = (struct pool){
        .settings = call->settings,
        .failures = call->failures,
        .planned = &graph->jobs,
        .ended = on_ended,
        .tick = command_links(call->command) && stderr_is_screen() ? show_progress : NULL,
        .owner = graph};
    plan_prepare(graph->plan);
    if (!graph->plan->refusal.reason)
        add_jobs(graph);
    if (!graph->plan->refusal.reason)
        database_write(call, graph->plan);
    if (graph->plan->refusal.reason)
        return;
    prefix_add_text(graph->plan, all_use_prefix, call->settings);
    trace("graph: running the plan's %zu jobs", graph->jobs.count);
    VEC_EACH (const struct step, step, &graph->plan->steps)
        if (trace_enabled())
            trace("graph: job %zu: %s", step->index + 1, words_shell(&step->argv));
    pool_run(&graph->pool);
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
        if (job->result.declined[SPEEDUP_SHARE].reason == SHARE_UNTESTED &&
            self_test_is_welcome(job->step, command_output(call->command),
                                 job->result.outcome.cpu_seconds)) {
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
        if (str_equal(name, "TMPDIR") || strs_match(plan_rules()->declined_variables, name))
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
    /* The driver's own run will record the same failures again. */
    if (call->failures)
        fs_remove_tree(call->failures);
    return why;
}
