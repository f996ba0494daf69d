/* The runner that takes the status lines out of a backend's messages when it has succeeded, and
 * says of the rest which device and kernels they are about. */
#include "base/fs.h"
#include "base/regex.h"
#include "kernels/names.h"
#include "run/devices.h"
#include "run/runners.h"

#include <string.h>

enum { KERNELS_NAMED = 3 };

/* Those that TEXT names, or else all. */
static struct strs kernels_in(const struct step *step, const char *text)
{
    struct failed_step said = {.output = str_replace(text, "sycl::_V1::", "sycl::"),
                               .kernels = step_kernels(step)};
    struct strs named = failed_step_named_kernels(&said);
    return named.count ? named : kernel_identities(&said.kernels);
}

static void add_messages(struct job *job, int fd, struct buf *messages, const char *device)
{
    if (!messages->size)
        return;
    struct strs kernels = kernels_in(job->step, messages->data);
    const char *target = device              ? device
                         : job->step->triple ? str_until(job->step->triple, "-")
                                             : NULL,
               *heading = str_format("sycl-cc: note: %s%s%s%s%s:\n", job->step->tool->name,
                                     target ? " for " : "", target ? target : "",
                                     kernels.count ? ", on " : "",
                                     kernels.count ? kernel_list(&kernels, KERNELS_NAMED) : "");
    /* A tool that only packs images has nothing to say of a kernel. The heading goes on the stream
     * of the messages, so that it stays in front of them. */
    if (regex_test("(?i)\\bwarning\\b", messages->data, NULL) && kernels.count &&
        job->step->tool->cost > 1)
        spool_add(&job->output, fd, heading, strlen(heading));
    spool_add(&job->output, fd, messages->data, messages->size);
    messages->size = 0;
}

/* A status line that names a device ends the messages about that device. */
static void add_stream(struct job *job, int fd, struct view text)
{
    struct buf messages = {0};
    for (struct view line; text.size; text = view_from(text, line.size + 1)) {
        struct map parts = {0};
        line = view_line(text);
        if (!tool_prints_as_status(job->step->tool, view_string(line, 0), &parts))
            buf_add(&messages, line.data, line.size + (line.size < text.size));
        else if (map_get(&parts, "device"))
            add_messages(job, fd, &messages, map_get(&parts, "device"));
    }
    add_messages(job, fd, &messages, job->step->device);
}

static enum progress finish(struct job *job, void *state)
{
    struct buf streams[2] = {0};
    (void)state;
    if (job->step->kind != STEP_BACKEND || !step_is_built(job->step) || job_is_piece(job) ||
        !outcome_ok(job->entry.outcome) || job->scheduler->settings->of[SET_VERBOSE].on ||
        !spool_split(&job->output, &streams[0], &streams[1]) ||
        !(streams[0].size + streams[1].size))
        return PROGRESS_PASS;
    spool_clear(&job->output);
    for (int fd = 1; fd <= 2; fd++)
        add_stream(job, fd, (struct view){buf_string(&streams[fd - 1]), streams[fd - 1].size});
    return PROGRESS_PASS;
}

const struct runner quiet_runner = {.finish = finish};
