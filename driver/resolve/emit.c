/* From a resolved request to the compiler's arguments. */
#include "resolve/request.h"

#include "base/fs.h"
#include "base/words.h"
#include "config/compilers.h"
#include "config/layout.h"

#include <stdlib.h>
#include <string.h>

static bool hidden_was_edited(const struct request *request)
{
    VEC_EACH (const struct arg, arg, &request->command->args)
        if (arg->hidden_in && arg->edited)
            return true;
    return false;
}

void emit_hide_originals(const struct request *request)
{
    const struct hidden_options *hidden = request->compiler->flavour->hidden_options;
    if (!hidden || !hidden_was_edited(request))
        return;
    setenv(hidden->file_variable, data_path("configs/empty.cfg"), 1);
    unsetenv(hidden->before);
    unsetenv(hidden->after);
}

/* BEFORE, the command's own arguments, then AFTER, which must stay ahead of a "--". */
static struct strs surround(const struct request *request, struct strs before, struct strs after)
{
    bool spell_hidden = hidden_was_edited(request);
    VEC_EACH (const struct arg, arg, &request->command->args) {
        if (str_equal(arg->word, "--")) {
            strs_append(&before, after);
            after = (struct strs){0};
        }
        bool now_spelt_out = arg->kind == ARG_CONFIG && strchr(arg->value, '/');
        if (arg->kind != ARG_SETTING && (spell_hidden ? !now_spelt_out : !arg->hidden_in))
            strs_append(&before, arg_words(arg));
    }
    strs_append(&before, after);
    return before;
}

static void add_backend(struct strs *args, const struct target *target, const char *options)
{
    strs_append(args, STRS(str_format("-Xsycl-target-backend=%s", target->word), options));
}

static int newest_first(const void *left, const void *right)
{
    return strverscmp(*(const char *const *)right, *(const char *const *)left);
}

/* Backend options are left out where no backend runs: they would draw an unused-argument warning.
 */
static void add_target_options(struct strs *args, const struct target *target, bool backend_runs)
{
    const struct family *family = target->family;
    if (target->add_devices && target->devices.count && !family->list_option) {
        struct strs devices = strs_from(&target->devices, 0);
        if (family->oldest_last)
            vec_sort(&devices, newest_first);
        STR_EACH (device, &devices)
            add_backend(args, target,
                        str_format("%s%s", strs_at(&family->each_options, 0), device));
    } else if (target->add_devices && target->devices.count && backend_runs) {
        add_backend(args, target,
                    str_format("%s %s", family->list_option, strs_join(&target->devices, ",")));
    }
    if (target->options.count && backend_runs)
        add_backend(args, target, words_join(&target->options, " "));
}

static bool loader_finds(const char *dir)
{
    struct strs defaults = compiler_rules()->loader_folders;
    const char *library = path_join(dir, "libsycl.so");
    struct view cache;
    view_open(&cache, "/etc/ld.so.cache");
    bool cached = memmem(cache.data, cache.size, library, strlen(library));
    view_close(&cache);
    return cached || strs_has(&defaults, dir);
}

static void add_rpath(struct strs *args, const struct request *request)
{
    if (!request->settings->of[SET_RPATH].on || request->command->mode != MODE_LINK ||
        command_with(request->command, OPT_STATIC | OPT_RELOCATABLE) ||
        (command_has(request->command, "-nostdlib") && !command_has(request->command, "-lsycl")))
        return;
    const char *dir = compiler_lib_dir(request->compiler);
    if (dir && !loader_finds(dir))
        strs_append(args, strchr(dir, ',') ? STRS("-Xlinker", "-rpath", "-Xlinker", dir)
                                           : STRS(str_format("-Wl,-rpath,%s", dir)));
}

struct strs emit_sycl(const struct request *request)
{
    const struct command *command = request->command;
    struct strs before = {0}, after = {0}, words = {0};
    if (!command_has(command, "-fsycl"))
        vec_push(&before, "-fsycl");
    VEC_EACH (const struct target, target, &request->targets)
        vec_push(&words, target->word);
    if (words.count && !request->own_targets)
        vec_push(&before, str_format("-fsycl-targets=%s", strs_join(&words, ",")));
    VEC_EACH (const struct target, target, &request->targets)
        add_target_options(request->own_targets ? &after : &before, target,
                           command_runs_backend(command));
    strs_append(&after, request->added);
    add_rpath(&after, request);
    return surround(request, before, after);
}

struct strs emit_plain(const struct request *request)
{
    struct strs after = strs_from(&request->added, 0);
    struct strs runtime = request->compiler->flavour->runtime_options;
    bool needs_runtime =
        request->command->mode == MODE_LINK && command_find(request->command, runtime);
    STR_EACH (word, &request->added)
        needs_runtime |= strs_has(&runtime, word);
    if (needs_runtime)
        add_rpath(&after, request);
    return surround(request, (struct strs){0}, after);
}
