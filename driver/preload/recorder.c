/* A library for LD_PRELOAD that logs what a tool learns of its surroundings through the C library.
 * It stands in for each function that takes a path, reads a variable or a clock, or starts a
 * program. Its other parts, which note.h joins, look at clang's front end. It changes no result,
 * and shares no code with sycl-cc. */
#include "preload/recorder.h"

#include "preload/interpose.h"
#include "preload/kernel.h"
#include "preload/note.h"

#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>
#include <xxhash.h>

static struct access_log *access_log;
static long own_process;
static bool has_read;
static uint64_t first_variables;

static void add(struct access *entry, const char *text)
{
    size_t length = strlen(text) + 1;
    entry->size = (uint32_t)((sizeof *entry + length + 7) & ~(size_t)7);
    uint64_t at = atomic_fetch_add(&access_log->used, entry->size);
    if (at + entry->size > sizeof access_log->entries)
        return;
    memcpy(access_log->entries + at + sizeof *entry, text, length);
    memcpy(access_log->entries + at, entry, sizeof *entry);
}

static uint64_t sum_of_variables(void)
{
    uint64_t sum = 0;
    for (char **variable = environ; variable && *variable; variable++)
        sum += XXH3_64bits(*variable, strlen(*variable));
    return sum;
}

static void note_settings(void)
{
    char change[sizeof "ffffffffffffffff"];
    uint64_t sum = sum_of_variables() - first_variables;
    snprintf(change, sizeof change, "%lx", sum);
    note(ACCESS_SETTING, sum ? change : NULL, true);
}

/* Another library's constructor may call us before our own has run. */
__attribute__((constructor)) void start(void)
{
    if (own_process || !environ)
        return;
    own_process = getpid();
    long fd = kernel(SYS_open, (long)value_of(RECORDER_LOG), O_RDWR | O_CLOEXEC, 0, 0);
    if (fd < 0)
        return;
    void *log = mmap(NULL, sizeof *access_log, PROT_READ | PROT_WRITE, MAP_SHARED, (int)fd, 0);
    kernel(SYS_close, fd, 0, 0, 0);
    access_log = log == MAP_FAILED ? NULL : log;
    if (!access_log)
        return;
    add(&(struct access){.kind = ACCESS_START}, "");
    first_variables = sum_of_variables();
    loading_start();
    maths_start();
    folders_load();
    messages_start();
    if (has_folders())
        slabs_watch();
}

void note(enum access_kind kind, const char *text, bool found)
{
    if (access_log && text)
        add(&(struct access){.kind = (uint16_t)kind, .found = found}, text);
}

__attribute__((destructor)) static void end(void)
{
    static bool has_ended;
    if (has_ended || getpid() != own_process)
        return;
    has_ended = true;
    if (has_folders())
        slabs_read();
    messages_end();
    note_loading();
    loading_end();
    note_settings();
    note_maths();
    note(ACCESS_END, "", true);
}

static struct access_log *suspended_log;
static uint64_t used_at_suspension;

void sycl_cc_suspend_recording(void)
{
    note_loading();
    note(ACCESS_PAUSE, "", true);
    suspended_log = access_log;
    used_at_suspension = access_log ? access_log->used : 0;
    access_log = NULL;
}

void sycl_cc_resume_recording(void)
{
    own_process = getpid();
    access_log = suspended_log;
    if (!access_log)
        return;
    uint64_t used = atomic_exchange(&access_log->used, used_at_suspension);
    if (used <= sizeof access_log->entries)
        memset(access_log->entries + used_at_suspension, 0, used - used_at_suspension);
}

static bool is_absence(bool succeeded)
{
    return !succeeded && (errno == ENOENT || errno == ENOTDIR);
}

/* False for a path relative to another folder than the working one. */
static bool is_plain(int folder, const char *path)
{
    if (folder != AT_FDCWD && path && *path && *path != '/')
        note(ACCESS_UNSEEN, "a path relative to a descriptor", true);
    return path && *path && (folder == AT_FDCWD || *path == '/');
}

static void note_look(int folder, const char *path, bool succeeded)
{
    if (is_plain(folder, path))
        note(ACCESS_LOOK, path, !is_absence(succeeded));
}

static void note_write(int folder, const char *path)
{
    if (is_plain(folder, path))
        note(ACCESS_WRITE, path, false);
}

static uint64_t hash_of(int fd)
{
    char chunk[4096];
    XXH3_state_t state;
    XXH3_64bits_reset(&state);
    ssize_t got;
    for (off_t at = 0; (got = kernel(SYS_pread64, fd, (long)chunk, sizeof chunk, at)) > 0;
         at += got)
        XXH3_64bits_update(&state, chunk, (size_t)got);
    return XXH3_64bits_digest(&state);
}

/* icpx opens its clang, of 200 MB, twice in each run. A large program is judged by its times. */
static bool is_worth_hashing(const struct stat *info)
{
    enum { LARGE_PROGRAM = 4 << 20 };
    return S_ISREG(info->st_mode) && (info->st_size < LARGE_PROGRAM || !(info->st_mode & S_IXUSR));
}

static void note_open(int folder, const char *path, int flags, int fd)
{
    struct stat info = {0};
    if (!access_log || !is_plain(folder, path))
        return;
    has_read = true;
    /* `found` says that what the file held before may remain. */
    if ((flags & O_ACCMODE) != O_RDONLY)
        note(ACCESS_WRITE, path, !(flags & (O_TRUNC | O_EXCL)));
    else if (fd < 0 || kernel(SYS_fstat, fd, (long)&info, 0, 0) != 0 || S_ISDIR(info.st_mode))
        note_look(folder, path, fd >= 0);
    else
        add(&(struct access){.kind = ACCESS_READ,
                             .found = S_ISREG(info.st_mode),
                             .inode = info.st_ino,
                             .changed_ns = (uint64_t)(info.st_ctim.tv_sec * 1000000000 +
                                                      info.st_ctim.tv_nsec),
                             .content = is_worth_hashing(&info) ? hash_of(fd) : 0},
            path);
}

static void note_fopen(const char *path, const char *mode, void *stream)
{
    int flags = *mode == 'w'                        ? O_WRONLY | O_TRUNC
                : *mode == 'a' || strchr(mode, '+') ? O_WRONLY
                                                    : O_RDONLY;
    note_open(AT_FDCWD, path, flags, stream ? fileno(stream) : -1);
}

/* Follows the C library's search of PATH for NAME, and leaves what it finds in PATH. */
static void note_search(const char *name, char *path, size_t size)
{
    const char *folders = value_of("PATH");
    note(ACCESS_VARIABLE, "PATH", true);
    for (size_t length; folders && *folders; folders += length + (folders[length] == ':')) {
        length = strcspn(folders, ":");
        if (!length || length + strlen(name) + 2 > size)
            break;
        memcpy(path, folders, length);
        path[length] = '/';
        memcpy(path + length + 1, name, strlen(name) + 1);
        note(ACCESS_LOOK, path, kernel(SYS_access, (long)path, F_OK, 0, 0) == 0);
        if (kernel(SYS_access, (long)path, X_OK, 0, 0) == 0)
            return;
    }
    note(ACCESS_UNSEEN, "an unusual search of PATH", true);
}

static void note_spawn(const char *program, bool searches)
{
    char found[PATH_MAX] = "";
    if (searches && !strchr(program, '/'))
        note_search(program, found, sizeof found);
    note(ACCESS_SPAWN, *found ? found : program, true);
}

/* The C library reads these without getenv. */
static void note_locale(void)
{
    static const char *const names[] = {"LANG",     "LANGUAGE",    "LC_ALL",    "LC_COLLATE",
                                        "LC_CTYPE", "LC_MESSAGES", "LC_NUMERIC"};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++)
        note(ACCESS_VARIABLE, names[i], true);
}

static void note_system_call(long number, const char *path)
{
    /* These learn nothing of files but through one that is open already. */
    static const long harmless[] = {SYS_read,       SYS_close,       SYS_futex,
                                    SYS_gettid,     SYS_getpid,      SYS_getrandom,
                                    SYS_getcpu,     SYS_sched_yield, SYS_tgkill,
                                    SYS_membarrier, SYS_arch_prctl,  SYS_sched_getaffinity};
    for (size_t i = 0; i < sizeof harmless / sizeof *harmless; i++)
        if (number == harmless[i])
            return;
    /* Intel's runtime reads its own variables that way, and those are part of every action. */
    if (number != SYS_open || strcmp(path, "/proc/self/environ") != 0)
        note(ACCESS_UNSEEN, "syscall", true);
}

static void note_listing(int fd)
{
    char link[sizeof "/proc/self/fd/-2147483648"], path[PATH_MAX];
    snprintf(link, sizeof link, "/proc/self/fd/%d", fd);
    long length = kernel(SYS_readlink, (long)link, (long)path, sizeof path - 1, 0);
    path[length < 0 ? 0 : length] = '\0';
    /* Elsewhere, the name by which it was opened might lead to another folder next time. */
    bool is_kernels =
        !strncmp(path, "/sys/", strlen("/sys/")) || !strncmp(path, "/proc/", strlen("/proc/"));
    note(is_kernels ? ACCESS_LIST : ACCESS_UNSEEN, is_kernels ? path : "fdopendir", true);
}

/* Inside the C library, execl and its kin would bypass the stand-ins for execv and its kin. */
#define EXEC_LIST(name, call)                                                                      \
    int stand_in_##name(const char *program, char *first, ...) __asm__(#name);                     \
    int stand_in_##name(const char *program, char *first, ...)                                     \
    {                                                                                              \
        va_list words;                                                                             \
        size_t count = 1;                                                                          \
        va_start(words, first);                                                                    \
        for (const char *word = first; word; word = va_arg(words, char *))                         \
            count++;                                                                               \
        va_end(words);                                                                             \
        char *argv[count];                                                                         \
        va_start(words, first);                                                                    \
        for (size_t i = 0; i < count; i++)                                                         \
            argv[i] = i ? va_arg(words, char *) : first;                                           \
        int result = call;                                                                         \
        va_end(words);                                                                             \
        return result;                                                                             \
    }                                                                                              \
    LIST_STAND_IN(name)

/* BEFORE and AFTER are statements, which see the arguments a to f; AFTER also sees `result`. */
#define STAND_IN(name, version, before, after)                                                     \
    FIND_REAL(name, function, next(#name, version))                                                \
    function stand_in_##name __asm__(#name);                                                       \
    union word stand_in_##name(union word a, union word b, union word c, union word d,             \
                               union word e, union word f)                                         \
    {                                                                                              \
        int error = errno;                                                                         \
        start();                                                                                   \
        before;                                                                                    \
        errno = error;                                                                             \
        union word result = real_##name()(a, b, c, d, e, f);                                       \
        error = errno;                                                                             \
        after;                                                                                     \
        errno = error;                                                                             \
        return result;                                                                             \
    }                                                                                              \
    LIST_STAND_IN(name)

#define AFTER(name, statement) STAND_IN(name, NULL, , statement)
#define AND_64(kind, name) kind(name) kind(name##64)

#define OPEN(name) AFTER(name, note_open(AT_FDCWD, a.text, b.integer, result.integer))
#define OPEN_AT(name) AFTER(name, note_open(a.integer, b.text, c.integer, result.integer))
#define FOPEN(name) AFTER(name, note_fopen(a.text, b.text, result.pointer))
#define LOOK(name) AFTER(name, note_look(AT_FDCWD, a.text, result.integer >= 0))
#define LOOK_AT(name) AFTER(name, note_look(a.integer, b.text, result.integer >= 0))
#define OLD_LOOK(name) STAND_IN(name, FIRST, , note_look(AT_FDCWD, b.text, result.integer == 0))
#define OLD_LOOK_AT(name)                                                                          \
    STAND_IN(name, "GLIBC_2.4", , note_look(b.integer, c.text, result.integer == 0))
#define LIST(name) AFTER(name, note(ACCESS_LIST, a.text, true))
#define RESOLVE(name) AFTER(name, note(ACCESS_RESOLVE, a.text, true))
#define WORKING_FOLDER(name) AFTER(name, note(ACCESS_RESOLVE, ".", true))
#define WRITE(name) AFTER(name, note_write(AT_FDCWD, a.text))
#define WRITE_AT(name) AFTER(name, note_write(a.integer, b.text))
#define VARIABLE(name) AFTER(name, note(ACCESS_VARIABLE, a.text, true))
#define TIME(name) AFTER(name, note(ACCESS_TIME, "of day", true))
#define UNSEEN(name) STAND_IN(name, NULL, note(ACCESS_UNSEEN, #name, true), )
#define SPAWN(name, searches)                                                                      \
    STAND_IN(name, "GLIBC_2.15", note_spawn(b.text, searches),                                     \
             note(ACCESS_SPAWN, result.integer ? b.text : NULL, false))
#define EXEC(name, searches)                                                                       \
    STAND_IN(name, NULL, (note_spawn(a.text, searches), end()), note(ACCESS_SPAWN, a.text, false))

// clang-format off
AND_64(OPEN, open) OPEN(__open_2) OPEN(__open64_2)
AND_64(OPEN_AT, openat) OPEN_AT(__openat_2) OPEN_AT(__openat64_2)
AND_64(FOPEN, fopen) AND_64(FOPEN, freopen)
AND_64(LOOK, stat) AND_64(LOOK, lstat) LOOK(access) LOOK(eaccess) LOOK(euidaccess)
AND_64(LOOK_AT, fstatat) LOOK_AT(statx) LOOK_AT(faccessat)
AND_64(OLD_LOOK, __xstat) AND_64(OLD_LOOK, __lxstat) AND_64(OLD_LOOK_AT, __fxstatat)
LIST(opendir) AND_64(LIST, scandir) AFTER(fdopendir, note_listing(a.integer))
RESOLVE(readlink) RESOLVE(__readlink_chk) RESOLVE(__realpath_chk) RESOLVE(canonicalize_file_name)
STAND_IN(realpath, "GLIBC_2.3", , note(ACCESS_RESOLVE, a.text, true))
WORKING_FOLDER(getcwd) WORKING_FOLDER(__getcwd_chk) WORKING_FOLDER(get_current_dir_name)

AND_64(WRITE, creat) AND_64(WRITE, mkstemp) AND_64(WRITE, mkstemps)
AND_64(WRITE, mkostemp) AND_64(WRITE, mkostemps) WRITE(mkdtemp) WRITE(unlink)
WRITE(remove) WRITE(rmdir) WRITE_AT(unlinkat)
AFTER(mkdir, result.integer ? note_look(AT_FDCWD, a.text, false) : note_write(AT_FDCWD, a.text))
AFTER(chmod, note(ACCESS_WRITE, a.text, true))
AFTER(rename, (note_write(AT_FDCWD, a.text), note_write(AT_FDCWD, b.text)))
AFTER(posix_spawn_file_actions_addopen,
      note(d.integer & O_ACCMODE ? ACCESS_WRITE : ACCESS_READ, c.text, false))

VARIABLE(getenv) VARIABLE(secure_getenv) AFTER(isatty, note(ACCESS_TERMINAL, "", true))
AFTER(setlocale, if (b.text && !*b.text) note_locale())
TIME(time) TIME(gettimeofday) TIME(clock) TIME(timespec_get) TIME(localtime) TIME(localtime_r)
TIME(ctime) TIME(ctime_r)
/* Some releases start a stopwatch as they load. That shows only if they read it again. */
AFTER(clock_gettime, note(ACCESS_TIME, has_read ? "of day" : NULL, true))

SPAWN(posix_spawn, false) SPAWN(posix_spawnp, true)
EXEC(execv, false) EXEC(execve, false) EXEC(execvp, true) EXEC(execvpe, true)
EXEC_LIST(execl, execv(program, argv)) EXEC_LIST(execlp, execvp(program, argv))
EXEC_LIST(execle, execve(program, argv, va_arg(words, char **)))
STAND_IN(dlclose, NULL, note_libraries(), )
STAND_IN(_exit, NULL, end(), ) STAND_IN(_Exit, NULL, end(), )

UNSEEN(chdir) UNSEEN(fchdir) UNSEEN(readlinkat) UNSEEN(renameat) UNSEEN(renameat2)
UNSEEN(mkdirat) UNSEEN(link) UNSEEN(linkat) UNSEEN(symlink) UNSEEN(symlinkat) UNSEEN(getxattr)
AND_64(UNSEEN, glob) AND_64(UNSEEN, ftw) AND_64(UNSEEN, nftw) UNSEEN(fts_open) UNSEEN(fts64_open)
AND_64(UNSEEN, truncate) UNSEEN(wordexp) UNSEEN(system) UNSEEN(popen) UNSEEN(fexecve) UNSEEN(connect)
STAND_IN(syscall, NULL, note_system_call(a.number, b.text), )
    // clang-format on
