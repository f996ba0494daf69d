#include "modes/standin.h"

#include "base/cleanup.h"
#include "base/diag.h"
#include "base/fs.h"
#include "base/process.h"
#include "config/handover.h"
#include "config/layout.h"
#include "config/plan_tools.h"
#include "config/settings.h"
#include "config/tool.h"
#include "explain/failed_step.h"
#include "explain/report.h"
#include "journal/writer.h"
#include "plan/step.h"
#include "run/rehearsal.h"
#include "run/runners.h"
#include "run/scheduler.h"
#include "run/spool.h"
#include "run/verify.h"
#include "store/outage.h"
#include "toolchain/search.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { STATUS_NOT_FOUND = 127 };

bool standin_called(const char *argv0)
{
    return fs_is_file(path_join(standin_dir(), path_base(argv0)));
}

/* So that a script in front of the tool, which looks for it by name, does not find us. */
static void leave_path(void)
{
    struct strs all = path_list("PATH"), kept = {0};
    STR_EACH (dir, &all)
        if (!str_equal(path_real(dir), path_real(standin_dir())))
            vec_push(&kept, dir);
    if (kept.count != all.count)
        setenv("PATH", strs_join(&kept, ":"), 1);
}

static const char *real_tool(const char *name)
{
    struct strs dirs = path_list("PATH");
    const char *located = handover_get_tool(name);
    return located && search_accepts(located) ? located : search_program(&dirs, name);
}

static _Noreturn void give_up(const char *name, const char *why)
{
    fprintf(stderr, "sycl-cc: error: cannot run %s: %s\n", name, why);
    cleanup_exit(STATUS_NOT_FOUND);
}

static void show(void *unused, int fd, const char *data, size_t size)
{
    (void)unused;
    fs_write_fd(fd, data, size);
}

/* Returns the command with the real tool. */
static struct strs real_command(struct strs argv)
{
    const char *name = path_base(argv.items[0]);
    leave_path();
    if (strchr(argv.items[0], '/') && !is_self(argv.items[0]))
        return argv;
    if (str_equal(handover_get(HANDOVER_STANDING_IN), name))
        give_up(name, "it is a wrapper that leads back to sycl-cc");
    handover_set(HANDOVER_STANDING_IN, name);
    if (!(argv.items[0] = real_tool(name)))
        give_up(name, "it is not on PATH");
    return argv;
}

/* For the linker, and for any tool that we do not know. */
static _Noreturn void become(struct strs argv)
{
    const char *notes = handover_get(HANDOVER_REHEARSAL);
    if (notes && rehearsal_has_notes(notes))
        cleanup_exit(1);
    process_exec(argv);
    give_up(argv.items[0], strerror(errno));
}

void standin_main(struct strs argv)
{
    const struct tool *tool = tool_named(path_base(argv.items[0]));
    argv = real_command(argv);
    if (!tool || tool->kind == TOOL_LINKER)
        become(argv);

    /* Mistakes in the settings, and a journal that fails, are for the caller to report, once. */
    const struct settings *settings = settings_load(&(struct strs){0}, NULL, &(struct diags){0});
    trace_enable(settings->of[SET_VERBOSE].on);
    journal_open(settings, handover_get(HANDOVER_OUTPUT));
    cleanup_arm();

    const char *records = handover_get(HANDOVER_FAILURES), *temp = handover_get(HANDOVER_TEMPORARY);
    struct failed_steps failures = {0};
    struct scheduler scheduler = {
        .settings = settings, .runners = all_runners, .failures = records ? &failures : NULL};
    const struct job *job =
        scheduler_add(&scheduler, step_new(argv, tool, temp ? path_join(temp, "") : NULL), NULL);
    scheduler_run(&scheduler);
    spool_replay(&job->output, show, NULL);
    failed_steps_save(&failures, records);

    struct diags diags = {0};
    outage_report(&diags);
    verify_report(&diags);
    report_print(&diags, settings);
    process_end_as(diags_failed(&diags) ? (struct outcome){.status = 1} : job->entry.outcome);
}
