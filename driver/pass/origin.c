#include "pass/origin.h"

#include "base/option.h"
#include "base/regex.h"

#include <ctype.h>

/* The compiler's own headers, among the files in the folders that it searches unasked. */
static const struct strs own_headers = LIST("*/include/sycl/*", "*/include/CL/*",
                                            "*/lib/clang/*/include/*", "*/opt/compiler/include/*");

bool marker_read(struct view line, struct marker *marker)
{
    size_t at = strlen("# "), number = 0;
    if (!view_starts(line, "# "))
        return false;
    for (; at < line.size && isdigit((unsigned char)line.data[at]); at++)
        number = 10 * number + (size_t)(line.data[at] - '0');
    struct view quoted = view_from(line, at);
    const char *close = memrchr(quoted.data, '"', quoted.size);
    if (!view_starts(quoted, " \"") || close == quoted.data + 1)
        return false;
    struct view flags = view_from(line, (size_t)(close - line.data));
    *marker = (struct marker){.line = number,
                              .path = {quoted.data + 2, (size_t)(close - quoted.data - 2)},
                              .enters = view_starts(flags, "\" 1"),
                              .leaves = view_starts(flags, "\" 2")};
    return true;
}

const char *marker_path(struct marker marker)
{
    char *path = mem_copy(marker.path.data, marker.path.size), *to = path;
    for (const char *at = path; *at; at++) {
        if (*at == '\\' && strspn(at + 1, "01234567") >= 3) {
            *to++ = (char)strtol(mem_copy(at + 1, 3), NULL, 8);
            at += 3;
        } else {
            at += *at == '\\' && at[1];
            *to++ = *at;
        }
    }
    *to = '\0';
    return path;
}

struct strs marker_files(struct view text)
{
    struct strs files = {0};
    struct map seen = {0};
    while (text.size) {
        struct view line = view_line(text);
        struct marker marker;
        const char *path = marker_read(line, &marker) ? marker_path(marker) : NULL;
        if (path && map_add(&seen, path) && fs_is_file(path))
            vec_push(&files, path);
        text = view_from(text, line.size + 1);
    }
    return files;
}

struct strs origin_folders(const struct step *pass)
{
    struct strs named = option_values(&pass->argv,
                                      STRS("-internal-isystem", "-internal-externc-isystem")),
                folders = {0};
    struct map seen = {0};
    STR_EACH (folder, &named) {
        const char *real = map_add(&seen, folder) ? path_real(folder) : NULL;
        if (real)
            strs_add(&folders, str_format("%s/", real));
    }
    return folders;
}

enum origin origin_of(const char *path, const struct strs *folders)
{
    if (str_equal(path, "<built-in>") || str_equal(path, "<command line>"))
        return ORIGIN_PREDEFINED;
    /* Package managers link single files into these folders, so only the folder is resolved. */
    const char *real = path_real(path_dir(path));
    path = real ? path_join(real, path_base(path)) : "";
    STR_EACH (folder, folders)
        if (str_after(path, folder))
            return strs_match(own_headers, path) ? ORIGIN_COMPILER : ORIGIN_SYSTEM;
    return ORIGIN_USER;
}
