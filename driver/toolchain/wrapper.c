#include "toolchain/wrapper.h"

#include "base/cleanup.h"
#include "base/digest.h"
#include "base/fs.h"
#include "config/layout.h"
#include "preload/observer.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* A shell keeps these for itself, and the last two are our own. */
static const struct strs incidental_variables =
    LIST("_", "PWD", "OLDPWD", "SHLVL", "*[!A-Za-z0-9_]*", "LD_AUDIT", "SYCL_CC_INTERNAL_*");

static bool has_variable(const struct strs *variables, const char *entry)
{
    size_t length = strcspn(entry, "=") + 1;
    STR_EACH (variable, variables)
        if (strncmp(variable, entry, length) == 0)
            return true;
    return false;
}

static struct strs changes_between(const struct strs *before, const struct strs *after)
{
    struct strs changes = {0};
    STR_EACH (variable, after)
        if (!strs_has(before, variable) && !env_name_matches(incidental_variables, variable))
            vec_push(&changes, variable);
    STR_EACH (variable, before)
        if (!has_variable(after, variable) && !env_name_matches(incidental_variables, variable))
            vec_push(&changes, str_until(variable, "="));
    strs_sort(&changes);
    return changes;
}

static struct strs slice(const struct strs *strs, size_t first, size_t end)
{
    return strs_from(&(struct strs){strs->items, end, 0}, first);
}

static const struct wrapped_call *read_report(const char *folder, const struct process *process)
{
    struct buf bytes = {0};
    struct strs report = {0};
    fs_read(path_join(folder, REPORT_FILE), SIZE_MAX, &bytes);
    for (size_t at = 0; at < bytes.size; at += strlen(bytes.data + at) + 1)
        vec_push(&report, bytes.data + at);
    if (report.count < REPORT_FIRST_WORD || bytes.data[bytes.size - 1])
        return NULL;
    size_t tool_at = REPORT_FIRST_WORD + strtoul(report.items[REPORT_LOADER_WORDS], NULL, 10),
           variables_at = REPORT_FIRST_WORD + strtoul(report.items[REPORT_WORDS], NULL, 10),
           end = variables_at + strtoul(report.items[REPORT_VARIABLES], NULL, 10);
    if (tool_at < REPORT_FIRST_WORD || tool_at >= variables_at || end > report.count)
        return NULL;
    struct strs given = env_with(&process->env), seen = slice(&report, variables_at, end);
    struct wrapped_call *call = NEW(struct wrapped_call);
    *call = (struct wrapped_call){.program = report.items[REPORT_PROGRAM],
                                  .loader = slice(&report, REPORT_FIRST_WORD, tool_at),
                                  .argv = slice(&report, tool_at, variables_at),
                                  .changes = changes_between(&given, &seen),
                                  .by_exec = str_equal(report.items[REPORT_REPLACES_SCRIPT], "1"),
                                  .in_place = str_equal(report.items[REPORT_SURROUNDINGS],
                                                        fs_text(path_join(folder, START_FILE)))};
    return call;
}

struct watch wrapper_watch(struct process *process, struct strs names, enum wrapper_run run)
{
    const char *folder = temp_path("observed"), *library = preload_path("observer.so");
    if (!folder || !library || mkdir(folder, 0700) != 0)
        return (struct watch){NULL};
    struct strs auditors = STRS(library, env_get("LD_AUDIT"));
    process->env = strs_from(&process->env, 0);
    strs_append(&process->env,
                STRS(str_format("LD_AUDIT=%s", strs_join(&auditors, ":")),
                     str_format(OBSERVER_FOLDER "=%s", folder),
                     str_format(OBSERVER_NAMES "=%s", strs_join(&names, "/")),
                     str_format(OBSERVER_WORD "=%s", process->argv.items[process->argv.count - 1]),
                     str_format(OBSERVER_PARENT "=%d", getpid()),
                     run == WRAPPER_STOP ? OBSERVER_STOP "=1" : OBSERVER_STOP));
    return (struct watch){folder};
}

struct observation wrapper_seen(struct watch watch, const struct process *process)
{
    if (!watch.folder || !fs_exists(path_join(watch.folder, START_FILE)))
        return (struct observation){.handed_on = true};
    struct observation seen = {read_report(watch.folder, process),
                               fs_exists(path_join(watch.folder, HANDED_ON_FILE))};
    fs_remove_tree(watch.folder);
    return seen;
}

struct observation wrapper_observe(struct process *process, struct strs names, enum wrapper_run run,
                                   struct buf *output, size_t limit)
{
    struct process observed = *process;
    struct watch watch = wrapper_watch(&observed, names, run);
    process->outcome = process_capture(&observed, output, limit);
    return wrapper_seen(watch, &observed);
}

const char *wrapper_setup(const struct wrapped_call *call)
{
    const char *tool = call->argv.items[0];
    struct strs parts = STRS(call->program, fs_identity(call->program), tool,
                             call->loader.count ? fs_identity(tool) : "");
    strs_append(&parts, call->loader);
    strs_append(&parts, call->changes);
    return digest_strings(&parts);
}

struct strs wrapper_enter(const struct wrapped_call *call)
{
    return env_change(call ? &call->changes : &(struct strs){0});
}

struct strs wrapper_variables(const struct wrapped_call *call, struct strs patterns)
{
    if (!call || !call->changes.count)
        return env_matching(patterns);
    struct strs all = env_with(&call->changes), matching = {0};
    STR_EACH (variable, &all)
        if (env_name_matches(patterns, variable))
            vec_push(&matching, variable);
    strs_sort(&matching);
    return matching;
}
