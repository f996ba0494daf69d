/* Runs a backend step on a node, in a folder of its own. */
#include "base/cleanup.h"
#include "cache/backend_action.h"
#include "config/plan_tools.h"
#include "remote/service.h"
#include "run/cache.h"
#include "run/identify.h"
#include "run/runners.h"
#include "toolchain/search.h"

#include <unistd.h>

static void adopt_variables(const struct tool *tool, const struct strs *theirs)
{
    struct strs ours = backend_variables(tool);
    STR_EACH (variable, &ours)
        unsetenv(str_until(variable, "="));
    env_change(theirs);
}

static bool write_files(const struct container *request, const struct action *action)
{
    size_t item = BACKEND_INPUTS;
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
    const struct action *wanted = job->scheduler->owner, *ours = job->identity->action;
    (void)state;
    return ours && str_equal(ours->key, wanted->key) ? PROGRESS_PASS : PROGRESS_DONE;
}

static void take_result(struct service *service, const struct job *job)
{
    struct result result;
    service->outcome = job->entry.outcome;
    spool_read(&job->output, &service->streams[0], &service->streams[1]);
    if (!outcome_ok(service->outcome))
        return;
    struct refusal refusal = cache_gather(job, job->identity->action, &result);
    struct view image;
    view_open(&image, job->step->outputs.items[0]->file->path);
    container_add_text(&service->body, refusal.reason ? refusal_text(refusal) : "");
    container_add(&service->body, image);
    if (!refusal.reason)
        result_serialise(&result, &service->body);
}

const char *serve_backend(struct service *service)
{
    static const struct runner key_runner = {.start = compare_keys};
    static const struct runner *const runners[] = {&identify_runner, &key_runner, &here_runner,
                                                   NULL};
    struct strs words = container_texts(&service->request, BACKEND_ACTION),
                folders = path_list("PATH");
    struct action *action = action_parse(&words);
    const struct tool *tool = action ? tool_named(action->tool_name) : NULL;
    const char *program = container_text(&service->request, REQUEST_PROGRAM);
    if (!tool || !tool->cache)
        return "has another release of sycl-cc";
    if (!search_accepts(program) && !(program = search_program(&folders, path_base(program))))
        return str_format("lacks %s", tool->name);
    struct strs variables = container_texts(&service->request, BACKEND_VARIABLES);
    adopt_variables(tool, &variables);
    struct strs argv = temp_dir() ? action_bind(action, program, temp_dir()) : (struct strs){0};
    if (!argv.count || !write_files(&service->request, action) || chdir(temp_dir()) != 0)
        return "cannot write to its temporary folder";
    struct scheduler scheduler = {
        .settings = service->settings, .runners = runners, .owner = action};
    const struct job *job = scheduler_add(&scheduler, step_new(argv, tool, NULL), NULL);
    scheduler_run(&scheduler);
    if (!job->entry.id)
        return str_format("has another release of %s or of its libraries, or runs it differently",
                          tool->name);
    take_result(service, job);
    return NULL;
}
