#include "explain/keep.h"

#include "base/fs.h"
#include "base/words.h"

#include <stdlib.h>
#include <time.h>
#include <unistd.h>

enum { FOLDERS_KEPT = 40, LONGEST_COMMAND = 400 };

/* The path in the word at INDEX if that is the step's output, else NULL. */
static const char *output_in(const struct step *step, size_t index)
{
    struct vec options = yaml_strings(step_tool(step), "output");
    const char *word = step->argv.items[index];
    vec_push(&options, "-o");
    STR_EACH (option, &options) {
        if (str_ends(option, "=") && str_after(word, option))
            return str_after(word, option);
        if (str_equal(step->argv.items[index - 1], option))
            return word;
    }
    return NULL;
}

/* The end of WORD that names a file: all of it, or what follows an '='. */
static const char *input_in(const char *word)
{
    for (const char *rest = word; rest; rest = strchr(rest, '=') ? strchr(rest, '=') + 1 : NULL)
        if (fs_is_file(rest))
            return rest;
    return NULL;
}

struct vec step_inputs(const struct step *step)
{
    struct vec inputs = {0};
    STR_EACH (word, &step->argv)
        if (word_at && !output_in(step, word_at) && input_in(word))
            strs_add(&inputs, input_in(word));
    return inputs;
}

/* An image is the user's code, and a cache folder may be shared. */
static bool make_private(const char *dir)
{
    struct stat info;
    fs_make_dirs(dir, 0700);
    return lstat(dir, &info) == 0 && S_ISDIR(info.st_mode) && info.st_uid == geteuid() &&
           !(info.st_mode & 077);
}

static const char *new_folder(const char *parent)
{
    if (!make_private(parent))
        return NULL;
    /* Names start with the time, so the oldest come first. */
    struct vec old = fs_glob(parent, "[0-9]*-??????");
    for (size_t i = 0; i + FOLDERS_KEPT <= old.count; i++)
        fs_remove_tree(old.items[i]);
    return mkdtemp(str_format("%s/%lld-XXXXXX", path_absolute(parent), (long long)time(NULL)));
}

static const char *choose_folder(const struct settings *settings)
{
    const char *cache = settings->of[SET_CACHE_DIR].text, *temp = env_get("TMPDIR");
    const char *folder = cache ? new_folder(path_join(cache, "failures")) : NULL;
    if (folder)
        return folder;
    return new_folder(str_format("%s/sycl-cc-failures-%u", temp ? temp : "/tmp", geteuid()));
}

static bool copy_file(const char *from, const char *to)
{
    struct view view;
    bool copied = view_open(&view, from) && fs_write(to, view.data, view.size);
    view_close(&view);
    return copied;
}

/* The command with its files in FOLDER. Empty when one cannot be copied. */
static struct vec move_into(const struct step *step, const char *folder)
{
    struct vec argv = STRS(step->argv.items[0]);
    for (size_t i = 1, inputs = 0; i < step->argv.count; i++) {
        const char *word = step->argv.items[i], *output = output_in(step, i);
        const char *path = output ? output : input_in(word);
        if (!path) {
            vec_push(&argv, word);
            continue;
        }
        /* Tools tell the kind of a file by its suffix. */
        const char *stem = output ? "output" : str_format("input%zu", ++inputs);
        const char *suffix = path_suffix(path);
        const char *kept = str_format("%s/%s%s%s", folder, stem, *suffix ? "." : "", suffix);
        if (!output && !copy_file(path, kept))
            return (struct vec){0};
        vec_push(&argv, str_format("%.*s%s", (int)(path - word), word, kept));
    }
    return argv;
}

const char *step_keep(const struct step *step, const struct settings *settings)
{
    const char *folder = choose_folder(settings);
    if (!folder)
        return NULL;
    struct vec argv = move_into(step, folder);
    if (!argv.count) {
        fs_remove_tree(folder);
        return NULL;
    }
    const char *command = words_shell(&argv), *script = path_join(folder, "reproduce.sh");
    const char *text = str_format("%s\n", command);
    if (strlen(command) <= LONGEST_COMMAND || !fs_write(script, text, strlen(text)))
        return command;
    argv = STRS("sh", script);
    return words_shell(&argv);
}
