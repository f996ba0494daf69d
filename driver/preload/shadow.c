/* A library for LD_PRELOAD that makes a folder look like /, with no need for the namespaces that
 * clusters often forbid. It is loaded in front of the recorder, which so logs the paths that were
 * really used. The process must start in the shadow, so relative paths need no change. */
#include "preload/shadow.h"

#include "preload/interpose.h"
#include "preload/kernel.h"

#include <fcntl.h>
#include <limits.h>
#include <sys/syscall.h>

/* Returns PATH, or its shadow in BUFFER. */
static const char *shadow_of(const char *path, char *buffer, bool writes)
{
    const char *root = value_of(SHADOW_ROOT), *shown = value_of(SHADOW_SHOWS);
    if (root && path && strcmp(path, OWN_PROGRAM) == 0)
        return value_of(SHADOW_PROGRAM);
    if (!root || !path || *path != '/' || is_kernel_path(path) ||
        strlen(root) + strlen(path) >= PATH_MAX)
        return path;
    memcpy(stpcpy(buffer, root), path, strlen(path) + 1);
    return !writes && shown && strncmp(path, shown, strlen(shown)) == 0 &&
                   kernel(SYS_access, (long)buffer, F_OK, 0, 0) != 0
               ? path
               : buffer;
}

/* Takes the root off the front of the SIZE bytes at PATH. Returns how many are left. */
static long without_root(char *path, long size)
{
    const char *root = value_of(SHADOW_ROOT);
    long length = root ? (long)strlen(root) : 0;
    if (!root || size < length || memcmp(path, root, (size_t)length) != 0)
        return size;
    if (size > length && path[length] == '/') {
        memmove(path, path + length, (size_t)(size - length));
        return size - length;
    }
    if (size > length)
        path[1] = '\0';
    return 1;
}

static void unshadow_text(char *path)
{
    if (path)
        without_root(path, (long)strlen(path) + 1);
}

/* BEFORE and AFTER are statements, which see the arguments a to f; AFTER also sees `result`. */
#define STAND_IN(name, before, after)                                                              \
    function stand_in_##name __asm__(#name);                                                       \
    union word stand_in_##name(union word a, union word b, union word c, union word d,             \
                               union word e, union word f)                                         \
    {                                                                                              \
        static function *real;                                                                     \
        char buffers[2][PATH_MAX];                                                                 \
        real = real ? real : next(#name, NULL);                                                    \
        (void)buffers;                                                                             \
        before;                                                                                    \
        union word result = real(a, b, c, d, e, f);                                                \
        after;                                                                                     \
        return result;                                                                             \
    }

#define SHADOW(word, writes) (word).text = shadow_of((word).text, buffers[&(word) != &a], writes)
#define AND_64(kind, name) kind(name) kind(name##64)
#define OPEN(name) STAND_IN(name, SHADOW(a, b.integer &O_ACCMODE), )
#define OPEN_AT(name) STAND_IN(name, SHADOW(b, c.integer &O_ACCMODE), )
#define FOPEN(name) STAND_IN(name, SHADOW(a, *b.text != 'r' || strchr(b.text, '+')), )
#define LOOK(name) STAND_IN(name, SHADOW(a, false), )
#define LOOK_AT(name) STAND_IN(name, SHADOW(b, false), )
#define OLD_LOOK_AT(name) STAND_IN(name, SHADOW(c, false), )
#define WRITE(name) STAND_IN(name, SHADOW(a, true), )
#define RESOLVE(name) STAND_IN(name, SHADOW(a, false), unshadow_text(result.pointer))
#define READ_LINK(name)                                                                            \
    STAND_IN(name, SHADOW(a, false), result.number = without_root(b.pointer, result.number))
#define WORKING_FOLDER(name) STAND_IN(name, , unshadow_text(result.pointer))

// clang-format off
AND_64(OPEN, open) OPEN(__open_2) OPEN(__open64_2)
AND_64(OPEN_AT, openat) OPEN_AT(__openat_2) OPEN_AT(__openat64_2)
AND_64(FOPEN, fopen) AND_64(FOPEN, freopen)
AND_64(LOOK, stat) AND_64(LOOK, lstat) LOOK(access) LOOK(eaccess) LOOK(euidaccess) LOOK(opendir)
AND_64(LOOK_AT, fstatat) LOOK_AT(statx) LOOK_AT(faccessat)
AND_64(LOOK_AT, __xstat) AND_64(LOOK_AT, __lxstat) AND_64(OLD_LOOK_AT, __fxstatat)
READ_LINK(readlink) READ_LINK(__readlink_chk)
RESOLVE(realpath) RESOLVE(__realpath_chk) RESOLVE(canonicalize_file_name)
WORKING_FOLDER(getcwd) WORKING_FOLDER(__getcwd_chk) WORKING_FOLDER(get_current_dir_name)
AND_64(WRITE, creat) WRITE(unlink) WRITE(remove) WRITE(rmdir) WRITE(mkdir) WRITE(chmod)
STAND_IN(rename, (SHADOW(a, true), SHADOW(b, true)), )
    // clang-format on
