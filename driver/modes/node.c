#include "modes/node.h"

#include "base/cleanup.h"
#include "base/container.h"
#include "base/diag.h"
#include "base/fs.h"
#include "base/process.h"
#include "cache/action.h"
#include "cache/backend_action.h"
#include "config/plan_tools.h"
#include "config/settings.h"
#include "config/tool.h"
#include "plan/step.h"
#include "run/identify.h"
#include "run/request.h"
#include "run/runners.h"
#include "run/scheduler.h"
#include "run/spool.h"
#include "toolchain/search.h"

#include <errno.h>
#include <limits.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/time.h>
#include <time.h>
#include <unistd.h>

static void on_alarm(int signal)
{
    int saved = errno;
    (void)signal;
    /* The caller has gone, and an engine such as ssh passes no signal on. */
    if (write(1, NODE_HEARTBEAT, sizeof NODE_HEARTBEAT - 1) < 0 && errno == EPIPE)
        raise(SIGTERM);
    errno = saved;
}

/* 0 ends the heartbeat. */
static void beat_every(time_t seconds)
{
    sigaction(SIGALRM, &(struct sigaction){.sa_handler = on_alarm, .sa_flags = SA_RESTART}, NULL);
    setitimer(ITIMER_REAL, &(struct itimerval){{.tv_sec = seconds}, {.tv_sec = seconds}}, NULL);
    if (seconds)
        on_alarm(SIGALRM);
}

static void adopt_variables(const struct tool *tool, const struct action *action)
{
    struct strs ours = backend_variables(tool);
    STR_EACH (variable, &ours)
        unsetenv(str_until(variable, "="));
    STR_EACH (variable, &action->variables)
        if (env_name_matches(tool->variables, variable))
            putenv(str_copy(variable));
}

static bool write_files(const struct container *request, const struct action *action)
{
    size_t item = REQUEST_INPUTS;
    VEC_EACH (const struct action_file, file, &action->files) {
        struct view bytes =
            file->role == FILE_INPUT ? container_item(request, item++) : (struct view){"", 0};
        if (!fs_write(action->bindings.files.items[file_at], bytes.data, bytes.size))
            return false;
    }
    return true;
}

/* An equal key means the same tool, and the same arguments after any script in front of it. */
static enum progress compare_keys(struct job *job, void *state)
{
    const struct action *wanted = job->scheduler->owner, *ours = job->identity->shared;
    (void)state;
    return ours && str_equal(ours->key, wanted->key) ? PROGRESS_PASS : PROGRESS_DONE;
}

static void add_result(struct container *response, const struct job *job,
                       const struct action *action)
{
    struct outcome outcome = job->entry.outcome;
    struct buf streams[2] = {0};
    spool_read(&job->output, &streams[0], &streams[1]);
    container_add_number(response, (uint64_t)outcome.status);
    container_add_number(response, (uint64_t)outcome.signal);
    container_add_number(response, (uint64_t)(outcome.cpu_seconds * 1e6));
    container_add_number(response, outcome.peak_bytes);
    for (size_t i = 0; i < COUNT(streams); i++)
        container_add(response, (struct view){buf_string(&streams[i]), streams[i].size});
    VEC_EACH (const struct action_file, file, &action->files) {
        struct view bytes;
        if (file->role != FILE_OUTPUT)
            continue;
        view_open(&bytes, action->bindings.files.items[file_at]);
        container_add(response, bytes);
    }
}

static void serve(const struct container *request, struct container *response)
{
    static const struct runner key_runner = {.start = compare_keys};
    static const struct runner *const runners[] = {&identify_runner, &key_runner, &here_runner,
                                                   NULL};
    struct strs words = container_texts(request, REQUEST_ACTION), folders = path_list("PATH");
    struct action *action = action_parse(&words);
    const struct tool *tool = action ? tool_named(action->tool_name) : NULL;
    const char *program = container_text(request, REQUEST_PROGRAM);
    if (!tool || !tool->cache ||
        (!search_accepts(program) && !(program = search_program(&folders, path_base(program)))))
        return;
    adopt_variables(tool, action);
    struct strs argv = temp_dir() ? action_bind(action, program, temp_dir()) : (struct strs){0};
    if (!argv.count || !write_files(request, action) || chdir(temp_dir()) != 0) {
        container_add_text(response, action->key);
        return;
    }
    /* Any engine has the runner work out the action for other machines. */
    struct strs flags =
        STRS(SETTING_FLAG_PREFIX "cache=off", SETTING_FLAG_PREFIX "remote-run=node");
    struct scheduler scheduler = {.settings = settings_load(&flags, NULL, &(struct diags){0}),
                                  .runners = runners,
                                  .owner = action};
    const struct job *job = scheduler_add(&scheduler, step_new(argv, tool, NULL), NULL);
    scheduler_run(&scheduler);
    container_add_text(response, job->identity->shared ? job->identity->shared->key : "");
    if (job->entry.id)
        add_result(response, job, action);
}

void node_main(void)
{
    char host[HOST_NAME_MAX + 1] = "";
    struct buf input = {0};
    struct container response = {0};
    fs_read_fd(0, SIZE_MAX, &input);
    struct container request = container_read((struct view){buf_string(&input), input.size});
    if (!str_equal(container_text(&request, REQUEST_VERSION), VERSION)) {
        fputs("sycl-cc " VERSION ": the request on stdin is cut short, or from another release\n",
              stderr);
        cleanup_exit(1);
    }
    gethostname(host, sizeof host - 1);
    container_add_text(&response, host);
    cleanup_arm();
    beat_every(NODE_HEARTBEAT_SECONDS);
    serve(&request, &response);
    beat_every(0);
    cleanup_exit(!container_write(&response, STDOUT_FILENO));
}
