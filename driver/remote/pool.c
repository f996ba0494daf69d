#include "remote/pool.h"

#include "base/fs.h"
#include "base/process.h"
#include "remote/protocol.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

enum { MOST_STARTING = 8, TICK_MS = 50, KEPT_BYTES = 4096 };
enum { IDLE_SECONDS = 3, CLOSING_SECONDS = 1, KILL_SECONDS = 5, BACK_OFF_SECONDS = 30 };
/* A job has a time limit, which should not strike in mid-step. */
enum { RETIREMENT_SECONDS = 600 };

/* The last bytes of a stream. */
struct tail {
    char text[KEPT_BYTES + 1];
    size_t size;
};

enum worker_state { ABSENT, STARTING, IDLE, LENT, ENDING };

/* There is one for each seat, so that a long build needs no more memory. */
struct worker {
    struct seat *seat;
    enum worker_state state;
    pid_t pid;
    int in, out, err; /* its streams; -1 once closed */
    int borrower;
    double born, since;
    bool was_told_to_end;
    struct tail printed, complaint;
};

struct pool {
    const struct engine *engine;
    struct worker *workers;
    int *waiting; /* the connections, the oldest first */
    size_t waiting_count;
    double now, last_wanted, backs_off_until;
    char regret[LONGEST_REGRET]; /* why the last start failed, while it backs off */
    bool was_abandoned;          /* a borrower has just gone without a word */
};

#define EACH_WORKER(name, pool)                                                                    \
    for (struct worker * (name) = (pool)->workers;                                                 \
         (name) < (pool)->workers + (pool)->engine->seats.count; (name)++)

static void close_stream(int *fd)
{
    if (*fd >= 0)
        close(*fd);
    *fd = -1;
}

static void read_tail(int *fd, struct tail *tail)
{
    ssize_t got;
    do {
        if (tail->size > KEPT_BYTES / 2) {
            memmove(tail->text, tail->text + tail->size - KEPT_BYTES / 2, KEPT_BYTES / 2);
            tail->size = KEPT_BYTES / 2;
        }
        got = read(*fd, tail->text + tail->size, KEPT_BYTES - tail->size);
        tail->size += got > 0 ? (size_t)got : 0;
        tail->text[tail->size] = '\0';
    } while (got > 0);
    if (got == 0)
        close_stream(fd);
}

static void set_state(struct worker *worker, enum worker_state state)
{
    worker->state = state;
    worker->since = clock_seconds();
}

static void start_worker(const struct pool *pool, struct worker *worker)
{
    int streams[3][2] = {{-1, -1}, {-1, -1}, {-1, -1}};
    bool has_streams = true;
    for (int fd = 0; fd <= 2; fd++)
        has_streams &= pipe2(streams[fd], O_CLOEXEC) == 0;
    pid_t pid = has_streams ? fork() : -1;
    if (pid == 0) {
        setpgid(0, 0);
        engine_exec(&worker->seat->argv, (int[]){streams[0][0], streams[1][1], streams[2][1]});
    }
    for (int fd = 0; fd <= 2; fd++) {
        close(streams[fd][fd > 0]);
        fcntl(streams[fd][fd == 0], F_SETFL, O_NONBLOCK);
    }
    *worker = (struct worker){worker->seat,  STARTING, pid,       streams[0][1],     streams[1][0],
                              streams[2][0], -1,       pool->now, .since = pool->now};
}

/* At the end of its stdin a worker stops its tool and cleans up, which a signal to srun would not
 * let it do. */
static void end_worker(struct worker *worker)
{
    bool has_begun = worker->state != STARTING;
    close_stream(&worker->in);
    set_state(worker, ENDING);
    worker->since -= has_begun ? 0 : CLOSING_SECONDS;
}

static void regret(int borrower, const char *why)
{
    const char *message = str_format("%c%s", POOL_REGRETS, why);
    send(borrower, message, strlen(message), MSG_NOSIGNAL);
    close(borrower);
}

static void fail_start(struct pool *pool, const char *why)
{
    snprintf(pool->regret, sizeof pool->regret, "%s", why);
    pool->backs_off_until = pool->now + BACK_OFF_SECONDS;
}

static void bury(struct pool *pool, struct worker *worker, int status)
{
    read_tail(&worker->err, &worker->complaint);
    const char *why = engine_ending(worker->complaint.text, status);
    if (worker->state == STARTING)
        fail_start(pool, why);
    if (worker->state == LENT)
        regret(worker->borrower, why);
    close_stream(&worker->in);
    close_stream(&worker->out);
    close_stream(&worker->err);
    worker->state = ABSENT;
}

static void tend_starting(struct pool *pool, struct worker *worker)
{
    struct tail *printed = &worker->printed;
    read_tail(&worker->out, printed);
    const char *greeting =
        memmem(printed->text, printed->size, GREETING_START, strlen(GREETING_START));
    if (greeting && str_after(greeting, GREETING)) {
        set_state(worker, IDLE);
        return;
    }
    if (greeting && strchr(greeting, '\n'))
        fail_start(pool, "the node has another release of sycl-cc");
    else if (pool->now - worker->since > pool->engine->start_seconds)
        fail_start(pool, engine_complaint(worker->complaint.text,
                                          str_format("no step began within %u seconds",
                                                     pool->engine->start_seconds)));
    else if (pool->now - pool->last_wanted < IDLE_SECONDS)
        return;
    end_worker(worker);
}

static void tend_lent(struct pool *pool, struct worker *worker)
{
    char thanks;
    ssize_t got = recv(worker->borrower, &thanks, 1, MSG_DONTWAIT);
    if (got < 0 && errno == EAGAIN)
        return;
    close_stream(&worker->borrower);
    pool->was_abandoned |= got != 1;
    if (got == 1 && pool->now - worker->born < RETIREMENT_SECONDS)
        set_state(worker, IDLE);
    else
        end_worker(worker);
}

static void tend(struct pool *pool, struct worker *worker)
{
    int status = 0;
    double age = pool->now - worker->since;
    read_tail(&worker->err, &worker->complaint);
    if (worker->pid < 0 || waitpid(worker->pid, &status, WNOHANG) != 0) {
        bury(pool, worker, status);
    } else if (worker->state == STARTING) {
        tend_starting(pool, worker);
    } else if (worker->state == LENT) {
        tend_lent(pool, worker);
    } else if (worker->state == IDLE && age > IDLE_SECONDS) {
        end_worker(worker);
    } else if (worker->state == ENDING && age >= CLOSING_SECONDS) {
        read_tail(&worker->out, &worker->printed);
        if (!worker->was_told_to_end || age > KILL_SECONDS)
            kill(-worker->pid, age > KILL_SECONDS ? SIGKILL : SIGTERM);
        worker->was_told_to_end = true;
    }
}

static void lend(struct worker *worker, int borrower)
{
    int streams[] = {worker->out, worker->in};
    union {
        char bytes[CMSG_SPACE(sizeof streams)];
        struct cmsghdr header;
    } control = {.header = {CMSG_LEN(sizeof streams), SOL_SOCKET, SCM_RIGHTS}};
    memcpy(control.bytes + CMSG_LEN(0), streams, sizeof streams);
    struct msghdr message = {.msg_iov = &(struct iovec){&(char){POOL_LENDS}, 1},
                             .msg_iovlen = 1,
                             .msg_control = &control,
                             .msg_controllen = sizeof control};
    sendmsg(borrower, &message, MSG_NOSIGNAL);
    worker->borrower = borrower;
    worker->complaint = (struct tail){0};
    set_state(worker, LENT);
}

static size_t count_in(const struct pool *pool, enum worker_state state)
{
    size_t count = 0;
    EACH_WORKER (worker, pool)
        count += worker->state == state;
    return count;
}

static void serve_waiting(struct pool *pool)
{
    struct worker *idle = pool->workers, *end = idle + pool->engine->seats.count;
    bool is_hopeless = pool->now < pool->backs_off_until && !count_in(pool, STARTING) &&
                       !count_in(pool, IDLE) && !count_in(pool, LENT);
    size_t kept = 0;
    for (size_t at = 0; at < pool->waiting_count; at++) {
        int borrower = pool->waiting[at];
        while (idle < end && idle->state != IDLE)
            idle++;
        if (recv(borrower, &(char){0}, 1, MSG_DONTWAIT) == 0) {
            pool->was_abandoned = true;
            close(borrower);
        } else if (idle < end) {
            lend(idle, borrower);
        } else if (is_hopeless) {
            regret(borrower, pool->regret);
        } else {
            pool->waiting[kept++] = borrower;
        }
    }
    pool->waiting_count = kept;
    pool->last_wanted = kept ? pool->now : pool->last_wanted;
    /* The borrowers remember that, for longer. */
    pool->backs_off_until = is_hopeless ? 0 : pool->backs_off_until;
}

static void resize(struct pool *pool)
{
    size_t starting = count_in(pool, STARTING);
    bool is_interrupted = pool->was_abandoned && !pool->waiting_count && !count_in(pool, LENT);
    pool->was_abandoned = false;
    EACH_WORKER (worker, pool) {
        if (is_interrupted && (worker->state == STARTING || worker->state == IDLE))
            end_worker(worker);
        if (worker->state == ABSENT && starting < pool->waiting_count && starting < MOST_STARTING &&
            pool->now >= pool->backs_off_until) {
            start_worker(pool, worker);
            starting++;
        }
    }
}

static void await_news(const struct pool *pool, int listener)
{
    struct pollfd *watched = mem_alloc((pool->engine->seats.count + 1) * sizeof *watched);
    nfds_t count = 0;
    watched[count++] = (struct pollfd){listener, POLLIN, 0};
    EACH_WORKER (worker, pool)
        if (worker->state == STARTING || worker->state == LENT)
            watched[count++] =
                (struct pollfd){worker->state == LENT ? worker->borrower : worker->out, POLLIN, 0};
    poll(watched, count, TICK_MS);
}

void pool_run(struct engine *engine, int listener, const char *path)
{
    enum { MOST_WAITING = 1 << 14 };
    struct pool pool = {engine, mem_alloc(engine->seats.count * sizeof *pool.workers),
                        .waiting = mem_alloc(MOST_WAITING * sizeof *pool.waiting)};
    struct rlimit files;
    if (getrlimit(RLIMIT_NOFILE, &files) == 0)
        setrlimit(RLIMIT_NOFILE, &(struct rlimit){files.rlim_max, files.rlim_max});
    signal(SIGPIPE, SIG_IGN);
    env_change(&engine->variables);
    VEC_EACH (struct seat, seat, &engine->seats)
        pool.workers[seat_at].seat = seat;
    do {
        const void *mark = mem_mark();
        await_news(&pool, listener);
        pool.now = clock_seconds();
        for (int borrower; pool.waiting_count < MOST_WAITING &&
                           (borrower = accept4(listener, NULL, NULL, SOCK_CLOEXEC)) >= 0;)
            pool.waiting[pool.waiting_count++] = borrower;
        EACH_WORKER (worker, &pool)
            if (worker->state != ABSENT)
                tend(&pool, worker);
        serve_waiting(&pool);
        resize(&pool);
        mem_rewind(mark);
    } while (pool.waiting_count || count_in(&pool, ABSENT) < engine->seats.count);
    unlink(path);
    _exit(0);
}
