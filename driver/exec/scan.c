#include "exec/scan.h"

#include "base/cleanup.h"
#include "pass/options.h"

#include <unistd.h>

const char *empty_file(void)
{
    static const char *path;
    if (!path && (path = temp_path("empty")) && !fs_write(path, "", 0))
        path = NULL;
    return path;
}

struct scan *scan_add(struct pool *pool, const struct step *pass)
{
    if (!empty_file())
        return NULL;
    struct scan *scan = NEW(struct scan);
    *scan = (struct scan){.path = temp_path("scan.ii"), .depfile = temp_path("scan.d")};
    struct step *step = NEW(struct step);
    *step = (struct step){.kind = STEP_OTHER,
                          .tool = pass->tool,
                          .triple = pass->triple,
                          .source = pass->source,
                          .argv = pass_scan_argv(pass, scan->path, scan->depfile, empty_file()),
                          .priority = pass->priority};
    scan->job = pool_add(pool, step);
    scan->job->is_scan = true;
    return scan;
}

bool scan_read(struct scan *scan)
{
    if (scan->was_read)
        return !scan->failed;
    struct buf messages = {0};
    const struct job *job = scan->job;
    scan->was_read = true;
    scan->failed = job->cancelled || !outcome_ok(job->process.outcome) ||
                   !spool_split(&job->output, &messages, &messages) ||
                   !view_open(&scan->text, scan->path) || !view_starts(scan->text, "# 1 \"");
    scan->messages = buf_string(&messages);
    return !scan->failed;
}

void scan_release(struct scan *scan)
{
    view_close(&scan->text);
    unlink(scan->path);
    scan->was_read = scan->failed = true;
}

struct scans scan_all(const struct steps *passes, const struct settings *settings)
{
    struct pool *pool = NEW(struct pool);
    struct scans scans = {0};
    pool->settings = settings;
    if (!empty_file())
        return scans;
    VEC_EACH (const struct step, pass, passes)
        vec_push(&scans, scan_add(pool, pass));
    pool_run(pool);
    VEC_EACH (struct scan, scan, &scans)
        if (!scan_read(scan))
            return (struct scans){0};
    return scans;
}
