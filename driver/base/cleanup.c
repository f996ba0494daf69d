#include "base/cleanup.h"

#include "base/fs.h"

#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/eventfd.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

enum { GRACE_MS = 2000, GIVE_UP_MS = 4000, POLL_MS = 10, MOST_HOOKS = 6 };

struct doomed_file {
    const char *path;
    const char *identity; /* NULL: remove it in any case */
};

static const int fatal_signals[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT};
static volatile sig_atomic_t waiting_signal;
static int signal_fd = -1;
static const char *temp_root;
static struct VEC(struct doomed_file) doomed_files;
static void (*undo_hooks[MOST_HOOKS])(void);

static void note_signal(int signal_number)
{
    int saved = errno;
    if (signal_number != SIGPIPE && signal_number != SIGXFSZ) {
        waiting_signal = signal_number;
        eventfd_write(signal_fd, 1);
    }
    errno = saved;
}

static void catch_unless_ignored(int signal_number)
{
    struct sigaction action = {.sa_handler = note_signal}, before;
    if (sigaction(signal_number, NULL, &before) == 0 && before.sa_handler != SIG_IGN)
        sigaction(signal_number, &action, NULL);
}

void cleanup_arm(void)
{
    if (signal_fd >= 0)
        return;
    signal_fd = eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK);
    /* Orphans become our children, so that stop_children finds them. */
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    for (size_t i = 0; i < COUNT(fatal_signals); i++)
        catch_unless_ignored(fatal_signals[i]);
    /* A failed write is then an error like any other. */
    catch_unless_ignored(SIGPIPE);
    catch_unless_ignored(SIGXFSZ);
}

int cleanup_signal(void)
{
    return waiting_signal;
}

int cleanup_signal_fd(void)
{
    return signal_fd;
}

const char *temp_dir(void)
{
    if (!temp_root) {
        const char *base = env_get("TMPDIR");
        cleanup_arm();
        temp_root = mkdtemp(path_join(path_absolute(base ? base : "/tmp"), "sycl-cc-XXXXXX"));
    }
    return temp_root;
}

const char *temp_path(const char *name)
{
    static unsigned serial;
    return temp_dir() ? str_format("%s/%u-%s", temp_root, ++serial, name) : NULL;
}

void cleanup_remove(const char *path, bool only_on_signal)
{
    struct doomed_file *file = NEW(struct doomed_file);
    *file = (struct doomed_file){path, only_on_signal ? fs_identity(path) : NULL};
    vec_push(&doomed_files, file);
    cleanup_arm();
}

void cleanup_call(void (*undo)(void))
{
    size_t at = 0;
    while (undo_hooks[at] && undo_hooks[at] != undo)
        if (++at == MOST_HOOKS)
            BUG("too many hooks");
    undo_hooks[at] = undo;
    cleanup_arm();
}

/* Children stay in our process group, so that the terminal and the build tool still reach them.
 * The price is that we must find them in /proc. A daemon such as sccache's server has left our
 * session, and is no longer ours to stop. */
static struct strs descendants(pid_t root)
{
    enum { STAT_PARENT = 2, STAT_SESSION = 4 };
    const char *session = str_format("%d", getsid(0));
    struct strs names = fs_list("/proc"), parents = {0}, found = STRS(str_format("%d", root));
    STR_EACH (name, &names) {
        const char *status = *name <= '9' ? fs_text(str_format("/proc/%s/stat", name)) : NULL;
        struct strs fields = strs_split(status ? strrchr(status, ')') : NULL, " ");
        vec_push(&parents, str_equal(strs_at(&fields, STAT_SESSION), session)
                               ? fields.items[STAT_PARENT]
                               : "");
    }
    STR_EACH (pid, &found)
        STR_EACH (parent, &parents)
            if (str_equal(parent, pid))
                strs_add(&found, names.items[parent_at]);
    return strs_from(&found, 1);
}

uint64_t tree_memory(pid_t pid)
{
    struct strs pids = descendants(pid);
    uint64_t pages = 0;
    vec_push(&pids, str_format("%d", pid));
    STR_EACH (one, &pids) {
        struct strs fields = strs_split(fs_text(str_format("/proc/%s/statm", one)), " ");
        pages += fields.count > 1 ? strtoull(fields.items[1], NULL, 10) : 0;
    }
    return pages * (uint64_t)sysconf(_SC_PAGESIZE);
}

const char *tree_progress(pid_t pid)
{
    enum { STAT_USER_TIME = 12, STAT_SYSTEM_TIME };
    struct strs pids = descendants(pid), progress = {0};
    STR_EACH (one, &pids) {
        const char *status = fs_text(str_format("/proc/%s/stat", one));
        struct strs fields = strs_split(status ? strrchr(status, ')') : NULL, " ");
        strs_append(&progress, STRS(one, strs_at(&fields, STAT_USER_TIME),
                                    strs_at(&fields, STAT_SYSTEM_TIME)));
    }
    return pids.count ? strs_join(&progress, " ") : NULL;
}

void kill_tree(pid_t pid, int signal_number)
{
    struct strs below = descendants(pid);
    if (pid != getpid())
        kill(pid, signal_number);
    STR_EACH (child, &below)
        kill((pid_t)strtol(child, NULL, 10), signal_number);
}

static void stop_children(int signal_number)
{
    for (int waited = 0; waited < GIVE_UP_MS; waited += POLL_MS) {
        pid_t reaped;
        while ((reaped = waitpid(-1, NULL, WNOHANG)) > 0)
            ;
        if (reaped < 0 || (waited % 100 == 0 && !descendants(getpid()).count))
            return;
        /* Repeated, since a driver may start its next tool just as we look. */
        if (waited % 200 == 0)
            kill_tree(getpid(), waited < GRACE_MS ? signal_number : SIGKILL);
        usleep(POLL_MS * 1000);
    }
}

static void undo_all(bool signalled)
{
    VEC_EACH (const struct doomed_file, file, &doomed_files) {
        bool changed = signalled && !str_equal(file->identity, fs_identity(file->path));
        if ((changed || !file->identity) && fs_is_file(file->path))
            unlink(file->path);
    }
    for (size_t at = 0; at < MOST_HOOKS && undo_hooks[at]; at++)
        undo_hooks[at]();
    if (temp_root && rmdir(temp_root) != 0)
        fs_remove_tree(temp_root);
    temp_root = NULL;
}

void cleanup_die(int signal_number)
{
    stop_children(waiting_signal ? signal_number : SIGTERM);
    undo_all(true);
    /* When we pass on a tool's crash, a core file of ours would mislead. */
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    signal(signal_number, SIG_DFL);
    raise(signal_number);
    _exit(128 + signal_number);
}

void cleanup_exit(int status)
{
    if (waiting_signal)
        cleanup_die(waiting_signal);
    undo_all(false);
    exit(status);
}

void cleanup_disarm(void)
{
    if (waiting_signal)
        cleanup_die(waiting_signal);
    undo_all(false);
    if (signal_fd >= 0)
        prctl(PR_SET_CHILD_SUBREAPER, 0);
}
