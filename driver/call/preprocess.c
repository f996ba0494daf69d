#include "call/preprocess.h"

#include "base/cleanup.h"
#include "base/fs.h"
#include "plan/passes.h"
#include "run/runners.h"
#include "run/scan.h"
#include "run/scheduler.h"

#include <fcntl.h>
#include <string.h>
#include <unistd.h>

/* Writes TEXT, less the markers that name our temp files. */
static bool write_text(int fd, struct view text)
{
    const char *unwritten = text.data, *end = text.data + text.size, *folder = temp_dir();
    for (const char *hit = text.data;
         (hit = memmem(hit, (size_t)(end - hit), folder, strlen(folder)));) {
        const char *line = memrchr(text.data, '\n', (size_t)(hit - text.data));
        hit = memchr(hit, '\n', (size_t)(end - hit));
        hit = hit ? hit : end;
        if (!line || line[1] != '#')
            continue;
        if (!fs_write_fd(fd, unwritten, (size_t)(line - unwritten)))
            return false;
        unwritten = hit;
    }
    return fs_write_fd(fd, unwritten, (size_t)(end - unwritten));
}

static bool write_texts(const struct scans *scans, const char *output)
{
    int fd = output ? open(output, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666) : STDOUT_FILENO;
    bool written = fd >= 0;
    VEC_EACH (const struct scan, scan, scans)
        written = written && write_text(fd, scan->text);
    return (fd < 0 || !output || close(fd) == 0) && written;
}

static struct plan *plan_of_compile(const struct call *call, struct strs more)
{
    struct strs argv = {0};
    STR_EACH (word, &call->argv)
        vec_push(&argv, str_equal(word, "-E") ? "-c" : word);
    strs_append(&argv, more);
    struct call compile = call_of(argv, call->settings);
    struct plan *plan = call_plan(&compile);
    plan_prepare(plan);
    return plan;
}

bool preprocess_passes(const struct call *call, struct strs more)
{
    const struct plan *plan = plan_of_compile(call, more);
    struct steps passes = {0};
    bool has_host = false;
    if (plan->refusal.reason)
        return false;
    VEC_EACH (struct step, pass, &plan->steps) {
        if (!step_is_pass(pass))
            continue;
        if (!pass->passes || !pass_reads_source(pass))
            return false;
        vec_push(&passes, pass);
        has_host |= pass->kind == STEP_HOST_PASS;
    }
    if (!has_host || !empty_file())
        return false;
    /* On a miss the compile follows, and finds these scans in the cache. */
    struct scheduler scheduler = {.settings = call->settings, .runners = all_runners};
    struct scans scans = {0};
    VEC_EACH (struct step, pass, &passes)
        vec_push(&scans, scan_of(&scheduler, pass, ROLE_KEPT_SCAN));
    scheduler_run(&scheduler);
    VEC_EACH (struct scan, scan, &scans)
        if (!scan_read(scan))
            return false;
    return write_texts(&scans, command_value(call->command, ARG_OUTPUT));
}
