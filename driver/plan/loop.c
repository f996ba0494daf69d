#include "plan/loop.h"

#include "base/fs.h"
#include "base/option.h"

#include <string.h>

struct loop_options {
    struct strs in_lists, in_names; /* in pairs: a file, and what stands for each of its lines */
    const char *out_list, *out_name, *out_suffix, *out_dir;
    bool known;
};

static struct loop_options read_options(const struct step *loop)
{
    const struct strs own = {loop->argv.items + 1, loop->tool_at - 2, 0};
    struct loop_options options = {
        .in_lists = option_values(&own, STRS("--in-file-list=")),
        .in_names = option_values(&own, STRS("--in-replace=")),
        .out_list = option_value(&own, STRS("--out-file-list=")),
        .out_name = option_value(&own, STRS("--out-replace=")),
        .out_suffix = option_value(&own, STRS("--out-ext=")),
        .out_dir = option_value(&own, STRS("--out-dir=")),
    };
    struct strs values =
        option_values(&own, STRS("--in-file-list=", "--in-replace=", "--out-file-list=",
                                 "--out-replace=", "--out-ext=", "--out-dir=", "--jobs="));
    options.known = values.count == own.count && !strs_has(&values, "") && options.in_lists.count &&
                    options.in_lists.count == options.in_names.count && options.out_list &&
                    options.out_name;
    return options;
}

bool loop_is_known(const struct step *loop)
{
    return read_options(loop).known;
}

static void substitute(struct strs *argv, const char *name, const char *path)
{
    STR_EACH (word, argv)
        if (strstr(word, name))
            argv->items[word_at] = str_replace(word, name, path);
}

bool loop_expand(const struct step *loop, struct expansion *into)
{
    struct loop_options options = read_options(loop);
    if (!options.known)
        return false;
    struct strs *lines = mem_alloc(options.in_lists.count * sizeof *lines);
    STR_EACH (list, &options.in_lists) {
        struct buf text = {0};
        if (!fs_read(list, SIZE_MAX, &text) ||
            (lines[list_at] = strs_split(text.data, "\n")).count != lines[0].count)
            return false;
    }
    *into = (struct expansion){.out_list = options.out_list};
    for (size_t image = 0; image < lines[0].count; image++) {
        const char *output = str_format(
            "%s/image-%zu-%zu.%s", options.out_dir ? options.out_dir : path_dir(options.out_list),
            loop->index, image, options.out_suffix ? options.out_suffix : "out");
        struct strs argv = strs_from(&loop->argv, loop->tool_at);
        STR_EACH (name, &options.in_names)
            substitute(&argv, name, lines[name_at].items[image]);
        substitute(&argv, options.out_name, output);
        vec_push(&into->steps, step_derive(loop, argv));
        vec_push(&into->outputs, output);
    }
    return true;
}
