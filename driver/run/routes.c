#include "run/routes.h"

#include "base/diag.h"
#include "run/identify.h"

static bool asks_only_for_first(const struct accesses *accesses, const struct strs *paths)
{
    struct map asked = {0};
    VEC_EACH (const struct access, access, &accesses->list)
        map_add(&asked, access->text);
    STR_EACH (path, paths) {
        bool is_first = path_at % 2 == 0;
        /* A pass under its mapped name spells its working folder in a way of its own. */
        if (is_first ? !map_get(&asked, path) && !fs_is_dir(path) : map_get(&asked, path) != NULL) {
            trace("cache: the preprocessor %s for %s", is_first ? "does not ask" : "asks", path);
            return false;
        }
    }
    return !accesses->unseen;
}

enum progress takes_first_routes(struct job *job, const struct result *result,
                                 struct routes *routes)
{
    if (!routes->paths.count)
        return PROGRESS_DONE;
    if (!routes->scan && (!step_is_built(job->step) || !empty_file()))
        return PROGRESS_PASS;
    if (!routes->scan)
        routes->scan = scan_add(job->scheduler, job->step, STRS("-Eonly", "-w"), NULL);
    const struct job *scan = routes->scan->job;
    if (!job_await(job, routes->scan->job))
        return PROGRESS_WAIT;
    /* A file may have changed meanwhile. */
    if (scan->is_cancelled || !outcome_ok(scan->entry.outcome) ||
        !asks_only_for_first(&scan->accesses, &routes->paths) ||
        dependencies_changed(&result->dependencies, job->identity->action,
                             job->scheduler->settings))
        return PROGRESS_PASS;
    routes->paths.count = 0;
    return PROGRESS_DONE;
}
