#include "modes/launcher.h"

#include "base/cleanup.h"
#include "base/fs.h"
#include "base/process.h"
#include "base/regex.h"
#include "config/handover.h"
#include "config/layout.h"
#include "toolchain/search.h"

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

/* If the file cannot be written, the cache cannot hash it, and so runs the compile uncached. */
static void salt_keys(const struct object_cache *cache, const char *configuration)
{
    const char *path = temp_path("salt"), *own = env_get(cache->extra_files);
    if (!own && cache->own_extra_files)
        own = regex_first(cache->own_extra_files, configuration);
    if (path && !fs_write(path, OBJECT_SALT, strlen(OBJECT_SALT)))
        unlink(path);
    struct strs files = STRS(path ? path : "/dev/null/salt", own);
    setenv(cache->extra_files, strs_join(&files, ":"), 1);
}

static void ask_for_call_back(const struct request *request, const struct object_cache *cache,
                              bool may_share)
{
    /* The cache splits these variables at blanks. */
    const char *self =
        strchr(self_path(), ' ') ? str_format("/proc/%d/exe", getpid()) : self_path();
    setenv(cache->prefix, self, 1);
    if (cache->preprocessor_prefix && may_share && request->settings->of[SET_SHARE_PASSES].on)
        setenv(cache->preprocessor_prefix, self, 1);
    handover_set(HANDOVER_SURVEYS, temp_path("survey"));
    handover_set(HANDOVER_CALL_BACK, may_share ? "share" : "plain");
    /* The cache would store our verbose lines, and show them again on every hit. */
    setenv("SYCL_CC_VERBOSE", "off", 1);
}

void launcher_prepare(const struct request *request, bool may_share)
{
    const char *launcher = request->settings->of[SET_LAUNCHER].text;
    const struct object_cache *cache = object_cache_named(path_base(launcher));
    if (!cache)
        return;
    const char *configuration = configuration_of(launcher, cache);
    if (cache->extra_files)
        salt_keys(cache, configuration);
    if (cache->prefix && !env_get(cache->prefix) &&
        !regex_test(cache->own_prefix, configuration, NULL))
        ask_for_call_back(request, cache, may_share);
}

void launcher_check_parent(const struct request *request)
{
    const struct setting *profile = &request->settings->of[SET_PROFILE];
    if (!profile->text || request->command->mode != MODE_COMPILE)
        return;
    /* A flag that names only targets and shipped profiles is all there in the cache's key. */
    bool visible = profile->source == FROM_FLAG && !request->profile->detect;
    STR_EACH (file, &request->profile->files)
        visible &= str_after(file, path_real(data_path("targets"))) != NULL;
    const char *name = visible ? NULL : fs_text(str_format("/proc/%d/comm", getppid()));
    if (!name || !object_cache_named(name = str_trim(name)))
        return;
    struct diag *diag =
        diag_error(request->diags, "cache-in-front",
                   "%s runs in front of sycl-cc, where it cannot see the profile", name);
    diag->severity = SEVERITY_WARNING;
    map_put(&diag->values, "tool", name);
}
