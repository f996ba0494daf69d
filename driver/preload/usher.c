/* A library for the front of LD_PRELOAD that brings the recorder past a wrapper script. A script
 * may act on the loader's variables, so it sees none of ours: the library takes itself out as it
 * loads, and comes back when the process becomes another program. It shares no code with sycl-cc.
 */
#include "preload/usher.h"

#include "preload/interpose.h"

#include <limits.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

#define PRELOAD "LD_PRELOAD="

static pid_t script;
static char *own_path;

static bool starts(const char *text, const char *start)
{
    return strncmp(text, start, strlen(start)) == 0;
}

/* In place, since a shell takes its variables from the third argument of main. */
__attribute__((constructor)) static void hide(void)
{
    char **entry = environ;
    while (*entry && !starts(*entry, PRELOAD))
        entry++;
    if (!*entry)
        return;
    char *list = *entry + strlen(PRELOAD), *rest = strchr(list, ':');
    script = getpid();
    own_path = strndup(list, strcspn(list, ":"));
    if (rest)
        memmove(list, rest + 1, strlen(rest + 1) + 1);
    for (; !rest && *entry; entry++)
        entry[0] = entry[1];
}

static const char *value_in(char *const *variables, const char *start)
{
    for (; *variables; variables++)
        if (starts(*variables, start))
            return *variables + strlen(start);
    return NULL;
}

static bool leads_to(const char *path, const char *program)
{
    char real[PATH_MAX];
    return realpath(path, real) && strcmp(real, program) == 0;
}

static bool search_leads_to(const char *name, const char *program)
{
    char path[PATH_MAX];
    const char *folders = value_of("PATH");
    for (size_t length; folders && *folders; folders += length + (folders[length] == ':')) {
        length = strcspn(folders, ":");
        snprintf(path, sizeof path, "%.*s%s%s", (int)length, folders, length ? "/" : "", name);
        if (access(path, X_OK) == 0)
            return leads_to(path, program);
    }
    return false;
}

/* VARIABLES for the program NAME. What the script's children start is left alone, and so is a
 * program whose loader someone debugs. */
static char *const *ushered(const char *name, bool searches, char *const *variables)
{
    const char *program = variables ? value_in(variables, USHER_PROGRAM "=") : NULL;
    if (getpid() != script || !own_path || !program || value_in(variables, "LD_DEBUG="))
        return variables;
    bool has_arrived =
        searches && !strchr(name, '/') ? search_leads_to(name, program) : leads_to(name, program);
    const char *first = has_arrived ? value_in(variables, USHER_LATER PRELOAD) : own_path,
               *others = value_in(variables, PRELOAD);
    size_t count = 0;
    while (variables[count])
        count++;
    char **copy = calloc(count + 2, sizeof *copy), **end = copy;
    if (!first || !copy ||
        asprintf(end++, PRELOAD "%s%s%s", first, others ? ":" : "", others ? others : "") < 0) {
        free((void *)copy);
        return variables;
    }
    for (; *variables; variables++) {
        char *entry =
            *variables + (has_arrived && starts(*variables, USHER_LATER) ? strlen(USHER_LATER) : 0);
        if (!starts(entry, PRELOAD))
            *end++ = entry;
    }
    return copy;
}

FIND_REAL(execve, execve, next("execve", NULL))
FIND_REAL(execvpe, execvpe, next("execvpe", NULL))

int execve(const char *path, char *const argv[], char *const envp[])
{
    return real_execve()(path, argv, ushered(path, false, envp));
}

int execvpe(const char *file, char *const argv[], char *const envp[])
{
    return real_execvpe()(file, argv, ushered(file, true, envp));
}

int execv(const char *path, char *const argv[])
{
    return execve(path, argv, environ);
}

int execvp(const char *file, char *const argv[])
{
    return execvpe(file, argv, environ);
}
