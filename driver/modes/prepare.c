#include "modes/prepare.h"

#include "base/fs.h"
#include "config/layout.h"
#include "preflight/check.h"

static bool uses_standins(const struct request *request)
{
    const struct setting *of = request->settings->of;
    if (!of[SET_CHECK].on && !of[SET_REPAIR].on && !of[SET_CACHE].on)
        return false;
    /* The new driver takes its targets from the objects, so any tool may run. */
    bool has_tools = command_uses_new_driver(request->command);
    VEC_EACH (const struct target, target, &request->targets)
        has_tools |= target->family && target->family->tools.count;
    return has_tools && command_runs_backend(request->command) &&
           !command_has(request->command, "-###") && fs_is_dir(standin_dir()) &&
           !fs_world_writable(standin_dir());
}

static struct table locate_tools(const struct request *request)
{
    struct table tools = {0};
    struct strs undo = wrapper_enter(request->compiler->wrapped);
    VEC_EACH (const struct family, family, families()) {
        const struct target *user =
            command_uses_new_driver(request->command) ? target_new(family, NULL) : NULL;
        VEC_EACH (const struct target, target, &request->targets)
            user = target->family == family ? target : user;
        VEC_EACH (const struct tool, tool, &family->tools) {
            vec_push(&tools.keys, tool->name);
            vec_push(&tools.values, user ? locate_tool(request, user, tool->name, NULL) : NULL);
        }
    }
    env_change(&undo);
    return tools;
}

static const struct standins *standins_of(const struct request *request)
{
    struct standins *standins = NEW(struct standins);
    *standins =
        (struct standins){.tools = locate_tools(request),
                          .is_new_driver = command_uses_new_driver(request->command),
                          .ends_crash_reports = !command_with(request->command, OPT_CRASH_REPORTS)};
    VEC_EACH (const struct target, target, &request->targets)
        if (target->family && target->family->tools.count)
            standins->aot_devices += target->devices.count ? target->devices.count : 1;
    return standins;
}

struct call call_prepare(const struct request *request, struct strs argv)
{
    struct call call = call_of(argv, request->settings);
    call.standins = uses_standins(request) ? standins_of(request) : NULL;
    return call;
}
