#include "config/build_folder.h"

#include "base/ancestors.h"
#include "base/fs.h"
#include "base/json.h"
#include "base/regex.h"
#include "config/compilers.h"

#include <unistd.h>

#define OUR_FOLDER ".sycl-cc"

/* Anyone can leave a file in a folder such as /tmp. */
static const char *trusted_text(const char *path)
{
    struct stat info;
    struct buf text = {0};
    return stat(path, &info) == 0 && (!info.st_uid || info.st_uid == geteuid()) &&
                   fs_read(path, SIZE_MAX, &text)
               ? buf_string(&text)
               : NULL;
}

static const char *meson_sources(const char *text)
{
    json *info = json_parse(text, strlen(text));
    const char *sources = json_text(json_get(info, "directories"), "source");
    sources = sources ? str_copy(sources) : NULL;
    json_free(info);
    return sources;
}

/* False unless DIR is the top of a folder that has been configured. */
static bool read_top(const char *dir, struct build_folder *folder)
{
    const char *cmake = trusted_text(path_join(dir, "CMakeCache.txt")),
               *meson = cmake ? NULL : trusted_text(path_join(dir, "meson-info/meson-info.json"));
    folder->path = dir;
    if (cmake)
        folder->sources = regex_first("^CMAKE_HOME_DIRECTORY:INTERNAL=([^\\r\\n]+)", cmake);
    if (meson)
        folder->sources = meson_sources(meson);
    return cmake || meson;
}

/* The nearest one in or above DIR, or NULL. */
static const struct build_folder *enclosing(const char *dir)
{
    struct build_folder *folder = NEW(struct build_folder);
    for (; strlen(dir) > 1; dir = path_dir(dir)) {
        if (read_top(dir, folder)) {
            folder->outer = enclosing(path_dir(dir));
            return folder;
        }
    }
    return NULL;
}

static struct build_folder *find(void)
{
    struct build_folder *folder = NEW(struct build_folder);
    const char *here = path_real(".");
    if (!here)
        return NULL;
    /* Trials run below one of these folders, and each of CMake's has a cache file of its own. */
    const char *cmake = strstr(here, "/CMakeFiles/"), *meson = strstr(here, "/meson-private"),
               *trials = cmake ? cmake : meson;
    folder->configuring = trials;
    folder->identifying = cmake && strstr(cmake, "/CompilerId");
    for (const char *dir = trials ? mem_copy(here, (size_t)(trials - here)) : here; strlen(dir) > 1;
         dir = path_dir(dir)) {
        if (read_top(dir, folder))
            return folder;
        /* CMake keeps a CMakeFiles in each subfolder, but identifies the compiler at the top. */
        if ((folder->is_new =
                 trials && (meson || folder->identifying || fs_is_dir(path_join(dir, OUR_FOLDER)))))
            return folder;
    }
    return NULL;
}

const struct build_folder *build_folder(void)
{
    static struct build_folder *folder;
    static bool sought;
    if (!sought && (folder = find()))
        folder->outer = enclosing(path_dir(folder->path));
    sought = true;
    return folder;
}

const char *build_folder_file(const struct build_folder *folder, const char *name)
{
    return str_format("%s/" OUR_FOLDER "/%s", folder->path, name);
}

bool build_folder_holds(const char *path)
{
    const char *real = build_folder() ? path_real(path) : NULL;
    const struct build_folder *folder = real ? enclosing(path_dir(real)) : NULL;
    return folder && str_equal(folder->path, build_folder()->path);
}

const char *build_folder_tool(void)
{
    struct strs above = ancestors();
    const char *tool = NULL;
    STR_EACH (process, &above) {
        const char *program = ancestor_program(process),
                   *dir = path_real(path_join(process, "cwd"));
        if (program && strs_match(compiler_rules()->build_tools, path_base(program)) && dir &&
            str_after(path_join(dir, ""), path_join(build_folder()->path, "")))
            tool = process;
    }
    return tool;
}

const char *build_folder_users_path(const char *path)
{
    if (*path == '/' || !build_folder())
        return path;
    struct strs above = fs_exists(path) ? (struct strs){0} : ancestors();
    STR_EACH (process, &above) {
        const char *dir = ancestor_variable(process, "PWD");
        if (dir && fs_exists(path_join(dir, path)))
            return path_join(dir, path);
    }
    return path_absolute(path);
}
