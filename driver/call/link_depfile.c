#include "call/link_depfile.h"

#include "base/cleanup.h"
#include "base/fs.h"
#include "pass/depfile.h"

#include <string.h>

/* One name a line. GNU ld escapes nothing in it, and lld does. */
static bool is_gone(const char *line)
{
    const char *name = str_trim(line);
    if (str_ends(name, "\\") || str_ends(name, ":"))
        name = str_trim(mem_copy(name, strlen(name) - 1));
    const char *temp = env_get("TMPDIR") ? env_get("TMPDIR") : "/tmp";
    return (temp_dir() && str_after(name, temp_dir())) ||
           (str_after(name, temp) && !fs_exists(name) && !fs_exists(str_replace(name, "\\ ", " ")));
}

void link_depfile_mend(const struct link_line *line)
{
    struct buf old = {0}, text = {0};
    if (!line->depfile || !fs_is_file(line->depfile) || !fs_read(line->depfile, SIZE_MAX, &old))
        return;
    struct strs lines = strs_split(old.data, "\n"), inputs = {0};
    bool in_rule = true;
    STR_EACH (one, &lines) {
        bool goes_on = str_ends(one, "\\");
        if (!one_at || !is_gone(one))
            buf_format(&text, "%s\n", one);
        else if (in_rule && !goes_on)
            buf_char(&text, '\n');
        in_rule &= goes_on;
    }
    VEC_EACH (const struct link_file, file, &line->files)
        if (fs_is_file(file->path) && !is_gone(file->path) &&
            !strstr(buf_string(&text), file->path))
            vec_push(&inputs, file->path);
    if (fs_write(line->depfile, text.data, text.size))
        depfile_add(line->depfile, &inputs, true);
}
