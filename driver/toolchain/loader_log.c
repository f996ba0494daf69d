#include "toolchain/loader_log.h"

#include "base/fs.h"
#include "base/regex.h"

#include <string.h>

struct strs loader_log_variables(const char *dir)
{
    return STRS("LD_DEBUG=libs", str_format("LD_DEBUG_OUTPUT=%s/loader", dir));
}

/* The outermost folder on the way to FOLDER that does not exist. */
static const char *first_missing(const char *folder)
{
    while (!fs_is_dir(path_dir(folder)) && !str_equal(path_dir(folder), folder))
        folder = path_dir(folder);
    return folder;
}

/* The loader has tried PATH while it sought one of NAMES. */
static void add_attempt(const char *path, const struct strs *names, struct strs *loaded,
                        struct strs *watch)
{
    const char *folder = path_dir(path);
    if (!fs_is_dir(folder)) {
        strs_add(watch, first_missing(folder));
    } else if (*path == '/') {
        strs_add(watch, folder);
        /* A dangling link, or a library of another kind, may change without its folder. */
        if (lstat(path, &(struct stat){0}) == 0)
            strs_add(watch, path);
    } else {
        /* The tool ran elsewhere, so it has not seen what this folder offers. */
        STR_EACH (name, names) {
            strs_add(watch, path_join(folder, name));
            if (fs_is_file(path_join(folder, name)))
                strs_add(loaded, path_absolute(path_join(folder, name)));
        }
    }
}

void loader_log_read(const char *dir, struct strs *loaded, struct strs *watch)
{
    struct strs logs = fs_glob(dir, "loader.*");
    STR_EACH (path, &logs) {
        const char *text = fs_text(path), *log = text ? text : "";
        struct strs files =
                        regex_all("(?:calling init|initialize program): (/.*)", log, strlen(log)),
                    names = regex_all("find library=(\\S+)", log, strlen(log)),
                    tried = regex_all("trying file=(.*)", log, strlen(log));
        STR_EACH (file, &files) {
            strs_add(watch, file);
            if (fs_is_file(file))
                strs_add(loaded, file);
        }
        STR_EACH (attempt, &tried)
            add_attempt(attempt, &names, loaded, watch);
    }
    strs_sort(loaded);
}
