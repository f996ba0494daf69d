/* The runner that completes the integration header. A pass with no kernel leaves that as the passes
 * before it wrote it, but each of ours writes a file of its own. */
#include "base/fs.h"
#include "base/process.h"
#include "parse/cc1.h"
#include "plan/passes.h"
#include "plan/step.h"
#include "run/runners.h"
#include "run/scan.h"
#include "run/scheduler.h"

#include <sys/stat.h>

static bool is_empty(const char *path)
{
    struct stat info;
    return stat(path, &info) == 0 && !info.st_size;
}

static bool settle_header(struct job *job)
{
    const struct steps *passes = &job->step->passes->device;
    const char *header = pass_output(job->step, HEADER_OPTION);
    if (passes->items[passes->count - 1]->job != job)
        return true;
    for (size_t at = passes->count - 1; at-- && is_empty(header);) {
        const char *earlier = pass_output(passes->items[at], HEADER_OPTION);
        if (!job_await(job, passes->items[at]->job))
            return false;
        if (!str_equal(earlier, header) && !fs_copy(earlier, header))
            job->scheduler->unwritable = header;
    }
    return true;
}

static enum progress finish(struct job *job, void *state)
{
    (void)state;
    if (job->step->kind != STEP_DEVICE_PASS || !job->step->passes || job->is_cancelled ||
        job->step->role != ROLE_BUILD || !outcome_ok(job->entry.outcome))
        return PROGRESS_PASS;
    if (!settle_header(job))
        return PROGRESS_WAIT;
    scans_release(job);
    return PROGRESS_PASS;
}

const struct runner header_runner = {.finish = finish};
