/* The programs that a backend runs: where the driver finds them, and whether they work. */
#include "preflight/check.h"

#include "base/fs.h"
#include "base/regex.h"
#include "base/template.h"
#include "base/version.h"
#include "toolchain/probe.h"
#include "toolchain/repair.h"
#include "toolchain/sample.h"
#include "toolchain/search.h"

#define HOST_PREFIX "x86_64-unknown-linux-gnu-"

const char *locate_tool(const struct request *request, const struct target *target,
                        const char *name, struct strs *looked_in)
{
    const struct compiler *compiler = request->compiler;
    const char *option = family_tool(name)->folder_option;
    struct strs folders = STRS(option ? command_joined(request->command, option) : NULL),
                path = path_list("PATH");
    struct command both = {0};
    vec_append(&both.args, &request->command->args);
    const struct command *script = command_parse(
        compiler->wrapped ? strs_from(&compiler->wrapped->argv, 1) : (struct strs){0});
    vec_append(&both.args, &script->args);
    VEC_EACH (const struct arg, arg, &both.args) {
        if (arg->kind != ARG_PREFIX)
            continue;
        /* -B takes a folder, or the start of a file name. */
        const char *prefixed = str_format("%s%s", arg->value, name);
        if (!fs_is_dir(arg->value) && search_accepts(prefixed))
            return path_absolute(prefixed);
        vec_push(&folders, arg->value);
    }
    strs_append(&folders, path_list("COMPILER_PATH"));
    if (target->toolkit && target->family->toolkit->beside_program)
        vec_push(&folders, path_join(target->toolkit, "bin"));
    strs_add(&folders, compiler->driver_dir);
    strs_add(&folders, path_join(compiler->root, "bin"));
    if (looked_in) {
        *looked_in = strs_from(&folders, 0);
        vec_push(looked_in, "PATH");
    }
    const char *found = search_program(&folders, name);
    if (!found)
        found = search_program(&path, str_format(HOST_PREFIX "%s", name));
    return found ? found : search_program(&path, name);
}

static const struct probe_failure *known_failure(const struct tool *tool,
                                                 struct probe_result result)
{
    VEC_EACH (const struct probe_failure, failure, &tool->probe->failures) {
        if (!result.passed && (strs_has(&failure->status, str_format("%d", result.status)) ||
                               regex_test(failure->output, result.output, NULL)))
            return failure;
    }
    return NULL;
}

static void report(const struct target *target, const char *path,
                   const struct probe_failure *failure, const char *device, struct diags *diags)
{
    struct map values = {0};
    map_put(&values, "device", device ? device : "?");
    const char *says = template_fill(failure->says, &values);
    struct diag *diag = target_error(diags, target, failure->code, says ? says : failure->says);
    map_put(&diag->values, "tool", path_base(path));
    diag_detail(diag, "tool", "%s", path);
    if (!failure->each_device)
        return;
    struct strs known = target->family->devices.keys;
    const char *nearest = strs_nearest(&known, device);
    map_put(&diag->values, "device", device);
    diag->unknown_device = true;
    if (nearest && !strs_has(&known, device) && target->family->list_option)
        diag_detail(diag, "did you mean", "%s", nearest);
}

static void check_probe(const struct request *request, const struct target *target,
                        const char *path, const struct tool *tool, struct strs devices,
                        struct diags *diags)
{
    struct probe_result result = probe_tool(path, tool, devices, request->settings);
    const struct probe_failure *failure = known_failure(tool, result);
    if (failure && failure->each_device && devices.count != 1) {
        STR_EACH (device, &devices)
            check_probe(request, target, path, tool, STRS(device), diags);
    } else if (failure) {
        report(target, path, failure, strs_at(&devices, 0), diags);
    } else if (result.status == 126 || result.status == 127) {
        struct diag *diag = target_error(diags, target, "tool-cannot-start",
                                         str_format("needs %s, which cannot start", path));
        diag_detail(diag, "it says", "%s", str_until(result.output, "\n"));
        map_put(&diag->values, "tool", path);
    } else if (!result.passed) {
        trace("check: %s gave no clear answer; going on", path);
    }
}

bool pair_needs_repair(const struct request *request, const char *path, const struct tool *tool,
                       const struct repair *repair)
{
    return repair->compilers && version_within(request->compiler->version, repair->compilers) &&
           repair_needed(path, tool, repair, request->settings);
}

/* With repairs off, a mismatch that is sure to strike is reported before the long work. */
static void check_repairs(const struct request *request, const struct target *target,
                          const char *path, const struct tool *tool, struct diags *diags)
{
    VEC_EACH (const struct repair, repair, &tool->repairs) {
        if (!repair->always_strikes || !pair_needs_repair(request, path, tool, repair))
            continue;
        diag_detail(target_error(diags, target, repair->code,
                                 str_format("cannot be linked: %s", repair->says)),
                    "tool", "%s", path);
        return;
    }
}

void check_tools(const struct request *request, const struct target *target, struct diags *diags)
{
    VEC_EACH (const struct tool, tool, &target->family->tools) {
        struct strs looked_in = {0};
        const char *name = tool->name, *path = locate_tool(request, target, name, &looked_in);
        if (!path) {
            struct diag *diag =
                target_error(diags, target, tool->missing ? tool->missing : "tool-cannot-start",
                             str_format("needs %s, which was not found", name));
            diag_detail(diag, "looked in", "%s", strs_join(&looked_in, ", "));
            map_put(&diag->values, "tool", name);
            return;
        }
        if (tool->probe && (target->family->list_option || !target->devices.count))
            check_probe(request, target, path, tool, target->devices, diags);
        else if (tool->probe)
            STR_EACH (device, &target->devices)
                check_probe(request, target, path, tool, STRS(device), diags);
        if (!request->settings->of[SET_REPAIR].on)
            check_repairs(request, target, path, tool, diags);
    }
}

static bool tools_reject(const struct request *request, struct target target, const char *device)
{
    struct diags problems = {0};
    target.devices = STRS(device);

    check_tools(request, &target, &problems);
    return problems.count && diags_failed(&problems)->unknown_device;
}

void check_default_device(struct request *request, struct target *target)
{
    const struct family *family = target->family;
    if (!family->default_device.keys.count || target->devices.count)
        return;
    struct strs args = sample_args(family, target->devices);
    vec_push(&args, "-nogpulib");
    struct sample sample =
        sample_plan(request->compiler, args, request->compiler->root, request->settings);
    struct strs planned = sample_devices(&sample, STEP_DEVICE_PASS);
    const char *usual = strs_at(&planned, 0);
    if (!usual && request->compiler->tried)
        usual = table_by_version(&family->default_device, request->compiler->version);
    if (!usual)
        return;
    target->devices = STRS(usual);
    target->add_devices = false;
    if (!tools_reject(request, *target, usual))
        return;
    struct strs devices = target->family->devices.keys;
    STR_EACH (device, &devices) {
        if (tools_reject(request, *target, device))
            continue;
        const char *fault =
            str_format("this toolkit has dropped %s, the compiler's default", usual);
        const char *code = family->default_dropped;
        if (request->settings->of[SET_REPAIR].on)
            diag_error(request->diags, code, "%s, so we build for %s", fault, device)->severity =
                SEVERITY_NOTE;
        else if (command_runs_backend(request->command))
            diag_error(request->diags, code, "%s", fault);
        else
            return;
        target->devices = STRS(device);
        target->add_devices = true;
        return;
    }
}
