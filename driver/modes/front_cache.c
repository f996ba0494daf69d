#include "modes/front_cache.h"

#include "base/ancestors.h"
#include "base/cleanup.h"
#include "base/digest.h"
#include "base/fs.h"
#include "base/regex.h"
#include "call/call.h"
#include "call/preprocess.h"
#include "config/layout.h"
#include "modes/launcher.h"
#include "resolve/build_state.h"

#include <fcntl.h>
#include <string.h>
#include <unistd.h>

/* A script or an MPI wrapper may stand between the cache and us. */
enum { MOST_ANCESTORS = 4 };

#define ABSENT_FILE "/dev/null/sycl-cc-settings"

struct front_cache {
    const struct object_cache *cache;
    const char *process; /* its folder in /proc */
};

/* By its program, since a cache that is called through a link bears the compiler's name. */
static struct front_cache find_cache(void)
{
    struct strs above = ancestors();
    STR_EACH (process, &above) {
        const char *program = process_at < MOST_ANCESTORS ? ancestor_program(process) : NULL;
        const struct object_cache *cache = program ? object_cache_named(path_base(program)) : NULL;
        if (cache)
            return (struct front_cache){cache, process};
    }
    return (struct front_cache){0};
}

static struct strs arguments_of(struct front_cache front)
{
    struct buf bytes = {0};
    struct strs words = {0};
    fs_read(path_join(front.process, "cmdline"), SIZE_MAX, &bytes);
    for (size_t at = 0; at < bytes.size; at += strlen(bytes.data + at) + 1)
        vec_push(&words, bytes.data + at);
    return words;
}

/* Newer releases of ccache also take KEY=VALUE before the compiler. */
static const char *configuration_of(struct front_cache front)
{
    struct strs words = arguments_of(front);
    return str_format("%s%s\n",
                      object_cache_configuration(front.cache, ancestor_program(front.process)),
                      str_replace(strs_join(&words, "\n"), "=", " = "));
}

/* What the cache has left out of its request, and the compile will have. With these our scans are
 * the compile's own. They change no text, so a wrong guess costs only time. */
static struct strs options_withheld(struct front_cache front, const struct strs *argv)
{
    struct strs words = arguments_of(front), withheld = {0};
    STR_EACH (word, &words)
        if (strs_match(STRS("-MD", "-MMD", "-MP", "-Werror", "-Wno-error"), word) &&
            !strs_has(argv, word))
            vec_push(&withheld, word);
    return withheld;
}

bool front_cache_asks(const struct command *command)
{
    return command_has(command, "-E") && !command_has(command, "-###") && find_cache().cache;
}

/* The cache hashes the user's own words itself, and knows which of them do not matter. */
static const char *digest_of(const struct request *request, const struct strs *argv)
{
    const struct compiler *compiler = request->compiler;
    struct strs parts = build_dependencies(request), own = {0};
    strs_append(&parts, STRS(VERSION, compiler->banner ? compiler->banner : "",
                             request->state ? request->state : ""));
    if (request->profile)
        vec_push(&parts, settings_digest(request->settings, request->profile));
    if (compiler->wrapped)
        strs_append(&parts, STRS(wrapper_setup(compiler->wrapped),
                                 digest_strings(&compiler->wrapped->argv)));
    VEC_EACH (const struct arg, arg, &request->command->args) {
        struct strs *words = arg->from_profile || arg->hidden_in ? &parts : &own;
        strs_append(words, STRS(arg->word, arg->next));
    }
    STR_EACH (word, argv)
        if (!strs_has(&own, word))
            vec_push(&parts, word);
    return digest_strings(&parts);
}

void front_cache_answer(const struct request *request, struct strs argv, bool is_sycl)
{
    struct front_cache front = find_cache();
    struct call call = call_of(argv, request->settings);
    /* A cache would compile this very text, which has lost what SYCL's passes need. After a failure
     * it runs the compile uncached. */
    if (is_sycl && regex_test(front.cache->compiles_text, configuration_of(front), NULL))
        cleanup_exit(1);
    if (!is_sycl || !preprocess_passes(&call, options_withheld(front, &argv))) {
        struct outcome outcome =
            process_run(&(struct process){.argv = argv, .inherit_stdin = true});
        if (!outcome_ok(outcome))
            process_end_as(outcome);
    }
    const char *output = command_value(call.command, ARG_OUTPUT),
               *ending = str_format("\n# 1 \"" ABSENT_FILE "\" 1\n#pragma sycl_cc %s\n",
                                    digest_of(request, &argv));
    int fd = output && !str_equal(output, "-") ? open(output, O_WRONLY | O_APPEND | O_CLOEXEC)
                                               : STDOUT_FILENO;
    cleanup_exit(fd < 0 || !fs_write_fd(fd, ending, strlen(ending)));
}

const char *front_cache_guard(const struct request *request)
{
    struct front_cache front =
        request->command->mode == MODE_COMPILE ? find_cache() : (struct front_cache){0};
    if (front.cache && !front.cache->asks_for_text) {
        struct diag *diag = diag_error(
            request->diags, "cache-in-front",
            "%s runs in front of sycl-cc, where it cannot see the settings", front.cache->name);
        diag->severity = SEVERITY_WARNING;
        map_put(&diag->values, "tool", front.cache->name);
    }
    const char *configuration =
        front.cache && command_depfile(request->command) ? configuration_of(front) : NULL;
    if (!configuration || !regex_test(front.cache->keys_on_depfile, configuration, NULL))
        return NULL;
    /* It takes no device either, but /dev/null is new after each boot, and would rebuild all. */
    return regex_test(front.cache->overlooks_header, configuration, NULL)
               ? "/dev/null"
               : data_path("configs/never-cached.h");
}
