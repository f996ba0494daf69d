/* A library for LD_AUDIT, by which the twin (twin/protocol.h) gets the program's libraries. In the
 * program they are loaded already when an adapter or a driver asks for one, so the asker's own
 * search path must not decide. */
#include "twin/protocol.h"

#include <limits.h>
#include <link.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

unsigned la_version(unsigned version)
{
    return version;
}

static const char *substitute(const char *name)
{
    static char path[PATH_MAX];
    for (const char *line = getenv(SUBSTITUTES), *end; line && (end = strchr(line, '\n'));) {
        int length = (int)strcspn(end + 1, "\n");
        if (strlen(name) == (size_t)(end - line) && strncmp(name, line, strlen(name)) == 0) {
            snprintf(path, sizeof path, "%.*s", length, end + 1);
            return path;
        }
        line = end[1 + length] ? end + 2 + length : NULL;
    }
    return name;
}

static bool has_run_path(const struct link_map *asker)
{
    for (const ElfW(Dyn) *entry = asker->l_ld; entry && entry->d_tag != DT_NULL; entry++)
        if (entry->d_tag == DT_RUNPATH)
            return true;
    return false;
}

/* A library with a DT_RUNPATH of its own inherits no DT_RPATH. */
/* NOLINTNEXTLINE(readability-non-const-parameter): <link.h> declares it so. */
char *la_objsearch(const char *name, uintptr_t *cookie, unsigned flag)
{
    if (flag == LA_SER_ORIG)
        return (char *)substitute(name);
    bool is_inherited = flag == LA_SER_LIBPATH && strstr(name, INHERITED_MARK "/");
    /* NOLINTNEXTLINE(performance-no-int-to-ptr): a cookie starts as the asker's link map. */
    return is_inherited && has_run_path((const struct link_map *)*cookie) ? NULL : (char *)name;
}
