/* A library for LD_PRELOAD, in front of the recorder, that pauses a compiler after its headers.
 *
 * The compiler is told that its source is larger than it is, and gets a mapping in which only the
 * preamble can be read. Its first touch of a later byte faults, and there it stays. For each
 * request it forks: the copy fills in the present text, pads that with line ends, and goes on.
 * pause/pause.h says why that is exact. */
#include "preload/pauser.h"

#include "preload/kernel.h"
#include "preload/recorder.h"

#include <dirent.h>
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/inotify.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

enum { PAGE = 4096, MOST_OUTPUTS = 16, LARGEST_OUTPUT = 1 << 20, MOST_DESCRIPTORS = 1024 };
/* No file has this inode on device 0. An editor gives the source a new one, and frees the old. */
enum { SOURCE_INODE = 1 };

/* A file as it was at the pause. */
static struct output {
    char name[NAME_MAX + 1];
    struct stat status;
    const char *content;
    int fd; /* by which the compiler was writing it, or -1 */
} outputs[MOST_OUTPUTS];
static size_t output_count;

/* The compiler keeps a file open that __has_include has found. */
static bool is_input[MOST_DESCRIPTORS];

static struct pauser_setup setup;
static char folder[PATH_MAX], working_folder[PATH_MAX];
static struct stat source; /* zeroed in a process that is not to pause */
static char *text;         /* once the compiler has mapped the source */
static struct sigaction own_handler;

static void require(bool condition)
{
    if (!condition)
        _exit(PAUSER_GAVE_UP);
}

static bool are_one_file(const struct stat *a, const struct stat *b)
{
    return a->st_ino && a->st_ino == b->st_ino && a->st_dev == b->st_dev;
}

static bool is_source(int fd)
{
    struct stat status = {0};
    return source.st_ino && kernel(SYS_fstat, fd, (long)&status, 0, 0) == 0 &&
           are_one_file(&source, &status);
}

/* Returns how many bytes the file NAME of the folder has, up to LIMIT. */
static size_t load(const char *name, void *into, size_t limit)
{
    char path[PATH_MAX + NAME_MAX + 1];
    snprintf(path, sizeof path, "%s/%s", folder, name);
    long fd = kernel(SYS_open, (long)path, O_RDONLY, 0, 0);
    long size = kernel(SYS_read, fd, (long)into, (long)limit, 0);
    kernel(SYS_close, fd, 0, 0, 0);
    require(size >= 0);
    return (size_t)size;
}

static void find_source(void)
{
    require(kernel(SYS_stat, (long)setup.source, (long)&source, 0, 0) == 0);
}

__attribute__((constructor)) static void start(void)
{
    const char *given = getenv(PAUSER_FOLDER);
    if (!given)
        return;
    snprintf(folder, sizeof folder, "%s", given);
    require(load(PAUSER_SETUP, &setup, sizeof setup) == sizeof setup);
    find_source();
}

static void *new_pages(size_t size)
{
    void *pages = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    require(pages != MAP_FAILED);
    return pages;
}

static void save_outputs(void)
{
    DIR *names = opendir(".");
    require(names);
    for (const struct dirent *entry; (entry = readdir(names));) {
        if (strncmp(entry->d_name, PAUSER_OUTPUT, strlen(PAUSER_OUTPUT)) != 0)
            continue;
        require(output_count < MOST_OUTPUTS);
        struct output *output = &outputs[output_count++];
        snprintf(output->name, sizeof output->name, "%s", entry->d_name);
        require(stat(output->name, &output->status) == 0 &&
                output->status.st_size < LARGEST_OUTPUT);
        char *content = new_pages(LARGEST_OUTPUT);
        require(load(output->name, content, LARGEST_OUTPUT) == (size_t)output->status.st_size);
        output->content = content;
        output->fd = -1;
    }
    closedir(names);
}

/* Copies would share the position of a descriptor, so each must open its files anew. */
static void take_descriptors(void)
{
    struct stat status;
    require(fstat(MOST_DESCRIPTORS, &status) != 0);
    for (int fd = 1; fd < MOST_DESCRIPTORS; fd++) {
        if (fd == PAUSER_LISTENER || fstat(fd, &status) != 0)
            continue;
        is_input[fd] = S_ISREG(status.st_mode) && (fcntl(fd, F_GETFL) & O_ACCMODE) == O_RDONLY &&
                       lseek(fd, 0, SEEK_CUR) == 0;
        if (is_input[fd])
            continue;
        struct output *output = outputs;
        while (output < outputs + output_count && !are_one_file(&output->status, &status))
            output++;
        require(output < outputs + output_count && output->fd < 0 &&
                lseek(fd, 0, SEEK_CUR) == status.st_size);
        output->fd = fd;
        /* Its number stays taken. */
        dup2(STDIN_FILENO, fd);
    }
}

static void restore_output(const struct output *output)
{
    unlink(output->name);
    int fd = open(output->name, O_RDWR | O_CREAT | O_EXCL, 0600);
    require(write(fd, output->content, (size_t)output->status.st_size) == output->status.st_size &&
            (output->fd < 0 || dup2(fd, output->fd) >= 0));
    close(fd);
}

static void restore_input(int fd)
{
    char path[sizeof "/proc/self/fd/2147483647"];
    snprintf(path, sizeof path, "/proc/self/fd/%u", (unsigned)fd);
    int own = open(path, O_RDONLY);
    require(dup2(own, fd) == fd);
    close(own);
}

/* The compiler checks at once that a 0 follows the text. So the last page, which holds only
 * padding, stays readable. */
static void guard(int access)
{
    size_t size = setup.padded_size - setup.preamble_size;
    require(mprotect(text + setup.preamble_size, size - size % PAGE, access) == 0);
}

static void become_copy(pid_t paused)
{
    require(prctl(PR_SET_PDEATHSIG, SIGKILL) == 0 && getppid() == paused);
    for (size_t i = 0; i < output_count; i++)
        restore_output(&outputs[i]);
    for (int fd = 0; fd < MOST_DESCRIPTORS; fd++)
        if (is_input[fd])
            restore_input(fd);
    require(chdir(working_folder) == 0);
    find_source();
    guard(PROT_READ | PROT_WRITE);
    size_t size = load(PAUSER_TEXT, text, setup.padded_size);
    memset(text + size, '\n', setup.padded_size - size);
    sigaction(SIGSEGV, &own_handler, NULL);
    sycl_cc_resume_recording();
}

static _Noreturn void end(void)
{
    DIR *names = opendir(".");
    for (const struct dirent *entry; names && (entry = readdir(names));)
        unlink(entry->d_name);
    rmdir(folder);
    _exit(0);
}

static struct lifeline {
    const char *path;
    struct stat status;
} lifelines[] = {{.path = PAUSER_SOCKET},
                 {.path = setup.lifelines[0]},
                 {.path = setup.lifelines[1]},
                 {.path = setup.lifelines[2]}};
#define LIFELINES_END (lifelines + sizeof lifelines / sizeof *lifelines)

/* The count of a file's links is an attribute, so its removal is an event even while it is in use.
 */
static int watch_lifelines(void)
{
    int events = inotify_init1(IN_CLOEXEC);
    for (struct lifeline *line = lifelines; line < LIFELINES_END; line++)
        require(inotify_add_watch(events, line->path, IN_ATTRIB | IN_DELETE_SELF | IN_MOVE_SELF) >=
                    0 &&
                stat(line->path, &line->status) == 0);
    return events;
}

static void check_lifelines(int events)
{
    char ignored[PAGE];
    struct stat status;
    require(read(events, ignored, sizeof ignored) > 0);
    for (const struct lifeline *line = lifelines; line < LIFELINES_END; line++)
        if (stat(line->path, &status) != 0 || !are_one_file(&status, &line->status))
            end();
}

/* Returns which of two descriptors has news. OTHER may be -1. */
static int await(int fd, int other, int events, int timeout_ms)
{
    struct pollfd watched[] = {{fd, POLLIN, 0}, {other, POLLIN, 0}, {events, POLLIN, 0}};
    for (;;) {
        int ready = poll(watched, sizeof watched / sizeof *watched, timeout_ms);
        if (ready == 0)
            end();
        if (ready > 0 && watched[2].revents)
            check_lifelines(events);
        else if (ready > 0)
            return watched[0].revents ? fd : other;
    }
}

static uint64_t cpu_us_of(const struct rusage *usage)
{
    return (uint64_t)((usage->ru_utime.tv_sec + usage->ru_stime.tv_sec) * 1000000 +
                      usage->ru_utime.tv_usec + usage->ru_stime.tv_usec);
}

/* ALIVE is a pipe that ends with the copy. */
static void see_through(pid_t copy, int alive, int client, int events)
{
    static uint64_t reported_us;
    struct pauser_reply reply = {.paused_process = getpid()};
    struct rusage own, usage = {0};
    if (await(alive, client, events, -1) == client)
        kill(copy, SIGKILL);
    require(wait4(copy, &reply.wait_status, 0, &usage) == copy &&
            getrusage(RUSAGE_SELF, &own) == 0);
    reply.cpu_us = cpu_us_of(&usage) + cpu_us_of(&own) - reported_us;
    reply.peak_kib = (uint64_t)usage.ru_maxrss;
    reported_us = cpu_us_of(&own);
    send(client, &reply, sizeof reply, MSG_NOSIGNAL);
}

/* Returns only in a copy. */
static void serve(void)
{
    int events = watch_lifelines();
    for (pid_t paused = getpid();;) {
        int client = accept(await(PAUSER_LISTENER, -1, events, setup.idle_ms), NULL, NULL),
            alive[2];
        require(client >= 0 && pipe2(alive, O_CLOEXEC) == 0);
        pid_t copy = fork();
        require(copy >= 0);
        if (copy == 0) {
            close(PAUSER_LISTENER);
            close(client);
            become_copy(paused);
            return;
        }
        close(alive[1]);
        see_through(copy, alive[0], client, events);
        close(alive[0]);
        close(client);
    }
}

static void on_fault(int signal_number, siginfo_t *fault, void *context)
{
    const char *address = fault->si_addr;
    struct stat threads;
    int error = errno;
    (void)signal_number, (void)context;
    require(address >= text + setup.preamble_size && address <= text + setup.padded_size);
    sycl_cc_suspend_recording();
    /* A copy would lack any other thread. Each is a link of this folder, besides "." and "..". */
    require(stat("/proc/self/task", &threads) == 0 && threads.st_nlink == 3);
    /* In its own folder it keeps nothing of the build busy. */
    require(getcwd(working_folder, sizeof working_folder) && chdir(folder) == 0);
    save_outputs();
    take_descriptors();
    prctl(PR_SET_PDEATHSIG, 0);
    serve();
    errno = error;
}

/* The preamble ends at the end of a page, so the mapping starts inside one. */
static void *map_source(size_t size, off_t offset)
{
    require(!text && size == setup.padded_size && !offset);
    text = (char *)new_pages(size + 2 * (size_t)PAGE) + -setup.preamble_size % PAGE;
    require(load(PAUSER_TEXT, text, setup.preamble_size) == setup.preamble_size);
    memset(text + size - PAGE, '\n', PAGE);
    guard(PROT_NONE);
    sigaction(SIGSEGV, &(struct sigaction){.sa_sigaction = on_fault, .sa_flags = SA_SIGINFO},
              &own_handler);
    return text;
}

static int disguise(int result, struct stat *status)
{
    if (result == 0 && are_one_file(&source, status)) {
        status->st_dev = 0;
        status->st_ino = SOURCE_INODE;
        status->st_size = (off_t)setup.padded_size;
    }
    return result;
}

static long with_errno(long result)
{
    if (result < 0)
        errno = (int)-result;
    return result < 0 ? -1 : result;
}

/* The stand-ins get their symbols' names apart, since the C library's headers rename some. */
#define STAND_IN(type, name, parameters)                                                           \
    type stand_in_##name parameters __asm__(#name);                                                \
    type stand_in_##name parameters
/* Declares `result` as what the next library's function NAME gives. */
#define NEXT(type, name, parameters, arguments)                                                    \
    static union {                                                                                 \
        void *object;                                                                              \
        type(*code) parameters; /* NOLINT(bugprone-macro-parentheses) */                           \
    } next;                                                                                        \
    next.object = next.object ? next.object : dlsym(RTLD_NEXT, #name);                             \
    type result = next.code arguments
#define BY_PATH(name, parameters, arguments)                                                       \
    STAND_IN(int, name, parameters)                                                                \
    {                                                                                              \
        NEXT(int, name, parameters, arguments);                                                    \
        return disguise(result, status);                                                           \
    }
#define BY_DESCRIPTOR(name, parameters)                                                            \
    STAND_IN(int, name, parameters)                                                                \
    {                                                                                              \
        return disguise((int)with_errno(kernel(SYS_fstat, fd, (long)status, 0, 0)), status);       \
    }
#define MAP(name)                                                                                  \
    STAND_IN(void *, name, (void *at, size_t size, int access, int flags, int fd, off_t offset))   \
    {                                                                                              \
        if (!(flags & MAP_ANONYMOUS) && is_source(fd))                                             \
            return map_source(size, offset);                                                       \
        NEXT(void *, name, (void *, size_t, int, int, int, off_t),                                 \
             (at, size, access, flags, fd, offset));                                               \
        return result;                                                                             \
    }
#define READ(name, number)                                                                         \
    STAND_IN(long, name, (int fd, void *into, size_t size, off_t offset))                          \
    {                                                                                              \
        require(!is_source(fd));                                                                   \
        return with_errno(kernel(number, fd, (long)into, (long)size, offset));                     \
    }

// clang-format off
#define AND_64(kind, name, ...) kind(name, __VA_ARGS__) kind(name##64, __VA_ARGS__)
AND_64(BY_PATH, stat, (const char *path, struct stat *status), (path, status))
AND_64(BY_PATH, lstat, (const char *path, struct stat *status), (path, status))
AND_64(BY_PATH, __xstat, (int form, const char *path, struct stat *status), (form, path, status))
AND_64(BY_PATH, __lxstat, (int form, const char *path, struct stat *status), (form, path, status))
AND_64(BY_DESCRIPTOR, fstat, (int fd, struct stat *status))
AND_64(BY_DESCRIPTOR, __fxstat, (int form __attribute__((unused)), int fd, struct stat *status))
MAP(mmap) MAP(mmap64)
READ(read, SYS_read) AND_64(READ, pread, SYS_pread64)
    // clang-format on
