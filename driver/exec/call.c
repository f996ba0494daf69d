#include "exec/call.h"

#include "base/cleanup.h"
#include "base/fs.h"
#include "base/regex.h"
#include "config/compilers.h"
#include "config/family.h"
#include "config/handover.h"
#include "config/layout.h"
#include "config/plan_rules.h"
#include "exec/graph.h"
#include "exec/slots.h"
#include <unistd.h>

enum { PLAN_LIMIT = 1 << 30 };

void call_show(void *call, int fd, const char *data, size_t size)
{
    if (!((struct call *)call)->quiet)
        fs_write_fd(fd, data, size);
    transcript_add(&((struct call *)call)->transcript, fd, data, size);
}

bool create_temp_file(const char *path)
{
    return fs_write(path, "", 0) || (fs_make_dirs(path_dir(path), 0700) && fs_write(path, "", 0));
}

/* Journals a run of the compiler's driver. */
static void journal_call(const struct call *call, enum step_kind kind, struct result result)
{
    struct strs sources = command_sources(call->command);
    struct tool driver = {.name = path_base(call->argv.items[0])};
    struct step step = {
        .kind = kind, .tool = &driver, .source = sources.count == 1 ? sources.items[0] : NULL};
    result.step = &step;
    journal_add(&result);
}

/* Under -save-temps and -fsycl-footer-path, planning alone leaves empty files with random names. */
static void remove_leftovers(const struct call *call)
{
    const char *text = call->plan_text ? call->plan_text : "", *own = strs_join(&call->argv, " ");
    struct strs paths = regex_all("[\"=]([^\"=]+-[0-9a-f]{6}\\.\\w+)\"", text, strlen(text));
    struct stat info;
    STR_EACH (path, &paths)
        if (!str_after(path, call->plan_prefix) && !strstr(own, path_base(path)) &&
            lstat(path, &info) == 0 && S_ISREG(info.st_mode) && !info.st_size)
            unlink(path);
}

static void ask_for_plan(struct call *call)
{
    /* A folder of its own, since whatever the plan names in it counts as the driver's temp file. */
    const char *folder = temp_path("plan");
    call->planned = true;
    if (!folder || mkdir(folder, 0700) != 0)
        return;
    call->plan_prefix = str_format("%s/", folder);
    /* The terminal decides whether the driver plans for colours. */
    struct process driver = {.argv = STRS(call->argv.items[call->launched], "-###"),
                             .env = STRS(str_format("TMPDIR=%s", folder)),
                             .like_terminal = true};
    strs_append(&driver.argv, strs_from(&call->argv, call->launched ? 2 : 1));
    struct buf text = {0};
    if (fs_is_script(driver.argv.items[0]))
        call->script =
            wrapper_observe(&driver, compiler_rules()->launched, WRAPPER_RUN_ON, &text, PLAN_LIMIT);
    else
        process_capture(&driver, &text, PLAN_LIMIT);
    if (outcome_ok(driver.outcome) && text.size < PLAN_LIMIT)
        call->plan_text = text.data;
    remove_leftovers(call);
    journal_call(call, STEP_OTHER, (struct result){.id = journal_id(), .outcome = driver.outcome});
}

struct plan *call_plan(struct call *call)
{
    if (!call->planned)
        ask_for_plan(call);
    struct plan *plan = NEW(struct plan);
    *plan = (struct plan){.temp_prefix = call->plan_prefix,
                          .sources = command_sources(call->command),
                          .host_compiler = command_value(call->command, ARG_HOST_COMPILER),
                          .standin_dir = standin_dir(),
                          .folder = path_absolute("."),
                          .arguments = strs_from(&call->argv, call->launched ? 2 : 1),
                          .output = command_value(call->command, ARG_OUTPUT),
                          .has_script = command_find(call->command, plan_rules()->script_options),
                          .verbose = command_find(call->command, STRS("-v", "--verbose")),
                          .whole_depfiles = call->settings->of[SET_DEPFILE].on};
    VEC_EACH (const struct family, family, families())
        VEC_EACH (const struct tool, tool, &family->tools)
            map_put(&plan->real_tools, tool->name, handover_get_tool(tool->name));
    if (call->plan_text)
        plan_read(plan, call->plan_text);
    else
        plan_refuse(plan, call->plan_prefix ? GRAPH_NO_PLAN : GRAPH_CANNOT_WRITE,
                    "in the temp folder");
    return plan;
}

static void on_output(struct process *process, int fd, const char *data, size_t size)
{
    call_show(process->owner, fd, data, size);
}

struct outcome call_run_whole(struct call *call, struct refusal why)
{
    struct result result = {.id = journal_id()};
    /* Only backends put errors on stdout, and the transcript needs those. */
    struct process driver = {
        .argv = call->argv,
        .env = STRS(handover_entry(HANDOVER_SLOT, "1"), handover_entry(HANDOVER_STEP, result.id)),
        .inherit_stdin = true,
        .inherit_stdout = !call->quiet && !command_runs_backend(call->command),
        .like_terminal = true,
        .on_output = on_output,
        .owner = call};
    slots_reserve(1, call->settings);
    result.outcome = process_run(&driver);
    slots_trim(0);
    result_decline(&result, why);
    journal_call(call, STEP_WHOLE_CALL, result);
    return result.outcome;
}

struct outcome call_run_plain(const struct call *call)
{
    struct result result = {.id = journal_id()};
    result.outcome = process_run(&(struct process){.argv = call->argv, .inherit_stdin = true});
    journal_call(call, command_links(call->command) ? STEP_LINK : STEP_HOST_PASS, result);
    return result.outcome;
}

struct outcome call_run(struct call *call)
{
    struct outcome outcome;
    struct refusal why =
        call->settings->of[SET_GRAPH].on ? graph_run(call, &outcome) : REFUSAL(GRAPH_OFF, NULL);
    call->ran_as_graph = !why.reason;
    return why.reason ? call_run_whole(call, why) : outcome;
}
