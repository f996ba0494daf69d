#include "runtime/environment.h"

#include "base/fs.h"
#include "objects/binary.h"

#include <fts.h>

struct library {
    const char *path;
    struct strs needed;
    bool uses_sycl, is_in_package;
};

struct survey {
    struct VEC(struct library) libraries;
    struct map by_name;
    struct strs runtimes;
};

static int by_name(const FTSENT **a, const FTSENT **b)
{
    return strcmp((*a)->fts_name, (*b)->fts_name);
}

static void add_library(struct survey *survey, const char *path, struct map *files)
{
    struct library *library = map_get(files, fs_identity(path));
    if (!library) {
        library = NEW(struct library);
        *library =
            (struct library){path, needed_by(path), .is_in_package = strstr(path, "-packages/")};
        map_put(files, fs_identity(path), library);
        vec_push(&survey->libraries, library);
    }
    map_put(&survey->by_name, path_base(path), library);
    if (strs_match(STRS("libsycl.so.[0-9]"), path_base(path)))
        vec_push(&survey->runtimes, path);
}

static struct survey survey_of(const char *folder)
{
    struct survey survey = {0};
    struct map files = {0};
    FTS *walk = fts_open((char *[]){str_copy(folder), NULL},
                         FTS_PHYSICAL | FTS_COMFOLLOW | FTS_NOCHDIR | FTS_NOSTAT, by_name);
    for (const FTSENT *entry; walk && (entry = fts_read(walk));)
        if (strs_match(STRS("*.so", "*.so.[0-9]*"), entry->fts_name))
            add_library(&survey, str_copy(entry->fts_path), &files);
    if (walk)
        fts_close(walk);
    return survey;
}

static void mark_users(const struct survey *survey)
{
    for (bool has_grown = true; has_grown;) {
        has_grown = false;
        VEC_EACH (struct library, library, &survey->libraries) {
            STR_EACH (soname, &library->needed) {
                const struct library *other = map_get(&survey->by_name, soname);
                if (!library->uses_sycl &&
                    (str_after(soname, "libsycl.so") || (other && other->uses_sycl)))
                    has_grown = library->uses_sycl = true;
            }
        }
    }
}

/* An extension of one package may need another's libraries, which it has imported first. */
static struct strs imported_before(const struct library *library, const struct survey *survey)
{
    struct strs paths = {0};
    STR_EACH (soname, &library->needed) {
        const struct library *other = map_get(&survey->by_name, soname);
        const char *rest = strstr(library->path, "-packages/");
        const char *package = rest ? strchr(rest + strlen("-packages/"), '/') : NULL;
        if (other && other->is_in_package && package &&
            strncmp(other->path, library->path, (size_t)(package + 1 - library->path)) != 0)
            vec_push(&paths, other->path);
    }
    return paths;
}

static const char *interpreter_of(const char *folder)
{
    struct strs paths = STRS(path_join(folder, "bin/python3"), path_join(folder, "bin/python"));
    STR_EACH (path, &paths)
        if (needed_by(path).count)
            return path;
    return NULL;
}

struct strs environment_load(const char *folder, struct loading *loading, struct diags *diags)
{
    struct survey survey = survey_of(path_absolute(folder));
    const char *interpreter = interpreter_of(path_absolute(folder));
    struct strs users = {0};
    bool has_extensions = false;
    mark_users(&survey);
    VEC_EACH (const struct library, library, &survey.libraries)
        has_extensions |= library->uses_sycl && library->is_in_package;
    /* What lies outside the packages counts as far as an extension needs it. */
    VEC_EACH (const struct library, library, &survey.libraries) {
        if (!library->uses_sycl || library->is_in_package != has_extensions || diags_failed(diags))
            continue;
        /* Whoever opens a library that is no module knows its folder. */
        bool is_module = library->is_in_package && !str_after(path_base(library->path), "lib");
        struct host host = {interpreter, imported_before(library, &survey),
                            STRS(is_module ? NULL : path_dir(library->path))};
        loading_add(loading, library->path, &host, diags);
        vec_push(&users, library->path);
    }
    if (users.count || !survey.runtimes.count)
        return users;
    vec_push(&loading->libraries.keys, path_base(survey.runtimes.items[0]));
    vec_push(&loading->libraries.values, survey.runtimes.items[0]);
    loading_add(loading, survey.runtimes.items[0], &(struct host){.program = interpreter}, diags);
    return survey.runtimes;
}
