#include "toolchain/probe_record.h"

#include "base/fs.h"
#include "cache/audit.h"
#include "cache/guests.h"
#include "cache/sighting.h"
#include "preload/shadow.h"

#include <string.h>

static struct action action_with(struct strs env)
{
    return (struct action){.bindings.folders = STRS(""), .changes = env};
}

static void add_path(struct probe_record *record, const char *path, bool is_loaded)
{
    if (is_kernel_path(path) || is_temporary(path))
        return;
    strs_add(&record->watch, path);
    if (fs_is_file(path) && (is_loaded || *path != '/'))
        strs_add(&record->loaded, path);
}

struct probe_record probe_record_of(const struct accesses *accesses, struct strs env,
                                    struct strs loads)
{
    struct strs guests = guests_of(accesses, loads);
    struct probe_record record = {.is_complete =
                                      !accesses->unseen && !guests_examine(&guests).reason};
    struct action action = action_with(env);
    struct map seen = {0};
    path_status_forget();
    if (guests.count && record.is_complete)
        dependency_add(&record.dependencies, &seen, &action, DEPENDS_ON_ENVIRONMENT,
                       WHOLE_ENVIRONMENT);
    VEC_EACH (const struct access, access, &accesses->list) {
        const char *text = access->text;
        enum dependency_kind search = dependency_of_search(access->kind);
        if (search || (access->kind == ACCESS_VARIABLE && !is_own_variable(text)))
            dependency_add(&record.dependencies, &seen, &action,
                           search ? search : DEPENDS_ON_VARIABLE, as_literal(text));
        struct strs offered = offered_files(search, text);
        STR_EACH (file, &offered)
            add_path(&record, file, false);
        /* A folder changes with each file in it. */
        if (access->kind == ACCESS_LOAD || access->kind == ACCESS_READ ||
            access->kind == ACCESS_LIST || (access->kind == ACCESS_LOOK && !fs_is_dir(text)))
            add_path(&record, text, access->kind == ACCESS_LOAD);
    }
    strs_sort(&record.loaded);
    return record;
}

bool probe_record_holds(const struct dependencies *dependencies, struct strs env)
{
    struct action action = action_with(env);
    return !dependencies_changed(dependencies, &action, NULL);
}
