/* The runner that fails a backend step whose image is cut short: some tools exit with 0 on a full
 * disk, and the driver does not notice either. */
#include "base/fs.h"
#include "base/process.h"
#include "cache/backend_action.h"
#include "cache/sighting.h"
#include "explain/failed_step.h"
#include "objects/structure.h"
#include "plan/step.h"
#include "run/runners.h"
#include "run/scheduler.h"
#include "run/spool.h"

#include <string.h>

static enum structure structure_at(const struct place *place, size_t *size)
{
    struct view bytes;
    *size = view_open(&bytes, place->file->path) ? bytes.size : SIZE_MAX;
    enum structure structure = structure_of(bytes);
    view_close(&bytes);
    return structure;
}

/* An empty output is broken too, if the tool was given a kernel to build. */
static bool output_is_broken(const struct step *step)
{
    size_t size, input_size;
    if (step->kind != STEP_BACKEND || step->outputs.count != 1 ||
        (step->tool->cache && backend_refusal(step).reason == CACHE_OPTION_MISSING))
        return false;
    if (structure_at(step->outputs.items[0], &size) == STRUCTURE_BROKEN)
        return true;
    VEC_EACH (const struct place, input, &step->inputs)
        if (!size && structure_at(input, &input_size) == STRUCTURE_WHOLE)
            return step_kernels(step).count;
    return false;
}

/* The bundler writes the object through llvm-objcopy, which does not notice a failed write. */
static bool object_is_broken(const struct job *job)
{
    const struct step *step = job->step;
    const char *path = step->outputs.count == 1 ? step->outputs.items[0]->file->path : NULL;
    struct stat status;
    size_t size;
    return path && str_equal(step->tool->name, "clang-offload-bundler") &&
           strs_has(&step->argv, "-type=o") && !strs_has(&step->argv, "-unbundle") &&
           (structure_at(step->outputs.items[0], &size) == STRUCTURE_BROKEN || !size) &&
           stat(path, &status) == 0 && S_ISREG(status.st_mode) &&
           /* Else it is another build that is writing there. */
           !written_after(&status, job->entry.outcome.started + job->entry.outcome.seconds);
}

static enum progress finish(struct job *job, void *state)
{
    (void)state;
    if (!job->entry.id || job->is_cancelled || !outcome_ok(job->entry.outcome) ||
        !(output_is_broken(job->step) || object_is_broken(job)))
        return PROGRESS_PASS;
    /* The rule image-cut-short knows these words. */
    const char *words =
        str_format("%s exited with 0, but the image that it wrote is cut short: %s\n",
                   job->step->tool->name, job->step->outputs.items[0]->file->path);
    spool_add(&job->output, 2, words, strlen(words));
    job->entry.outcome.status = 1;
    job->entry.has_broken_image = true;
    return PROGRESS_PASS;
}

const struct runner image_runner = {.finish = finish};
