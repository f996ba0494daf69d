#include "toolchain/wrapper.h"

#include "base/cleanup.h"
#include "base/fs.h"
#include "base/hash.h"
#include "base/map.h"
#include "config/layout.h"
#include "observer/protocol.h"

#include <unistd.h>

/* A shell keeps these for itself, and the last two are our own. */
static bool is_incidental(const char *name)
{
    return strs_match(
        STRS("_", "PWD", "OLDPWD", "SHLVL", "*[!A-Za-z0-9_]*", "LD_AUDIT", "SYCL_CC_INTERNAL_*"),
        name);
}

static struct strs changes_between(const struct strs *before, const struct strs *after)
{
    struct map old = {0}, names = {0};
    struct strs changes = {0};
    STR_EACH (variable, before)
        map_add(&old, variable);
    STR_EACH (variable, after) {
        map_add(&names, str_until(variable, "="));
        if (!map_get(&old, variable) && !is_incidental(str_until(variable, "=")))
            vec_push(&changes, variable);
    }
    STR_EACH (variable, before) {
        const char *name = str_until(variable, "=");
        if (!map_get(&names, name) && !is_incidental(name))
            vec_push(&changes, name);
    }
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

struct observation wrapper_observe(struct process *process, struct strs names, enum wrapper_run run,
                                   struct buf *output, size_t limit)
{
    const char *folder = temp_path("observed"), *library = observer_path();
    struct process observed = *process;
    /* The loader splits its list at colons. */
    if (folder && mkdir(folder, 0700) == 0 && fs_is_file(library) && !strchr(library, ':')) {
        struct strs auditors = STRS(library, env_get("LD_AUDIT"));
        observed.env = strs_from(&process->env, 0);
        strs_append(&observed.env, STRS(str_format("LD_AUDIT=%s", strs_join(&auditors, ":")),
                                        str_format(OBSERVER_FOLDER "=%s", folder),
                                        str_format(OBSERVER_NAMES "=%s", strs_join(&names, "/")),
                                        str_format(OBSERVER_WORD "=%s",
                                                   process->argv.items[process->argv.count - 1]),
                                        str_format(OBSERVER_PARENT "=%d", getpid()),
                                        run == WRAPPER_STOP ? OBSERVER_STOP "=1" : OBSERVER_STOP));
    }
    process->outcome = process_capture(&observed, output, limit);
    if (!folder || !fs_exists(path_join(folder, START_FILE)))
        return (struct observation){.handed_on = true};
    struct observation seen = {read_report(folder, process),
                               fs_exists(path_join(folder, HANDED_ON_FILE))};
    fs_remove_tree(folder);
    return seen;
}

const char *wrapper_setup(const struct wrapped_call *call)
{
    const char *tool = call->argv.items[0];
    struct strs parts = STRS(call->program, fs_identity(call->program), tool,
                             call->loader.count ? fs_identity(tool) : "");
    strs_append(&parts, call->loader);
    strs_append(&parts, call->changes);
    return hash_strings(&parts);
}

struct strs wrapper_enter(const struct wrapped_call *call)
{
    return env_change(call ? &call->changes : &(struct strs){0});
}

struct strs wrapper_variables(const struct wrapped_call *call, struct strs patterns)
{
    struct strs all = env_with(call ? &call->changes : &(struct strs){0}), matching = {0};
    STR_EACH (variable, &all)
        if (strs_match(patterns, str_until(variable, "=")))
            vec_push(&matching, variable);
    strs_sort(&matching);
    return matching;
}
