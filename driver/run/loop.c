/* The runner that expands llvm-foreach into a step for each image. */
#include "plan/loop.h"
#include "base/fs.h"
#include "plan/step.h"
#include "run/runners.h"
#include "run/scheduler.h"

static enum progress start(struct job *job, void *state)
{
    bool *is_expanded = state;
    struct expansion images;
    if (*is_expanded)
        return PROGRESS_DONE;
    if (job->step->kind != STEP_LOOP || !(*is_expanded = loop_expand(job->step, &images)))
        return PROGRESS_PASS;
    struct buf list = {0};
    STR_EACH (output, &images.outputs) {
        if (!fs_write(output, "", 0))
            job->scheduler->unwritable = output;
        buf_format(&list, "%s\n", output);
        job_add_part(job, images.steps.items[output_at])->on_done = job->on_done;
    }
    if (!fs_write(images.out_list, buf_string(&list), list.size))
        job->scheduler->unwritable = images.out_list;
    return job->parts.count ? PROGRESS_WAIT : PROGRESS_DONE;
}

const struct runner loop_runner = {sizeof(bool), .start = start};
