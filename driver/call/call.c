#include "call/call.h"

#include "base/cleanup.h"
#include "base/fs.h"
#include "base/regex.h"
#include "call/graph.h"
#include "call/plain_objects.h"
#include "config/compilers.h"
#include "config/handover.h"
#include "journal/writer.h"
#include "parse/cc1.h"
#include "run/runners.h"
#include "run/scheduler.h"
#include "run/slots.h"
#include "run/spool.h"

#include <inttypes.h>
#include <string.h>
#include <sys/random.h>
#include <sys/stat.h>
#include <unistd.h>

enum { PLAN_LIMIT = 1 << 30 };

struct call call_of(struct strs argv, const struct settings *settings)
{
    return (struct call){
        .argv = argv, .command = command_parse(strs_from(&argv, 1)), .settings = settings};
}

void call_show(void *call, int fd, const char *data, size_t size)
{
    fs_write_fd(fd, data, size);
    transcript_add(&((struct call *)call)->transcript, fd, data, size);
}

bool create_temp_file(const char *path)
{
    return fs_write(path, "", 0) || (fs_make_dirs(path_dir(path), 0700) && fs_write(path, "", 0));
}

/* A run of the compiler's driver. */
static struct step *driver_step(const struct call *call, struct strs argv, enum step_role role)
{
    struct strs sources = command_sources(call->command);
    struct step *step = step_aside(argv, role);
    step->source = sources.count == 1 ? sources.items[0] : NULL;
    return step;
}

static void journal_call(const struct call *call, enum step_kind kind, struct journal_entry entry)
{
    struct step *step = driver_step(call, call->argv, ROLE_BUILD);
    step->kind = kind;
    entry.step = step;
    journal_add(&entry);
}

/* Under -save-temps and -fsycl-footer-path, planning alone leaves empty files with random names. */
static void remove_leftovers(const struct call *call, const char *text)
{
    if (!command_find(call->command,
                      STRS("-save-temps*", "--save-temps*", "-fsycl-footer-path=*")) &&
        !call->command->cxx_sources)
        return;
    const char *own = strs_join(&call->argv, " ");
    struct strs paths = regex_all("[\"=]([^\"=]+-[0-9a-f]{6}\\.\\w+)\"", text, strlen(text));
    struct stat info;
    STR_EACH (path, &paths)
        if (!str_after(path, call->plan_prefix) && !strstr(own, path_base(path)) &&
            lstat(path, &info) == 0 && S_ISREG(info.st_mode) && !info.st_size)
            unlink(path);
}

/* Returns all that -### prints for ARGV, or NULL if it fails. */
static const char *dry_run(struct call *call, const struct strs *argv, const char *folder)
{
    struct strs dry = STRS(argv->items[0], "-###");
    struct buf text = {0};
    struct outcome outcome;
    strs_append(&dry, strs_from(argv, 1));
    if (fs_is_script(argv->items[0])) {
        /* The terminal decides whether the driver plans for colours. */
        struct process driver = {
            .argv = dry, .env = STRS(str_format("TMPDIR=%s", folder)), .like_terminal = true};
        call->script =
            wrapper_observe(&driver, compiler_rules()->launched, WRAPPER_RUN_ON, &text, PLAN_LIMIT);
        outcome = driver.outcome;
        journal_call(call, STEP_OTHER,
                     (struct journal_entry){.id = journal_id(), .outcome = outcome});
    } else {
        /* The driver is slow to start, and for a link it starts a process or two for each object.
         */
        struct step *step = driver_step(call, dry, ROLE_QUERY);
        step->temp_folder = folder;
        const struct job *job = run_alone(step, call->settings);
        spool_read(&job->output, &text, &text);
        outcome = job->entry.outcome;
        outcome.status |= job->output.is_truncated;
    }
    remove_leftovers(call, buf_string(&text));
    return outcome_ok(outcome) && text.size < PLAN_LIMIT ? buf_string(&text) : NULL;
}

/* A plan from the cache must not repeat the random prefix of an earlier compile. */
static const char *with_fresh_prefixes(const char *text, const char *command)
{
    struct strs old = regex_all("\"" PREFIX_OPTION "(?:uid)?([0-9a-f]{16})\"", text, strlen(text));
    struct map renewed = {0};
    uint64_t fresh;
    STR_EACH (digits, &old)
        if (!strstr(command, digits) && map_add(&renewed, digits) &&
            getrandom(&fresh, sizeof fresh, 0) == sizeof fresh)
            text = str_replace(text, digits, str_format("%016" PRIx64, fresh));
    return text;
}

static void ask_for_plan(struct call *call)
{
    /* A folder of its own, since whatever the plan names in it counts as the driver's temp file. */
    const char *folder = temp_path("plan");
    call->planned = true;
    if (!folder || mkdir(folder, 0700) != 0)
        return;
    call->plan_prefix = str_format("%s/", folder);
    struct plain_objects plain = plain_objects_hide(&call->argv, call->command);
    const char *text = dry_run(call, &plain.argv, folder);
    call->plan_text = text ? plain_objects_restore(&plain, text) : NULL;
    if (text && !call->plan_text)
        call->plan_text = dry_run(call, &call->argv, folder);
    if (call->plan_text)
        call->plan_text = with_fresh_prefixes(call->plan_text, strs_join(&call->argv, " "));
}

struct plan *call_plan(struct call *call)
{
    if (!call->planned)
        ask_for_plan(call);
    struct plan *plan = NEW(struct plan);
    *plan = (struct plan){
        .temp_prefix = call->plan_prefix,
        .sources = command_sources(call->command),
        .host_compiler = command_value(call->command, ARG_HOST_COMPILER),
        .folder = call->is_plain ? NULL : path_absolute("."),
        .arguments = strs_from(&call->argv, 1),
        .output = command_value(call->command, ARG_OUTPUT),
        .has_script = command_find(call->command,
                                   STRS("-flink-huge-device-code", "-fsycl-link-huge-device-code")),
        .verbose = command_find(call->command, STRS("-v", "--verbose")),
        .whole_depfiles = call->settings->of[SET_DEPFILE].on};
    if (call->plan_text)
        plan_read(plan, call->plan_text);
    else
        plan_refuse(plan, call->plan_prefix ? GRAPH_NO_PLAN : GRAPH_CANNOT_WRITE,
                    "in the temp folder");
    return plan;
}

struct strs call_whole_argv(const struct call *call)
{
    struct strs argv = STRS(call->argv.items[0]);
    strs_append(&argv, standins_options(call->standins));
    strs_append(&argv, strs_from(&call->argv, 1));
    return argv;
}

static void on_output(struct process *process, int fd, const char *data, size_t size)
{
    call_show(process->owner, fd, data, size);
}

/* Lets the compiler run its own plan. WHY goes to the journal. */
static struct outcome run_whole(struct call *call, struct refusal why)
{
    struct journal_entry entry = {.id = journal_id()};
    const char *failures = call->standins ? temp_path("failures") : NULL;
    /* Only backends put errors on stdout, and the transcript needs those. */
    struct process driver = {
        .argv = call_whole_argv(call),
        .env = STRS(handover_entry(HANDOVER_SLOT, "1"), handover_entry(HANDOVER_STEP, entry.id)),
        .inherit_stdin = true,
        .inherit_stdout = !command_runs_backend(call->command),
        .like_terminal = true,
        .on_output = on_output,
        .owner = call};
    if (call->standins)
        strs_append(&driver.env, standins_env(call->standins, call->settings, failures));
    /* The stand-ins below the linker wrapper must know which files are temporary. */
    if (call->standins && call->standins->is_new_driver && temp_dir())
        vec_push(&driver.env, str_format("TMPDIR=%s", temp_dir()));
    slots_await(call->settings);
    entry.outcome = process_run(&driver);
    slots_trim(0);
    /* The driver has run the steps again, but a tool without a stand-in has left no record. */
    struct failed_steps recorded = {0};
    if (failures)
        failed_steps_load(&recorded, failures);
    call->failures = recorded.count ? recorded : call->failures;
    journal_decline(&entry, why);
    journal_call(call, STEP_WHOLE_CALL, entry);
    return entry.outcome;
}

struct outcome call_run_plain(const struct call *call)
{
    struct journal_entry entry = {.id = journal_id()};
    struct process compiler = {.argv = call->argv, .inherit_stdin = true};
    if (call->settings->of[SET_REMOTE_RUN].text) {
        slots_await(call->settings);
        compiler.env = STRS(handover_entry(HANDOVER_SLOT, "1"));
    }
    entry.outcome = process_run(&compiler);
    slots_trim(0);
    journal_call(call, command_links(call->command) ? STEP_LINK : STEP_HOST_PASS, entry);
    return entry.outcome;
}

struct outcome call_run(struct call *call)
{
    struct outcome outcome;
    struct refusal why =
        call->settings->of[SET_GRAPH].on ? graph_run(call, &outcome) : REFUSAL(GRAPH_OFF, NULL);
    call->ran_as_graph = !why.reason;
    return why.reason ? run_whole(call, why) : outcome;
}
