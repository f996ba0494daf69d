#include "base/ancestors.h"

#include "base/fs.h"
#include "base/process.h"

#include <stdlib.h>
#include <time.h>
#include <unistd.h>

/* The fields of /proc/PID/stat, counted from the one after the program's name. */
enum { PARENT_FIELD = 1, START_FIELD = 19 };

static const char *stat_field(const char *process, size_t index)
{
    const char *text = fs_text(path_join(process, "stat")),
               *name_end = text ? strrchr(text, ')') : NULL;
    struct strs fields = name_end ? strs_split(name_end + 1, " ") : (struct strs){0};
    return strs_at(&fields, index);
}

struct strs ancestors(void)
{
    struct strs all = {0};
    for (const char *pid = str_format("%d", getppid()); pid && !str_equal(pid, "0");
         pid = stat_field(all.items[all.count - 1], PARENT_FIELD))
        vec_push(&all, str_format("/proc/%s", pid));
    return all;
}

const char *ancestor_program(const char *process)
{
    return path_follow(path_join(process, "exe"));
}

const char *ancestor_variable(const char *process, const char *name)
{
    struct buf entries = {0};
    const char *start = str_format("%s=", name);
    fs_read(path_join(process, "environ"), SIZE_MAX, &entries);
    for (size_t at = 0; at < entries.size; at += strlen(entries.data + at) + 1)
        if (str_after(entries.data + at, start))
            return str_after(entries.data + at, start);
    return NULL;
}

const char *ancestor_start_ticks(const char *process)
{
    return stat_field(process, START_FIELD);
}

double ancestor_started(const char *process)
{
    const char *ticks = ancestor_start_ticks(process);
    struct timespec up;
    if (!ticks || clock_gettime(CLOCK_BOOTTIME, &up) != 0)
        return clock_date();
    double booted = clock_date() - (double)up.tv_sec - (double)up.tv_nsec / 1e9;
    return booted + strtod(ticks, NULL) / (double)sysconf(_SC_CLK_TCK);
}
