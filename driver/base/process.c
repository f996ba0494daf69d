#include "base/process.h"

#include "base/cleanup.h"
#include "base/fs.h"
#include "base/words.h"

#include <errno.h>
#include <poll.h>
#include <pty.h>
#include <spawn.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>
#include <uv.h>

/* After the child exits, how long a daemon that it left may keep its pipes open. */
enum { LINGER_MS = 1000 };
/* Linux refuses a longer argument, whatever ARG_MAX is. */
enum { LONGEST_ARGUMENT = 128 * 1024 };

struct running {
    struct process *process;
    pid_t pid;
    uv_signal_t child;
    uv_pipe_t streams[2];
    uv_timer_t timer;
    unsigned open_handles, open_streams;
    bool exited;
    double started;
};

bool outcome_ok(struct outcome outcome)
{
    return outcome.status == 0 && outcome.signal == 0;
}

double clock_seconds(void)
{
    return (double)uv_hrtime() / 1e9;
}

static double seconds_of(struct timeval time)
{
    return (double)time.tv_sec + (double)time.tv_usec / 1e6;
}

double clock_date(void)
{
    struct timeval now;
    gettimeofday(&now, NULL);
    return seconds_of(now);
}

/* Moves the arguments of a command that is too long for exec into an inherited response file,
 * which compilers and linkers all read. Returns its descriptor, or -1. */
static int shorten(struct strs *argv)
{
    size_t total = 0, longest = 0;
    STR_EACH (word, argv) {
        total += strlen(word) + 1 + sizeof word;
        longest = strlen(word) > longest ? strlen(word) : longest;
    }
    if (longest < LONGEST_ARGUMENT && total < (size_t)sysconf(_SC_ARG_MAX) / 2)
        return -1;
    /* A launcher must still find the compiler in its first argument. */
    size_t kept =
        argv->count > 2 && *argv->items[1] == '/' && fs_is_program(argv->items[1]) ? 2 : 1;
    struct strs rest = strs_from(argv, kept);
    const char *text = words_join(&rest, "\n");
    int fd = memfd_create("arguments", 0);
    if (fd < 0 || !fs_write_fd(fd, text, strlen(text)))
        return fd;
    *argv = strs_from(&(struct strs){argv->items, kept, 0}, 0);
    vec_push(argv, str_format("@/proc/self/fd/%d", fd));
    return fd;
}

static void on_closed(uv_handle_t *handle)
{
    struct running *running = handle->data;
    if (--running->open_handles)
        return;
    struct process *process = running->process;
    free(running);
    process->running = NULL;
    if (process->on_finish)
        process->on_finish(process);
}

static void close_all(struct running *running)
{
    uv_close((uv_handle_t *)&running->child, on_closed);
    uv_close((uv_handle_t *)&running->streams[0], on_closed);
    uv_close((uv_handle_t *)&running->streams[1], on_closed);
    uv_close((uv_handle_t *)&running->timer, on_closed);
}

static bool has_unread(const uv_pipe_t *stream)
{
    struct pollfd watch = {.events = POLLIN};
    return uv_is_active((const uv_handle_t *)stream) &&
           uv_fileno((const uv_handle_t *)stream, &watch.fd) == 0 && poll(&watch, 1, 0) > 0;
}

static void on_timer(uv_timer_t *timer)
{
    struct running *running = timer->data;
    if (running->exited) {
        /* If it is we who were slow, reading goes on and starts the timer again. */
        if (!has_unread(&running->streams[0]) && !has_unread(&running->streams[1]))
            close_all(running);
        return;
    }
    running->process->outcome.timed_out = true;
    kill_tree(running->pid, SIGKILL);
}

/* A child is finished only after its exit and the end of its output. */
static void settle(struct running *running)
{
    if (!running->exited)
        return;
    uv_update_time(uv_default_loop());
    if (running->open_streams)
        uv_timer_start(&running->timer, on_timer, LINGER_MS, 0);
    else
        close_all(running);
}

static void on_child_signal(uv_signal_t *child, int signal_number)
{
    struct running *running = child->data;
    struct outcome *outcome = &running->process->outcome;
    int status;
    struct rusage usage;
    (void)signal_number;
    if (running->exited || wait4(running->pid, &status, WNOHANG, &usage) <= 0)
        return;
    outcome->status = WIFEXITED(status) ? WEXITSTATUS(status) : 0;
    outcome->signal = WIFSIGNALED(status) ? WTERMSIG(status) : 0;
    outcome->seconds = clock_seconds() - running->started;
    outcome->cpu_seconds = seconds_of(usage.ru_utime) + seconds_of(usage.ru_stime);
    outcome->peak_bytes = (uint64_t)usage.ru_maxrss << 10;
    running->exited = true;
    settle(running);
}

static void lend_buffer(uv_handle_t *handle, size_t suggested, uv_buf_t *buffer)
{
    static char bytes[65536];
    (void)handle, (void)suggested;
    *buffer = uv_buf_init(bytes, sizeof bytes);
}

static void on_read(uv_stream_t *stream, ssize_t size, const uv_buf_t *buffer)
{
    struct running *running = stream->data;
    int fd = stream == (uv_stream_t *)&running->streams[0] ? 1 : 2;
    if (size > 0) {
        running->process->on_output(running->process, fd, buffer->base, (size_t)size);
    } else if (size < 0) {
        uv_read_stop(stream);
        running->open_streams--;
    }
    settle(running);
}

/* Connects STREAM to a pipe or a terminal. Returns the child's end, or -1. */
static int open_channel(uv_pipe_t *stream, bool terminal)
{
    int ends[2];
    struct termios modes;
    struct winsize window = {0};
    terminal = terminal && tcgetattr(2, &modes) == 0;
    if (terminal) {
        cfmakeraw(&modes);
        ioctl(2, TIOCGWINSZ, &window);
        terminal = openpty(&ends[0], &ends[1], NULL, &modes, &window) == 0;
    }
    if (!terminal && pipe(ends) != 0)
        return -1;
    fcntl(ends[0], F_SETFD, FD_CLOEXEC);
    fcntl(ends[1], F_SETFD, FD_CLOEXEC);
    uv_pipe_open(stream, ends[0]);
    uv_read_start((uv_stream_t *)stream, lend_buffer, on_read);
    ((struct running *)stream->data)->open_streams++;
    return ends[1];
}

static void on_readable(uv_poll_t *handle, int status, int events)
{
    (void)handle, (void)status, (void)events;
}

static uv_timer_t poll_timer;

static uv_loop_t *event_loop(void)
{
    static uv_poll_t signal_watch;
    if (!poll_timer.loop) {
        /* Our caller may have blocked the signal by which we learn that a child has ended. */
        sigset_t child_signal;
        sigemptyset(&child_signal);
        sigaddset(&child_signal, SIGCHLD);
        sigprocmask(SIG_UNBLOCK, &child_signal, NULL);
        cleanup_arm();
        uv_timer_init(uv_default_loop(), &poll_timer);
        if (uv_poll_init(poll_timer.loop, &signal_watch, cleanup_signal_fd()) == 0)
            uv_poll_start(&signal_watch, UV_READABLE, on_readable);
    }
    return poll_timer.loop;
}

/* Not uv_spawn: it forks, and copying our page tables for each job of a large link makes the time
 * grow with the square of its size. Returns an errno value. */
static int spawn(const struct process *process, const int ends[2], pid_t *pid)
{
    const void *mark = mem_mark();
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    if (!process->inherit_stdin)
        posix_spawn_file_actions_addopen(&actions, 0, process->input ? process->input : "/dev/null",
                                         O_RDONLY, 0);
    for (int fd = 1; fd <= 2; fd++)
        posix_spawn_file_actions_adddup2(&actions, ends[fd - 1], fd);
    if (process->output)
        posix_spawn_file_actions_addopen(&actions, 1, process->output, O_WRONLY | O_CREAT | O_TRUNC,
                                         0600);
    if (process->cwd)
        posix_spawn_file_actions_addchdir_np(&actions, process->cwd);
    struct strs argv = process->argv;
    int response_fd = shorten(&argv);
    int error = posix_spawnp(pid, argv.items[0], &actions, NULL, (char **)argv.items,
                             process->env.count ? (char **)env_with(&process->env).items : environ);
    if (response_fd >= 0)
        close(response_fd);
    posix_spawn_file_actions_destroy(&actions);
    mem_rewind(mark);
    return error;
}

void process_start(struct process *process)
{
    uv_loop_t *loop = event_loop();
    struct running *running = calloc(1, sizeof *running);
    if (!running)
        abort();
    running->process = process;
    running->open_handles = 4;
    running->started = clock_seconds();
    process->running = running;
    process->outcome = (struct outcome){.started = clock_date()};
    uv_timer_init(loop, &running->timer);
    running->timer.data = running->child.data = running;

    int ends[2];
    for (int fd = 1; fd <= 2; fd++) {
        uv_pipe_t *stream = &running->streams[fd - 1];
        uv_pipe_init(loop, stream, 0);
        stream->data = running;
        bool inherit = !process->on_output || (fd == 1 && process->inherit_stdout);
        ends[fd - 1] = inherit ? fd : open_channel(stream, fd == 2 && process->like_terminal);
    }
    uv_signal_init(loop, &running->child);
    uv_signal_start(&running->child, on_child_signal, SIGCHLD);
    int error = spawn(process, ends, &running->pid);
    for (size_t i = 0; i < COUNT(ends); i++)
        if (ends[i] > 2)
            close(ends[i]);
    if (error) {
        const char *message =
            str_format("sycl-cc: cannot run %s: %s\n", strs_at(&process->argv, 0), strerror(error));
        if (process->on_output)
            process->on_output(process, 2, message, strlen(message));
        else
            fs_write_fd(2, message, strlen(message));
        process->outcome.status = 127;
        running->exited = true;
        close_all(running);
    } else if (process->timeout_ms) {
        uv_update_time(loop);
        uv_timer_start(&running->timer, on_timer, process->timeout_ms, 0);
    }
}

void process_stop(struct process *process)
{
    struct running *running = process->running;
    if (!running || running->exited)
        return;
    /* Asked first, so that a stand-in can return its job tokens. */
    kill_tree(running->pid, SIGTERM);
    uv_update_time(uv_default_loop());
    uv_timer_start(&running->timer, on_timer, LINGER_MS, 0);
}

double process_seconds(const struct process *process)
{
    return process->running ? clock_seconds() - process->running->started
                            : process->outcome.seconds;
}

uint64_t process_memory(const struct process *process)
{
    return process->running && !process->running->exited ? tree_memory(process->running->pid)
                                                         : process->outcome.peak_bytes;
}

static void on_poll_timer(uv_timer_t *timer)
{
    uv_stop(timer->loop);
}

void process_wake_on(int fd)
{
    uv_poll_t *watch = NEW(uv_poll_t);
    if (uv_poll_init(event_loop(), watch, fd) == 0)
        uv_poll_start(watch, UV_READABLE, on_readable);
}

static bool is_hurried;

void process_hurry(void)
{
    is_hurried = true;
}

void process_poll(unsigned timeout_ms)
{
    uv_loop_t *loop = event_loop();
    uv_update_time(loop);
    if (timeout_ms)
        uv_timer_start(&poll_timer, on_poll_timer, timeout_ms, 0);
    uv_run(loop, is_hurried ? UV_RUN_NOWAIT : UV_RUN_ONCE);
    is_hurried = false;
    uv_timer_stop(&poll_timer);
    if (cleanup_signal())
        cleanup_die(cleanup_signal());
}

void process_peek(void)
{
    uv_run(event_loop(), UV_RUN_NOWAIT);
    if (cleanup_signal())
        cleanup_die(cleanup_signal());
}

struct outcome process_run(struct process *process)
{
    process_start(process);
    while (process->running)
        process_poll(100);
    return process->outcome;
}

struct capture {
    struct buf *output;
    size_t limit;
};

static void collect(struct process *process, int fd, const char *data, size_t size)
{
    const struct capture *capture = process->owner;
    size_t room = capture->limit - capture->output->size;
    (void)fd;
    buf_add(capture->output, data, size < room ? size : room);
}

struct outcome process_capture(struct process *process, struct buf *output, size_t limit)
{
    struct capture capture = {output, limit};
    buf_add(output, "", 0);
    process->owner = &capture;
    process->on_output = collect;
    process_run(process);
    process->owner = NULL;
    return process->outcome;
}

void process_end_as(struct outcome outcome)
{
    if (outcome.signal)
        cleanup_die(outcome.signal);
    cleanup_exit(outcome.status);
}

void process_exec(struct strs argv)
{
    shorten(&argv);
    cleanup_disarm();
    execvp(argv.items[0], (char **)argv.items);
}

static void collect_apart(struct process *process, int fd, const char *data, size_t size)
{
    buf_add((struct buf *)process->owner + fd - 1, data, size);
}

struct outcome process_capture_apart(struct process *process, struct buf *streams)
{
    process->on_output = collect_apart;
    process->owner = streams;
    return process_run(process);
}
