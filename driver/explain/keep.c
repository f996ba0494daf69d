#include "explain/keep.h"

#include "base/container.h"
#include "base/digest.h"
#include "base/fs.h"
#include "base/words.h"
#include "cache/action.h"
#include "cache/backend_action.h"
#include "store/local.h"

#include <string.h>

enum { LONGEST_COMMAND = 400, NAME_DIGITS = 12 };

/* Returns the command with its files in FOLDER. Empty when one cannot be copied. */
static struct strs unpack(struct action *action, const char *program, const char *folder)
{
    struct strs originals = action->bindings.files, words = action_serialise(action),
                argv = action_bind(action, program, folder);
    struct container serialised = {0};
    VEC_EACH (const struct action_file, file, &action->files)
        if (file->role == FILE_INPUT &&
            !fs_copy(originals.items[file_at], action->bindings.files.items[file_at]))
            return (struct strs){0};
    container_add_text(&serialised, program);
    container_add_texts(&serialised, &words);
    return container_save(&serialised, path_join(folder, KEPT_ACTION), 0600) ? argv
                                                                             : (struct strs){0};
}

struct kept step_keep(const struct step *step, const struct settings *settings)
{
    struct action *action = action_of_command(step);
    struct strs words = action_serialise(action);
    const char *folder = store_failure_folder(
        settings, str_format("%s-%.*s", step->tool->name, NAME_DIGITS, digest_strings(&words)));
    if (!folder)
        return (struct kept){0};
    struct strs argv = unpack(action, step->argv.items[0], folder);
    if (!argv.count) {
        fs_remove_tree(folder);
        return (struct kept){0};
    }
    const char *command = words_shell(&argv), *script = path_join(folder, "reproduce.sh"),
               *text = str_format("%s\n", command);
    if (strlen(command) > LONGEST_COMMAND && fs_write(script, text, strlen(text)))
        argv = STRS("sh", script);
    store_failure_filled(folder);
    return (struct kept){folder, words_shell(&argv)};
}
