#include "cache/wrapped_step.h"

#include "base/cleanup.h"
#include "base/digest.h"
#include "base/fs.h"

#include <string.h>
#include <sys/stat.h>

/* The script runs again after a miss, and may change its inputs in place. So it gets copies. */
static struct step *on_copies(const struct step *step, const char *folder)
{
    struct step *copy = step_derive(step, step->argv);
    VEC_EACH (struct place, input, &copy->inputs) {
        const char *path = input->file->path,
                   *new_path = str_format("%s/%zu-%s", folder, input_at, path_base(path));
        struct view bytes;
        /* A file of options stays, since it may name others beside it. So does a word such as
         * `pvc`, which is a file by chance. */
        bool is_code = view_open(&bytes, path) &&
                       ((strchr(path, '/') && memchr(bytes.data, '\0', bytes.size)) ||
                        strs_has(&step->tool->cache->code_suffixes, path_suffix(path)));
        bool copied = is_code && fs_write(new_path, bytes.data, bytes.size);
        view_close(&bytes);
        if (copied)
            step_rename(copy, input, new_path);
        else if (is_code)
            return NULL;
    }
    struct place *output = copy->outputs.items[0];
    step_rename(copy, output, path_join(folder, path_base(output->file->path)));
    return copy;
}

bool wrapped_step_prepare(struct wrapped_step *wrapped, const struct step *step,
                          struct process *process)
{
    *wrapped = (struct wrapped_step){.folder = temp_path("wrapped")};
    if (!wrapped->folder || mkdir(wrapped->folder, 0700) != 0 ||
        !(wrapped->trial = on_copies(step, wrapped->folder)))
        return false;
    *process = (struct process){.argv = wrapped->trial->argv, .like_terminal = true};
    wrapped->watch = wrapper_watch(process, tool_patterns(step->tool), WRAPPER_STOP);
    return true;
}

void wrapped_step_conclude(struct wrapped_step *wrapped, const struct process *process,
                           const char *printed)
{
    const struct step *trial = wrapped->trial;
    const struct wrapped_call *call = wrapped->call = wrapper_seen(wrapped->watch, process).call;
    if (!call || !call->by_exec || !call->in_place)
        return;
    wrapped->printed = str_replace(printed, wrapped->folder, "");
    struct strs additions = STRS(wrapper_setup(call), wrapped->printed);
    STR_EACH (word, &call->argv)
        vec_push(&additions, strs_has(&trial->argv, word) ? "" : word);
    wrapped->additions = digest_strings(&additions);
    const struct step *real = step_derive(trial, call->argv);
    if (real->outputs.count == 1 &&
        str_equal(real->outputs.items[0]->file->path, trial->outputs.items[0]->file->path))
        wrapped->step = real;
}
