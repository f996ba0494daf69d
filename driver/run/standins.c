#include "run/standins.h"

#include "base/cleanup.h"
#include "config/handover.h"
#include "config/layout.h"
#include "preload/redirect.h"

#include <stdlib.h>

struct strs standins_options(const struct standins *standins)
{
    return standins ? STRS(str_format("-B%s", standin_dir()),
                           standins->ends_crash_reports ? "-fno-crash-diagnostics" : NULL)
                    : (struct strs){0};
}

static struct strs redirection(void)
{
    const char *preload = preload_entry("redirect.so"), *own = getenv("LD_PRELOAD"),
               *path = env_get("PATH") ? env_get("PATH") : "/usr/bin:/bin";
    /* The linker wrapper seeks some tools on PATH, where they may not be. */
    struct strs env = STRS(str_format("PATH=%s:%s", standin_dir(), path));
    if (preload && temp_dir())
        strs_append(&env,
                    STRS(preload, str_format(REDIRECT_PROGRAM "=%s", self_path()),
                         handover_entry(HANDOVER_TEMPORARY, temp_dir()),
                         own ? str_format(REDIRECT_OWN_PRELOAD "=%s", own) : REDIRECT_OWN_PRELOAD));
    return env;
}

struct strs standins_env(const struct standins *standins, const struct settings *settings,
                         const char *failures)
{
    struct strs env = handover_settings(settings);
    STR_EACH (name, &standins->tools.keys)
        vec_push(&env, handover_tool(name, standins->tools.values.items[name_at]));
    if (failures)
        vec_push(&env, handover_entry(HANDOVER_FAILURES, failures));
    if (standins->is_new_driver)
        strs_append(&env, redirection());
    return env;
}
