#include "run/slots.h"

#include "base/cleanup.h"
#include "base/fs.h"
#include "base/machine.h"
#include "base/process.h"
#include "config/handover.h"
#include "config/layout.h"

#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* In the shared ledger each process locks one byte for each tool that it runs, in a region of its
 * own. The kernel drops the locks of a process that dies. */
enum { REGION = 4096 };
enum { MEMORY_PER_JOB_MIB = 1024 };

static size_t held, refusals;
static size_t inherited; /* 1 when our parent has entered our first slot in the ledger */
static int ledger = -1, jobserver = -1;
static struct buf tokens; /* make wants back the very bytes that it gave */

static void enter_in_ledger(size_t count)
{
    off_t start = (off_t)getpid() * REGION,
          size = count > inherited ? (off_t)(count - inherited) : 0;
    if (size)
        fcntl(ledger, F_SETLK, &(struct flock){.l_type = F_WRLCK, .l_start = start, .l_len = size});
    fcntl(ledger, F_SETLK, &(struct flock){.l_type = F_UNLCK, .l_start = start + size});
}

/* As by Ctrl-Z. A call that has no slot yet must not wait for such a one, and looks now and then.
 */
static bool is_suspended(pid_t pid)
{
    enum { LOOKS_EVERY = 50 };
    if (held || !refusals || refusals % LOOKS_EVERY)
        return false;
    const char *status = fs_text(str_format("/proc/%d/stat", pid));
    return status && strstr(status, ") T ");
}

/* The bytes from START to END that other processes have locked. */
static off_t locked_by_others(off_t start, off_t end)
{
    struct flock lock = {.l_type = F_WRLCK, .l_start = start, .l_len = end - start};
    if (start >= end || fcntl(ledger, F_GETLK, &lock) != 0 || lock.l_type == F_UNLCK || !lock.l_len)
        return 0;
    return (is_suspended(lock.l_pid) ? 0 : lock.l_len) + locked_by_others(start, lock.l_start) +
           locked_by_others(lock.l_start + lock.l_len, end);
}

/* make names its descriptors even to recipes that it closes them for, and then the numbers may
 * be anyone's. All of ours close on exec. */
static bool inherited_pipe(int fd, struct stat *info)
{
    return fcntl(fd, F_GETFD) == 0 && fstat(fd, info) == 0 && S_ISFIFO(info->st_mode);
}

static const char *jobserver_path(void)
{
    const char *auth = NULL;
    struct strs flags = strs_split(env_get("MAKEFLAGS"), " ");
    STR_EACH (flag, &flags) {
        if (str_equal(flag, "--"))
            break;
        if (str_after(flag, "--jobserver-auth=") || str_after(flag, "--jobserver-fds="))
            auth = strchr(flag, '=') + 1;
    }
    if (!auth)
        return NULL;
    struct stat in, out;
    const char *fifo = str_after(auth, "fifo:");
    if (fifo)
        return stat(fifo, &in) == 0 && S_ISFIFO(in.st_mode) ? fifo : NULL;
    char *comma;
    int reader = (int)strtol(auth, &comma, 10);
    if (*comma != ',' || !inherited_pipe(reader, &in) ||
        !inherited_pipe((int)strtol(comma + 1, NULL, 10), &out) || in.st_ino != out.st_ino)
        return NULL;
    /* Opened anew, since O_NONBLOCK on the inherited descriptor would reach make too. */
    return str_format("/proc/self/fd/%d", reader);
}

static void give_all_back(void)
{
    slots_trim(0);
}

static void open_sources(void)
{
    static bool opened;
    if (opened)
        return;
    opened = true;
    const char *dir = private_dir(), *path = jobserver_path();
    inherited = handover_get(HANDOVER_SLOT) != NULL;
    if (dir)
        ledger = open(path_join(dir, "slots"), O_RDWR | O_CREAT | O_CLOEXEC, 0600);
    if (path)
        jobserver = open(path, O_RDWR | O_NONBLOCK | O_CLOEXEC);
    cleanup_call(give_all_back);
}

size_t slots_limit(const struct settings *settings)
{
    static uint64_t most;
    if (most)
        return most;
    most = settings->of[SET_JOBS].number;
    if (!most) {
        uint64_t fit = (usable_memory() >> 20) / MEMORY_PER_JOB_MIB, cores = usable_cores();
        most = fit < cores ? fit : cores;
    }
    most = most < 1 ? 1 : most < REGION ? most : REGION - 1;
    return most;
}

static bool fits(size_t count, size_t most)
{
    return count <= inherited || count - inherited + (size_t)locked_by_others(0, INT64_MAX) <= most;
}

static bool take_token(void)
{
    char token;
    if (read(jobserver, &token, 1) != 1)
        return false;
    buf_char(&tokens, token);
    return true;
}

bool slots_reserve(size_t count, const struct settings *settings)
{
    if (count <= held)
        return true;
    if (held && held >= slots_limit(settings))
        return false;
    open_sources();
    /* Entered before we count, so that two processes cannot both take the last slot. */
    enter_in_ledger(count);
    bool needs_room = settings->of[SET_REMOTE_RUN].text || (held && jobserver < 0);
    if ((needs_room && !fits(count, slots_limit(settings))) ||
        (held && jobserver >= 0 && !take_token())) {
        enter_in_ledger(held);
        refusals++;
        return false;
    }
    held = count;
    return true;
}

bool slots_are_scarce(const struct settings *settings)
{
    return !held && settings->of[SET_REMOTE_RUN].text;
}

void slots_await(const struct settings *settings)
{
    while (!slots_reserve(1, settings))
        process_poll(SLOT_RETRY_MS);
}

void slots_trim(size_t count)
{
    if (count >= held)
        return;
    held = count;
    enter_in_ledger(held);
    while (tokens.size && tokens.size >= held)
        fs_write_fd(jobserver, &tokens.data[--tokens.size], 1);
}
