/* Records carry failed steps from the processes that ran them to the one that reports. */
#include "explain/failure.h"

#include "base/fs.h"
#include "base/hash.h"
#include "explain/keep.h"
#include "explain/plain.h"
#include "objects/image.h"

#include <stdlib.h>
#include <unistd.h>

enum { OUTPUT_BYTES = 64 << 10, KEPT_IN_A_CALL = 8 };
enum record_field { STATUS, SIGNAL, OUTPUT, SIGNATURE, REPRODUCE, KERNELS, ARGV };

static struct vec input_kernels(const struct step *step)
{
    struct vec inputs = step_inputs(step), kernels = {0};
    /* From the end, since a compiler's libraries come before its input. */
    for (size_t i = inputs.count; i-- && !kernels.count;) {
        struct view image;
        if (!view_open(&image, inputs.items[i]))
            continue;
        struct vec names = image_kernels(image);
        STR_EACH (name, &names)
            vec_push(&kernels, str_copy(name));
        view_close(&image);
    }
    return kernels;
}

/* Leaves out what differs from image to image: paths, symbols and the names of kernels. */
static const char *signature(const struct step *step)
{
    struct vec lines = step_words(step), named = step_named_kernels(step);
    struct vec inputs = step_inputs(step);
    const char *text = strs_join(&lines, "\n");
    STR_EACH (input, &inputs)
        text = str_replace(text, input, "/");
    STR_EACH (name, &named)
        text = str_replace(text, str_format("%s'", name), "'");
    struct vec words = strs_split(text, " \t\n'\"");
    struct vec stable =
        STRS(step_tool_name(step), str_format("%d %d", step->outcome.status, step->outcome.signal));
    STR_EACH (word, &words)
        if (!strchr(word, '/') && !strstr(word, "_Z"))
            vec_push(&stable, word);
    return hash_strings(&stable);
}

/* True for the first step with this signature, so that a thousand images leave one copy. */
static bool claim(const char *dir, const struct step *step)
{
    return fs_glob(dir, "*.kept").count < KEPT_IN_A_CALL &&
           mkdir(str_format("%s/%s.kept", dir, step->signature), 0700) == 0;
}

void failure_record(const char *dir, const struct vec *argv, struct outcome outcome,
                    const char *output, const struct settings *settings)
{
    if (!dir || !fs_make_dirs(dir, 0700))
        return;
    struct step step = {.argv = *argv, .outcome = outcome};
    step.output = plain_text(str_shorten(output ? output : "", OUTPUT_BYTES));
    step.kernels = input_kernels(&step);
    step.signature = signature(&step);
    step.reproduce = claim(dir, &step) ? step_keep(&step, settings) : NULL;

    struct vec fields =
        STRS(str_format("%d", outcome.status), str_format("%d", outcome.signal), step.output,
             step.signature, step.reproduce ? step.reproduce : "", strs_join(&step.kernels, "\n"));
    strs_append(&fields, *argv);
    fs_save_strings(str_format("%s/%020.6f-%d.step", dir, clock_seconds(), getpid()), &fields,
                    0600);
}

struct vec steps_load(const char *dir)
{
    struct vec paths = fs_glob(dir, "*.step"), steps = {0};
    STR_EACH (path, &paths) {
        struct vec fields = {0};
        if (!fs_load_strings(path, &fields) || fields.count <= ARGV)
            continue;
        struct step *step = NEW(struct step);
        *step = (struct step){
            .argv = strs_from(&fields, ARGV),
            .outcome.status = (int)strtol(fields.items[STATUS], NULL, 10),
            .outcome.signal = (int)strtol(fields.items[SIGNAL], NULL, 10),
            .output = fields.items[OUTPUT],
            .signature = fields.items[SIGNATURE],
            .reproduce = fields.items[REPRODUCE],
            .kernels = strs_split(fields.items[KERNELS], "\n"),
        };
        vec_push(&steps, step);
    }
    return steps;
}
