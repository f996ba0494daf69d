#include "cache/wrapped_step.h"

#include "base/cleanup.h"
#include "base/fs.h"
#include "base/hash.h"

/* The script runs again after a miss, and may change its inputs in place. So it gets copies. */
static struct step *on_copies(const struct step *step, const char *folder)
{
    struct step *copy = step_derive(step, step->argv);
    VEC_EACH (struct place, input, &copy->inputs) {
        const char *path = input->file->path,
                   *new_path = str_format("%s/%zu-%s", folder, input_at, path_base(path));
        struct view bytes;
        /* A file of options stays, since it may name others beside it. */
        bool is_code = view_open(&bytes, path) &&
                       (memchr(bytes.data, '\0', bytes.size) ||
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

struct wrapped_step wrapped_step_observe(const struct step *step)
{
    struct wrapped_step wrapped = {.folder = temp_path("wrapped")};
    const struct step *copy =
        wrapped.folder && mkdir(wrapped.folder, 0700) == 0 ? on_copies(step, wrapped.folder) : NULL;
    if (!copy)
        return wrapped;
    struct buf printed = {0};
    wrapped.call = wrapper_observe(&(struct process){.argv = copy->argv}, tool_patterns(step->tool),
                                   WRAPPER_STOP, &printed, SIZE_MAX)
                       .call;
    if (!wrapped.call || !wrapped.call->by_exec || !wrapped.call->in_place)
        return wrapped;
    wrapped.printed = str_replace(buf_string(&printed), wrapped.folder, "");
    struct strs additions = STRS(wrapper_setup(wrapped.call), wrapped.printed);
    STR_EACH (word, &wrapped.call->argv)
        vec_push(&additions, strs_has(&copy->argv, word) ? "" : word);
    wrapped.additions = hash_strings(&additions);
    const struct step *real = step_derive(step, wrapped.call->argv);
    if (real->outputs.count == 1 &&
        str_equal(real->outputs.items[0]->file->path, copy->outputs.items[0]->file->path))
        wrapped.step = real;
    return wrapped;
}
