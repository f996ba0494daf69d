#include "base/lock.h"

#include "base/cleanup.h"
#include "base/fs.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

enum { POLL_MS = 2 };

static const char *this_host(void)
{
    static char name[HOST_NAME_MAX + 1];
    gethostname(name, sizeof name - 1);
    return name;
}

/* The file holds its holder's process id and host. */
static bool is_abandoned(const char *path, unsigned lease_seconds)
{
    struct stat info;
    if (lstat(path, &info) != 0)
        return false;
    const void *mark = mem_mark();
    const char *holder = fs_text(path);
    char *host;
    pid_t pid = (pid_t)strtol(holder ? holder : "", &host, 10);
    bool has_died = pid > 0 && *host == ' ' && str_equal(host + 1, this_host()) &&
                    kill(pid, 0) != 0 && errno == ESRCH;
    mem_rewind(mark);
    struct stat again;
    /* The holder may have let go, and another taken the lock, while we looked. */
    return (has_died || llabs(time(NULL) - info.st_mtime) > lease_seconds) &&
           lstat(path, &again) == 0 && again.st_ino == info.st_ino &&
           again.st_ctim.tv_nsec == info.st_ctim.tv_nsec;
}

bool lock_take(const char *path, unsigned wait_seconds, unsigned lease_seconds)
{
    for (unsigned waited_ms = 0;; waited_ms += POLL_MS) {
        int fd = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
        if (fd >= 0) {
            dprintf(fd, "%d %s", getpid(), this_host());
            close(fd);
            return true;
        }
        if (errno != EEXIST)
            return false;
        if (is_abandoned(path, lease_seconds) && unlink(path) == 0)
            continue;
        if (waited_ms >= wait_seconds * 1000 || cleanup_signal()) {
            errno = EEXIST;
            return false;
        }
        usleep(POLL_MS * 1000);
    }
}

void lock_release(const char *path)
{
    unlink(path);
}
