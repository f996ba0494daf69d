#include "modes/launcher.h"

#include "base/cleanup.h"
#include "base/digest.h"
#include "base/fs.h"
#include "base/regex.h"
#include "call/call.h"
#include "call/graph.h"
#include "config/layout.h"
#include "modes/call_out.h"
#include "plan/plan.h"
#include "toolchain/search.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

bool launcher_applies(const struct request *request)
{
    return request->settings->of[SET_LAUNCHER].text && request->command->mode == MODE_COMPILE;
}

/* NULL, with an error, if there is no such program. */
static const char *find_launcher(const struct request *request)
{
    const struct setting *launcher = &request->settings->of[SET_LAUNCHER];
    struct strs folders = path_list("PATH");
    const char *path =
        strchr(launcher->text, '/') ? launcher->text : search_program(&folders, launcher->text);
    if (path && fs_is_program(path) && !is_self(path))
        return path;
    diag_error(request->diags, "launcher-missing", "launcher '%s' (%s) was not found",
               launcher->text, launcher->origin);
    return NULL;
}

const char *object_cache_configuration(const struct object_cache *cache, const char *path)
{
    struct process process = {.argv = STRS(path)};
    struct buf answer = {0};
    strs_append(&process.argv, cache->show_config);
    return cache->show_config.count && outcome_ok(process_capture(&process, &answer, SIZE_MAX))
               ? buf_string(&answer)
               : "";
}

/* Of a script in front of the compiler, a cache sees only the file. The plan shows what the script
 * makes of this command. NULL if it does more than a plan can show. */
static const char *behind_script(struct call *call)
{
    const struct plan *plan = call_plan(call);
    if (!plan->steps.count || graph_script_refusal(call).reason)
        return NULL;
    const char *text = str_replace(call->plan_text, call->plan_prefix, "");
    struct strs random = regex_all("(-[0-9a-f]{10}/|-[0-9a-f]{6}\\.)", text, strlen(text));
    STR_EACH (name, &random)
        text = str_replace(text, name, "");
    struct strs parts = STRS(text, call->script.call ? wrapper_setup(call->script.call) : NULL);
    return digest_strings(&parts);
}

/* If the file cannot be written, the cache cannot hash it, and so runs the compile uncached. */
static void salt_keys(const struct object_cache *cache, const char *launcher, const char *salt)
{
    const char *path = temp_path("salt"), *own = env_get(cache->extra_files);
    if (!own && cache->own_extra_files)
        own = regex_first(cache->own_extra_files, object_cache_configuration(cache, launcher));
    if (path && !fs_write(path, salt, strlen(salt)))
        unlink(path);
    struct strs files = STRS(path ? path : "/dev/null/salt", own);
    setenv(cache->extra_files, strs_join(&files, ":"), 1);
}

struct strs launcher_argv(const struct request *request, struct strs argv)
{
    const char *launcher = launcher_applies(request) ? find_launcher(request) : NULL;
    if (!launcher)
        return argv;
    const struct object_cache *cache = object_cache_named(path_base(launcher));
    if (cache && fs_is_script(argv.items[0])) {
        struct call call = call_of(argv, request->settings);
        const char *script = behind_script(&call);
        if (!script || !cache->extra_files)
            return argv;
        salt_keys(cache, launcher, script);
    }
    return joined(STRS(launcher), argv);
}
