/* The way to a copy of a paused process. conclude.c has the way back. */
#include "pause/pause.h"

#include "base/container.h"
#include "base/diag.h"
#include "base/digest.h"
#include "cache/loader.h"
#include "cache/path_lines.h"
#include "cache/relocation.h"
#include "cache/source_text.h"
#include "config/layout.h"
#include "parse/cc1.h"
#include "pause/state.h"
#include "pause/text.h"
#include "preload/pauser.h"
#include "preload/recorder.h"
#include "store/folder.h"
#include "store/local.h"

#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

enum { IDLE_MINUTES = 15, KEY_DIGITS = 24, LARGEST_SOURCE = 16 << 20 };

const char *pause_path_of(const struct pause *pause, const char *path)
{
    const char *folder = pause->folder.path ? pause->folder.path : "/paused";
    STR_EACH (input, &pause->inputs)
        if (str_equal(input, path))
            return str_format("%s/in-%zu.%s", folder, input_at, path_suffix(path));
    STR_EACH (output, &pause->outputs)
        if (str_equal(output, path))
            return str_format("%s/" PAUSER_OUTPUT "%zu.%s", folder, output_at, path_suffix(path));
    BUG("%s is no file of the pass", path);
}

struct buf pause_input(const struct pause *pause, const char *path)
{
    struct buf bytes = {0}, masked = {0};
    if (!fs_read(path, SIZE_MAX, &bytes))
        return (struct buf){0};
    if (!str_ends(path, ".h") || strlen(bytes.data) != bytes.size ||
        !text_is_maskable(&pause->pass->argv))
        return bytes;
    buf_text(&masked, text_masked(bytes.data));
    return masked;
}

static struct strs paused_argv(const struct pause *pause)
{
    struct strs argv = strs_from(&pause->pass->argv, 0);
    VEC_EACH (const struct place, output, &pause->pass->outputs)
        argv.items[output->word] =
            str_format("%.*s%s", (int)output->offset, argv.items[output->word],
                       pause_path_of(pause, output->file->path));
    STR_EACH (input, &pause->inputs)
        STR_EACH (word, &argv)
            if (strstr(word, input))
                argv.items[word_at] = str_replace(word, input, pause_path_of(pause, input));
    return argv;
}

/* What a process inherits, besides its variables. A copy has the caller's, since only a caller with
 * the same finds it. */
static struct strs inheritance(void)
{
    struct strs parts =
        STRS(path_real("."), fs_text("/proc/self/limits"), fs_text("/proc/self/cgroup"),
             str_format("%d", getpriority(PRIO_PROCESS, 0)));
    struct strs lines = strs_split(fs_text("/proc/self/status"), "\n");
    struct stat root = {0}, mounts = {0};
    STR_EACH (line, &lines)
        if (strs_match(STRS("Umask:*", "Uid:*", "Gid:*", "Groups:*", "CapEff:*", "Cpus_allowed:*",
                            "Seccomp*"),
                       line))
            vec_push(&parts, line);
    stat("/", &root);
    stat("/proc/self/ns/mnt", &mounts);
    vec_push(&parts, str_format("%lx %lx %lx", root.st_dev, root.st_ino, mounts.st_ino));
    return parts;
}

struct refusal pause_identify(struct pause *pause)
{
    const struct step *pass = pause->pass;
    const struct action *action = pause->action;
    if (is_temporary(cc1_parse(&pass->argv).source) || is_temporary(pass->source))
        return REFUSAL(PAUSE_SOURCE, "the pass reads a copy of it");
    VEC_EACH (const struct place, output, &pass->outputs)
        strs_add(&pause->outputs, output->file->path);
    VEC_EACH (const struct place, input, &pass->inputs)
        if (is_temporary(input->file->path) && fs_is_file(input->file->path) &&
            !strs_has(&pause->outputs, input->file->path))
            strs_add(&pause->inputs, input->file->path);
    struct strs parts = paused_argv(pause);
    STR_EACH (word, &parts)
        if (strstr(word, temporary_root()))
            return REFUSAL(PAUSE_OPTION, "a temporary folder");
    strs_append(&parts, inheritance());
    strs_append(&parts, action->variables);
    strs_append(&parts, STRS(relocation_watch(action), env_get(LIBRARY_PATH)));
    strs_append(&parts, STRS(action->tool_digest, fs_identity(self_path()),
                             pause->settings->of[SET_CACHE_DIR].text, path_real(pass->source)));
    pause->key = str_format("%.*s", KEY_DIGITS, digest_strings(&parts));
    if (!fs_read(pass->source, LARGEST_SOURCE, &pause->text) ||
        !str_equal(action->source_digest,
                   path_lines_digest((struct view){pause->text.data, pause->text.size}, action)))
        return REFUSAL(PAUSE_SOURCE, "it is very large, or has just changed");
    struct view text = {pause->text.data, pause->text.size};
    if (!text_preamble_size(text))
        return REFUSAL(PAUSE_SOURCE, "it does not start with an #include");
    if (!text_takes_padding(text))
        return REFUSAL(PAUSE_SOURCE, "its last line has no end");
    return REFUSAL(text_may_embed(text) ? PAUSE_SOURCE : NO_REASON, "it may have an #embed");
}

bool pause_find(struct pause *pause)
{
    pause->folder = pause_folder_find(pause->key);
    if (!pause->folder.path)
        return false;
    const char *changed = !state_load(pause) ? "its folder"
                          : pause->text.size + LEAST_PADDING > pause->state.padded_size
                              ? "the size of the source"
                              : state_changed(pause);
    if (changed) {
        trace("pause: that of %s ends, since %s has changed", step_title(pause->pass), changed);
        pause_folder_remove(&pause->folder);
    }
    return !changed;
}

static bool write_setup(const struct pause *pause)
{
    struct pauser_setup setup = {.preamble_size = pause->state.preamble_size,
                                 .padded_size = pause->state.padded_size,
                                 .idle_ms = IDLE_MINUTES * 60 * 1000};
    snprintf(setup.source, sizeof setup.source, "%s", path_absolute(pause->pass->source));
    snprintf(setup.lifelines[0], PATH_MAX, "%s", self_path());
    snprintf(setup.lifelines[1], PATH_MAX, "%s",
             path_absolute(pause->settings->of[SET_CACHE_DIR].text));
    /* So that clearing the cache reaches us from a session with another runtime folder too. */
    snprintf(setup.lifelines[2], PATH_MAX, "%s",
             folder_lifeline(store_folder(store_local(pause->settings))));
    return fs_write(path_join(pause->folder.path, PAUSER_SETUP), &setup, sizeof setup);
}

static bool write_command(const struct pause *pause)
{
    const char *folder = pause->folder.path, *pauser = preload_path("pauser.so"),
               *log = path_join(folder, PAUSE_LOG);
    if (!pauser || !preload_path("recorder.so") || !fs_write(log, "", 0) ||
        truncate(log, sizeof(struct access_log)) != 0)
        return false;
    struct strs argv = paused_argv(pause),
                variables = accesses_variables(log, path_join(folder, PAUSER_OUTPUT "loader"));
    variables.items[0] =
        str_format("LD_PRELOAD=%s:%s", pauser, strchr(variables.items[0], '=') + 1);
    strs_append(&variables, STRS(str_format(PAUSER_FOLDER "=%s", folder),
                                 str_format("TMPDIR=%s", folder), relocation_watch(pause->action)));
    struct container command = {0};
    container_add_texts(&command, &argv);
    container_add_texts(&command, &variables);
    return container_save(&command, path_join(folder, PAUSE_COMMAND), 0600);
}

static bool begin(struct pause *pause)
{
    struct view text = {pause->text.data, pause->text.size};
    /* The compiler maps a file only if its size is no multiple of a page. */
    pause->state = (struct pause_state){.preamble_size = text_preamble_size(text),
                                        .padded_size = (2 * (text.size + LEAST_PADDING)) | 1};
    pause->is_new = true;
    pause->folder = pause_folder_make(pause->key);
    bool is_ready = pause->folder.path && write_setup(pause) && write_command(pause);
    /* As the driver makes its temporary files beforehand. */
    STR_EACH (output, &pause->outputs)
        is_ready = is_ready && fs_write(pause_path_of(pause, output), "", 0);
    return is_ready;
}

struct refusal pause_prepare(struct pause *pause, struct process *process)
{
    bool is_ready =
        (pause->folder.path || begin(pause)) &&
        fs_write(path_join(pause->folder.path, PAUSER_TEXT), pause->text.data, pause->text.size);
    /* The paused process may have mapped one that it has used. */
    STR_EACH (input, &pause->inputs) {
        if (!is_ready || (!pause->is_new && *pause->state.inputs.items[input_at]))
            continue;
        struct buf bytes = pause_input(pause, input);
        is_ready = bytes.data && fs_write(pause_path_of(pause, input), bytes.data, bytes.size);
    }
    *process = (struct process){.argv = STRS(self_path(), RESUME_OPTION, pause->folder.path)};
    return REFUSAL(is_ready ? NO_REASON : PAUSE_FAILURE, "writing to its folder");
}

void pause_release(struct pause *pause)
{
    bool has_grown = pause->folder.path && pause->is_new;
    pause_folder_keep(&pause->folder);
    if (has_grown)
        pauses_trim();
}
