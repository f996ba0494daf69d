#include "run/scan.h"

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

static struct scan *add(struct scheduler *scheduler, const struct step *pass, enum step_role role,
                        struct strs options, argv_editor *edit)
{
    struct scan *scan = NEW(struct scan);
    *scan = (struct scan){.path = temp_path("scan.ii"), .depfile = temp_path("scan.d")};
    struct step *step = pass_redirected(pass, scan->path, scan->depfile, empty_file());
    /* The preprocessor does not read these, and without them a scan serves other commands too. */
    STR_EACH (word, &step->argv)
        if (word_at && strs_match(STRS("-dwarf-debug-flags", "-record-command-line"),
                                  step->argv.items[word_at - 1]))
            step->argv.items[word_at] = "-";
    step_add_options(step, options);
    if (edit)
        step = step_derive(step, edit(pass, step->argv));
    step->role = role;
    step->source = pass->source;
    scan->job = scheduler_add(scheduler, step, NULL);
    return scan;
}

struct scan *scan_of(struct scheduler *scheduler, struct step *pass, enum step_role role)
{
    /* Text that holds the time would differ from pass to pass. */
    if (!pass->scan)
        pass->scan = add(scheduler, pass, role, STRS("-E", "-dD", "-Werror=date-time"), NULL);
    return pass->scan;
}

struct scan *scan_add(struct scheduler *scheduler, const struct step *pass, struct strs options,
                      argv_editor *edit)
{
    return add(scheduler, pass, ROLE_SCAN, options, edit);
}

bool scan_read(struct scan *scan)
{
    if (scan->was_read)
        return !scan->failed;
    struct buf messages = {0};
    const struct job *job = scan->job;
    scan->was_read = true;
    scan->failed = job->is_cancelled || !outcome_ok(job->entry.outcome) ||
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

void scans_release(const struct job *job)
{
    const struct passes *passes = job->step->passes;
    VEC_EACH (const struct step, pass, &passes->device)
        if (pass->job != job && pass->job->state != JOB_DONE)
            return;
    VEC_EACH (const struct step, pass, &passes->device)
        if (pass->scan)
            scan_release(pass->scan);
    if (passes->host && passes->host->scan)
        scan_release(passes->host->scan);
}
