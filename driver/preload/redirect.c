/* A library for LD_PRELOAD that puts sycl-cc in front of each tool that clang-linker-wrapper
 * starts. That program ignores -B, and starts most of its tools by their full paths. */
#include "preload/redirect.h"

#include <dlfcn.h>
#include <errno.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>

static const char *stand_in;

__attribute__((constructor)) static void start(void)
{
    const char *own = getenv(REDIRECT_OWN_PRELOAD);
    if (strcmp(program_invocation_short_name, "clang-linker-wrapper") != 0)
        return;
    stand_in = getenv(REDIRECT_PROGRAM);
    /* The tools get the environment that they would have had. */
    if (own)
        setenv("LD_PRELOAD", own, 1);
    else
        unsetenv("LD_PRELOAD");
}

int posix_spawn(pid_t *pid, const char *path, const posix_spawn_file_actions_t *file_actions,
                const posix_spawnattr_t *attrp, char *const argv[], char *const envp[])
{
    union {
        void *object;
        __typeof__(posix_spawn) *code;
    } real = {dlvsym(RTLD_NEXT, "posix_spawn", "GLIBC_2.15")};
    size_t count = 0;
    while (argv[count])
        count++;
    const char **longer = stand_in && count ? calloc(count + 3, sizeof *longer) : NULL;
    if (!longer)
        return real.code(pid, path, file_actions, attrp, argv, envp);
    longer[0] = stand_in;
    longer[1] = STAND_IN_OPTION;
    longer[2] = path;
    memcpy(longer + 3, argv + 1, (count - 1) * sizeof *longer);
    int error = real.code(pid, stand_in, file_actions, attrp, (char **)longer, envp);
    free(longer);
    return error;
}
