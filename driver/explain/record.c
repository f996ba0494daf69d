/* Records of failed steps, for the report at the end of the call. */
#include "base/container.h"
#include "base/digest.h"
#include "base/fs.h"
#include "base/process.h"
#include "config/handover.h"
#include "config/plan_tools.h"
#include "config/settings.h"
#include "explain/failed_step.h"
#include "explain/failure.h"
#include "explain/keep.h"
#include "explain/plain.h"
#include "objects/image.h"
#include "plan/step.h"

#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { OUTPUT_BYTES = 64 << 10, KEPT_IN_A_CALL = 8 };
enum record_field {
    STATUS,
    SIGNAL,
    OUTPUT,
    SIGNATURE,
    REPRODUCE,
    KERNELS,
    TOOL,
    TRIPLE,
    DEVICE,
    FOLDER,
    MICROSECONDS,
    NODE,
    ARGV
};

struct strs step_kernels(const struct step *step)
{
    struct strs kernels = {0};
    /* From the end, since a compiler's libraries come before its input. */
    for (size_t i = step->inputs.count; i-- && !kernels.count;) {
        struct view image;
        if (view_open(&image, step->inputs.items[i]->file->path))
            kernels = image_kernels(image);
        view_close(&image);
    }
    return kernels;
}

/* Leaves out what differs from image to image: paths, symbols and the names of kernels. */
const char *failed_step_signature(const struct failed_step *failed)
{
    struct strs lines = failed_step_words(failed), named = failed_step_named_kernels(failed);
    const char *text = strs_join(&lines, "\n");
    VEC_EACH (const struct place, input, &failed->step->inputs)
        text = str_replace(text, input->file->path, "/");
    STR_EACH (name, &named)
        text = str_replace(text, str_format("%s'", name), "'");
    struct strs words = strs_split(text, " \t\n'\"");
    struct strs stable = STRS(failed->step->tool->name,
                              str_format("%d %d", failed->outcome.status, failed->outcome.signal));
    STR_EACH (word, &words)
        if (!strchr(word, '/') && !strstr(word, "_Z"))
            vec_push(&stable, word);
    return digest_strings(&stable);
}

/* True for the first step with this signature, so that a thousand images leave one copy. Each
 * stand-in sees only its own step, so they agree through their folder. */
static bool is_first_of_kind(const struct failed_steps *failures, const struct failed_step *failed)
{
    const char *dir = handover_get(HANDOVER_FAILURES);
    size_t kept = 0;
    if (dir)
        return fs_make_dirs(dir, 0700) && fs_glob(dir, "*.kept").count < KEPT_IN_A_CALL &&
               mkdir(str_format("%s/%s.kept", dir, failed->signature), 0700) == 0;
    VEC_EACH (const struct failed_step, other, failures) {
        if (str_equal(other->signature, failed->signature))
            return false;
        kept += *other->reproduce != '\0';
    }
    return kept < KEPT_IN_A_CALL;
}

void failure_record(struct failed_steps *failures, const struct step *step, struct outcome outcome,
                    const char *output, const struct settings *settings)
{
    struct failed_step *failed = NEW(struct failed_step);
    *failed = (struct failed_step){.step = step,
                                   .outcome = outcome,
                                   .output = plain_text(str_shorten(output, OUTPUT_BYTES)),
                                   .kernels = step_kernels(step)};
    failed->signature = failed_step_signature(failed);
    struct kept kept =
        is_first_of_kind(failures, failed) ? step_keep(step, settings) : (struct kept){0};
    failed->reproduce = kept.folder ? kept.command : "";
    failed->folder = kept.folder ? kept.folder : "";
    vec_push(failures, failed);
}

void failed_steps_save(const struct failed_steps *steps, const char *dir)
{
    VEC_EACH (const struct failed_step, failed, steps) {
        const struct step *step = failed->step;
        struct container fields = {0};
        container_add_number(&fields, (uint64_t)failed->outcome.status);
        container_add_number(&fields, (uint64_t)failed->outcome.signal);
        container_add_text(&fields, failed->output);
        container_add_text(&fields, failed->signature);
        container_add_text(&fields, failed->reproduce);
        container_add_texts(&fields, &failed->kernels);
        container_add_text(&fields, step->tool->name);
        container_add_text(&fields, step->triple ? step->triple : "");
        container_add_text(&fields, step->device ? step->device : "");
        container_add_text(&fields, failed->folder);
        container_add_number(&fields, (uint64_t)(failed->outcome.seconds * 1e6));
        container_add_text(&fields, step->failed_on ? step->failed_on : "");
        container_add_texts(&fields, &step->argv);
        container_save(&fields, str_format("%s/%020.6f-%d.step", dir, clock_seconds(), getpid()),
                       0600);
    }
}

static const char *unless_empty(const char *text)
{
    return *text ? text : NULL;
}

void failed_steps_load(struct failed_steps *steps, const char *dir)
{
    struct strs paths = fs_glob(dir, "*.step");
    STR_EACH (path, &paths) {
        struct container fields = container_load(path);
        struct strs argv = container_texts(&fields, ARGV);
        if (!argv.count)
            continue;
        struct step *step = step_new(argv, tool_named(container_text(&fields, TOOL)), NULL);
        step->triple = unless_empty(container_text(&fields, TRIPLE));
        step->device = unless_empty(container_text(&fields, DEVICE));
        step->failed_on = unless_empty(container_text(&fields, NODE));
        struct failed_step *failed = NEW(struct failed_step);
        *failed = (struct failed_step){
            .step = step,
            .outcome.status = (int)container_number(&fields, STATUS),
            .outcome.signal = (int)container_number(&fields, SIGNAL),
            .outcome.seconds = (double)container_number(&fields, MICROSECONDS) / 1e6,
            .folder = container_text(&fields, FOLDER),
            .output = container_text(&fields, OUTPUT),
            .signature = container_text(&fields, SIGNATURE),
            .reproduce = container_text(&fields, REPRODUCE),
            .kernels = container_texts(&fields, KERNELS),
        };
        vec_push(steps, failed);
    }
}
