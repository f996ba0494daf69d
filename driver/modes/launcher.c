#include "modes/launcher.h"

#include "base/cleanup.h"
#include "base/fs.h"
#include "base/hash.h"
#include "base/process.h"
#include "base/regex.h"
#include "config/handover.h"
#include "config/layout.h"
#include "exec/graph.h"
#include "exec/prefix.h"
#include "toolchain/search.h"

#include <stdio.h>
#include <unistd.h>

/* Changes when objects that an earlier release stored must not come back. */
#define OBJECT_SALT "sycl-cc objects 2"

bool launcher_applies(const struct request *request)
{
    return request->settings->of[SET_LAUNCHER].text && request->command->mode == MODE_COMPILE;
}

struct strs launcher_argv(const struct request *request, struct strs argv)
{
    const struct setting *launcher = &request->settings->of[SET_LAUNCHER];
    if (!launcher_applies(request))
        return argv;
    struct strs path = path_list("PATH");
    struct strs launched =
        STRS(strchr(launcher->text, '/') ? launcher->text : search_program(&path, launcher->text));
    if (!launched.count || !fs_is_program(launched.items[0]) || is_self(launched.items[0])) {
        diag_error(request->diags, "launcher-missing", "launcher '%s' (%s) was not found",
                   launcher->text, launcher->origin);
        return argv;
    }
    strs_append(&launched, argv);
    return launched;
}

static const char *configuration_of(const char *launcher, const struct object_cache *cache)
{
    struct process process = {.argv = STRS(launcher)};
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
    if (!fs_is_script(call->argv.items[1]))
        return "";
    const struct plan *plan = call_plan(call);
    if (!plan->steps.count || graph_script_refusal(call).reason)
        return NULL;
    const char *text = str_replace(call->plan_text, call->plan_prefix, "");
    struct strs random =
        regex_all("(uid[0-9a-f]{16}|-[0-9a-f]{10}/|-[0-9a-f]{6}\\.)", text, strlen(text));
    STR_EACH (name, &random)
        text = str_replace(text, name, "");
    struct strs parts = STRS(text, call->script.call ? wrapper_setup(call->script.call) : NULL);
    return hash_strings(&parts);
}

/* If the file cannot be written, the cache cannot hash it, and so runs the compile uncached. */
static void salt_keys(const struct object_cache *cache, const char *configuration, const char *salt)
{
    const char *path = temp_path("salt"), *own = env_get(cache->extra_files);
    if (!own && cache->own_extra_files)
        own = regex_first(cache->own_extra_files, configuration);
    if (path && !fs_write(path, salt, strlen(salt)))
        unlink(path);
    struct strs files = STRS(path ? path : "/dev/null/salt", own);
    setenv(cache->extra_files, strs_join(&files, ":"), 1);
}

static void ask_for_call_back(const struct request *request, const struct object_cache *cache)
{
    /* The cache splits these variables at blanks. */
    const char *self =
        strchr(self_path(), ' ') ? str_format("/proc/%d/exe", getpid()) : self_path();
    setenv(cache->prefix, self, 1);
    if (cache->preprocessor_prefix && request->settings->of[SET_SHARE_PASSES].on)
        setenv(cache->preprocessor_prefix, self, 1);
    handover_set(HANDOVER_CALL_BACK, temp_path("compiled"));
    /* The cache would store our verbose lines, and show them again on every hit. */
    setenv("SYCL_CC_VERBOSE", "off", 1);
}

static void prepare(const struct request *request, const struct object_cache *cache,
                    const char *salt)
{
    const char *configuration = configuration_of(request->settings->of[SET_LAUNCHER].text, cache);
    if (cache->extra_files)
        salt_keys(cache, configuration, salt);
    if (cache->prefix && !env_get(cache->prefix) && temp_dir() &&
        !regex_test(cache->own_prefix, configuration, NULL))
        ask_for_call_back(request, cache);
}

static struct outcome run_without_launcher(struct call *call)
{
    handover_set(HANDOVER_CALL_BACK, NULL);
    call->argv = strs_from(&call->argv, 1);
    call->launched = false;
    return call_run(call);
}

/* A cache takes two compiles for equal whose objects may still meet in one program. */
static bool may_be_anothers(const struct call *call)
{
    const char *compiled = handover_get(HANDOVER_CALL_BACK);
    struct strs objects = command_objects(call->command);
    STR_EACH (object, &objects)
        if (!(compiled && fs_exists(compiled)) && prefix_is_in_object(object))
            return true;
    return false;
}

struct outcome launcher_run(const struct request *request, struct call *call)
{
    const struct object_cache *cache = object_cache_named(path_base(call->argv.items[0]));
    const char *script = cache ? behind_script(call) : "";
    if (!script || request->settings->of[SET_VERIFY].on) {
        trace("launcher: not used, %s",
              script ? "under verify" : "for the sake of the compiler's script");
        return run_without_launcher(call);
    }
    if (cache)
        prepare(request, cache, str_format(OBJECT_SALT "\n%s", script));
    struct outcome outcome = call_run_whole(call, (struct refusal){0});
    if (!outcome_ok(outcome) || !may_be_anothers(call))
        return outcome;
    trace("launcher: the object uses its unique prefix, so it is compiled anew");
    call->quiet = true;
    call->transcript = (struct transcript){0};
    if (!outcome_ok(outcome = run_without_launcher(call)))
        fputs(transcript_text(&call->transcript), stderr);
    return outcome;
}

struct strs launcher_plain_argv(const struct request *request, struct strs argv)
{
    struct strs launched = launcher_argv(request, argv);
    const struct object_cache *cache = object_cache_named(path_base(launched.items[0]));
    if (!cache || !fs_is_script(argv.items[0]))
        return launched;
    struct call call = {.argv = launched,
                        .command = command_parse(strs_from(&argv, 1)),
                        .settings = request->settings,
                        .launched = true};
    const char *script = behind_script(&call);
    if (!script || !cache->extra_files)
        return argv;
    salt_keys(cache, configuration_of(launched.items[0], cache), script);
    return launched;
}
