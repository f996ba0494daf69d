#include "modes/standin.h"

#include "base/cleanup.h"
#include "base/fs.h"
#include "config/family.h"
#include "config/handover.h"
#include "config/layout.h"
#include "exec/pool.h"
#include "exec/verify.h"
#include "explain/report.h"
#include "remote/outage.h"
#include "toolchain/search.h"

#include <stdio.h>
#include <stdlib.h>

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

void standin_main(struct strs argv)
{
    const char *name = path_base(argv.items[0]);
    if (str_equal(handover_get(HANDOVER_STANDING_IN), name))
        give_up(name, "it is a wrapper that leads back to sycl-cc");
    handover_set(HANDOVER_STANDING_IN, name);
    leave_path();
    struct strs command = STRS(real_tool(name));
    if (!command.count)
        give_up(name, "it is not on PATH");
    strs_append(&command, strs_from(&argv, 1));

    /* Mistakes in the settings, and a journal that fails, are for the caller to report, once. */
    const struct settings *settings = settings_load(&(struct strs){0}, NULL, &(struct diags){0});
    trace_enable(settings->of[SET_VERBOSE].on);
    journal_open(settings, handover_get(HANDOVER_OUTPUT));
    cleanup_arm();
    struct pool pool = {.settings = settings, .failures = handover_get(HANDOVER_FAILURES)};
    const struct job *job = pool_add(&pool, step_new(command, family_tool(name), NULL));
    pool_run(&pool);
    spool_replay(&job->output, show, NULL);
    struct diags diags = {0};
    outage_report(&diags);
    verify_report(&diags);
    report_print(&diags, settings);
    process_end_as(diags_failed(&diags) ? (struct outcome){.status = 1} : job->result.outcome);
}
