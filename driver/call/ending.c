/* Ends a graph as the driver ends its plan: the same output, last lines, files and status. */
#include "base/fs.h"
#include "base/process.h"
#include "base/reason.h"
#include "call/call.h"
#include "call/graph.h"
#include "config/settings.h"
#include "config/tool.h"
#include "parse/command.h"
#include "pass/repeats.h"
#include "plan/step.h"
#include "run/scheduler.h"
#include "run/spool.h"
#include "run/standins.h"

#include <string.h>
#include <sysexits.h>
#include <unistd.h>

enum { CANNOT_EXECUTE = 126, NOT_FOUND = 127, SIGNAL_BASE = 128 };
/* What llvm-foreach exits with when its tool dies by a signal. */
enum { FOREACH_SIGNALLED = 254 };

/* The jobs whose output and failure are those of the loop JOB; none for any other step. */
static const struct jobs *images_of(const struct job *job)
{
    static const struct jobs none;
    return job->step->kind == STEP_LOOP ? &job->parts : &none;
}

static int status_of(const struct job *job)
{
    int status = job->entry.outcome.status;
    VEC_EACH (const struct job, image, images_of(job))
        if (!outcome_ok(image->entry.outcome))
            status = image->entry.outcome.signal ? FOREACH_SIGNALLED : image->entry.outcome.status;
    return status;
}

static bool never_started(const struct job *job)
{
    return job->entry.outcome.status == CANNOT_EXECUTE || job->entry.outcome.status == NOT_FOUND;
}

/* Whether we know all that the driver would say and do about this failure. */
static bool understood(const struct job *job, const struct call *call)
{
    const struct command *command = call->command;
    int status = status_of(job);
    bool unnoticed = job->entry.has_broken_image;
    VEC_EACH (const struct job, image, images_of(job))
        unnoticed |= image->entry.has_broken_image;
    if (unnoticed)
        return true;
    /* Which of several files survive is the driver's choice. */
    if (command_find(command, STRS("-save-temps*", "--save-temps*")))
        return false;
    if (!command_links(command) && command->cxx_sources + command->plain_sources > 1)
        return false;
    if (job->entry.outcome.signal || never_started(job) || status == EX_IOERR)
        return false;
    VEC_EACH (const struct job, image, images_of(job))
        if (never_started(image))
            return false;
    if (job->step->tool->kind == TOOL_FRONT_END)
        return status == 1 && str_equal(strs_at(&job->step->argv, job->step->tool_at + 1), "-cc1");
    bool reported_as_crash = (status == EX_SOFTWARE || status > SIGNAL_BASE) &&
                             !command_has(command, "-fno-crash-diagnostics") &&
                             !(call->standins && call->standins->ends_crash_reports);
    return job->step->tool->step && !reported_as_crash;
}

static void say(struct call *call, const char *text)
{
    call_show(call, 2, text, strlen(text));
}

/* As the driver does under -v. */
static void show_command(const struct step *step, struct call *call)
{
    struct buf line = {0};
    STR_EACH (word, &step->argv) {
        const char *quote = !word_at || strpbrk(word, " \"\\$") ? "\"" : "";
        buf_format(&line, " %s", quote);
        for (const char *at = word; *at; at++)
            buf_format(&line, "%s%c", strchr("\"\\$", *at) ? "\\" : "", *at);
        buf_text(&line, quote);
    }
    say(call, str_format("%s\n", line.data));
}

static void replay(const struct job *job, struct call *call, struct map *warnings_by_source)
{
    struct buf out = {0}, err = {0};
    const char *source =
        job->step->passes && call->settings->of[SET_SHARE_PASSES].on ? job->step->source : NULL;
    if (source && spool_split(&job->output, &out, &err) && !out.size &&
        strlen(buf_string(&err)) == err.size) {
        if (!map_get(warnings_by_source, source))
            map_put(warnings_by_source, source, NEW(struct map));
        say(call, repeats_remove(buf_string(&err), map_get(warnings_by_source, source)));
        return;
    }
    spool_replay(&job->output, call_show, call);
    VEC_EACH (const struct job, image, images_of(job)) {
        struct outcome outcome = image->entry.outcome;
        spool_replay(&image->output, call_show, call);
        if (!outcome_ok(outcome))
            say(call,
                str_format("llvm-foreach: %s\n", outcome.signal ? strsignal(outcome.signal) : ""));
    }
}

bool stderr_is_screen(void)
{
    return isatty(2) && env_get("TERM") && !str_equal(env_get("TERM"), "dumb");
}

static bool driver_uses_colour(const struct command *command)
{
    struct strs on = STRS("-fcolor-diagnostics", "-fdiagnostics-color",
                          "-fdiagnostics-color=always"),
                both = strs_from(&on, 0);
    strs_append(&both, STRS("-fno-color-diagnostics", "-fno-diagnostics-color",
                            "-fdiagnostics-color=never"));
    const struct arg *choice = command_find(command, both);
    if (choice)
        return strs_match(on, choice->word);
    return stderr_is_screen() && !env_get("NO_COLOR");
}

static void name_failed_step(const struct job *job, struct call *call)
{
    const char *words = str_format("%s command failed with exit code %d (use -v to see invocation)",
                                   job->step->tool->step, status_of(job));
    const char *form = driver_uses_colour(call->command)
                           ? "%s: \033[0;1;31merror: \033[0m\033[1m%s\033[0m\n"
                           : "%s: error: %s\n";
    say(call, str_format(form, path_base(call->argv.items[0]), words));
}

struct refusal graph_end(struct graph *graph, struct outcome *outcome)
{
    struct call *call = graph->call;
    const struct job *failed =
        graph->first_failed < graph->jobs.count ? graph->jobs.items[graph->first_failed] : NULL;
    if (failed && !understood(failed, call))
        return REFUSAL(GRAPH_FAILURE, failed->step->tool->name);
    /* As the driver does, we remove the result that the failure leaves out of date. */
    VEC_EACH (const struct step, step, &graph->plan->steps) {
        const struct place *output =
            step_output_of(step, STRS("-o", "-o=", "-output=", "-outputs="));
        if (failed && output && !output->file->temporary && fs_is_file(output->file->path))
            unlink(output->file->path);
    }
    struct map warnings_by_source = {0};
    say(call, buf_string(&graph->plan->messages));
    VEC_EACH (const struct job, job, &graph->jobs) {
        if (job_at > graph->first_failed)
            break;
        if (graph->plan->verbose)
            show_command(job->step, call);
        replay(job, call, &warnings_by_source);
    }
    if (failed && failed->step->tool->step)
        name_failed_step(failed, call);
    call->failed_step = failed ? failed->step : NULL;
    *outcome = (struct outcome){.status = failed ? status_of(failed) : 0};
    return (struct refusal){0};
}
