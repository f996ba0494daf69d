#include "modes/courier.h"

#include "base/cleanup.h"
#include "base/lock.h"
#include "base/socket.h"
#include "config/layout.h"
#include "remote/pool.h"
#include "remote/tree.h"
#include "remote/wire.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

/* A pool may end just as we come. */
enum { MOST_TRIES = 3, LOCK_SECONDS = 10, LAST_WORDS_MS = 1000 };

static _Noreturn void fail(const char *why)
{
    fputs(why, stderr);
    _exit(1);
}

/* It keeps nothing of the build: no session, terminal, pipe, lock or token. */
static _Noreturn void become_pool(struct engine *engine, int listener, const char *path)
{
    enum { LISTENER = 3 };
    int nothing = open("/dev/null", O_RDWR);
    for (int fd = 0; fd < LISTENER; fd++)
        dup2(nothing, fd);
    if (setsid() < 0 || dup2(listener, LISTENER) < 0 || fcntl(LISTENER, F_SETFD, FD_CLOEXEC) < 0)
        _exit(1);
    closefrom(LISTENER + 1);
    pool_run(engine, LISTENER, path);
}

static int connect_to_pool(struct engine *engine)
{
    const char *folder = private_dir(), *name = str_format("pool-%.16s", engine->identity);
    if (!folder)
        fail("there is no private folder in XDG_RUNTIME_DIR or /tmp");
    struct sockaddr_un address = socket_address(folder, name);
    const struct sockaddr *to = (struct sockaddr *)&address;
    const char *path = path_join(folder, name), *lock = str_format("%s.lock", path);
    int pool = socket(AF_UNIX, SOCK_SEQPACKET, 0);
    if (connect(pool, to, sizeof address) == 0)
        return pool;
    bool has_lock = lock_take(lock, LOCK_SECONDS, LOCK_SECONDS);
    if (connect(pool, to, sizeof address) != 0) {
        int listener = socket(AF_UNIX, SOCK_SEQPACKET | SOCK_NONBLOCK, 0);
        unlink(path);
        if (bind(listener, to, sizeof address) != 0 || listen(listener, SOMAXCONN) != 0 ||
            connect(pool, to, sizeof address) != 0)
            fail(str_format("cannot make the socket %s: %s", path, strerror(errno)));
        if (fork() == 0)
            become_pool(engine, listener, path);
        close(listener);
    }
    if (has_lock)
        lock_release(lock);
    return pool;
}

/* Whether the pool has lent a worker; false if it has gone. Its regrets end us. */
static bool hear_from(int pool, struct wire *wire)
{
    int streams[2];
    char text[LONGEST_REGRET + 2] = "";
    union {
        char bytes[CMSG_SPACE(sizeof streams)];
        struct cmsghdr header;
    } control = {0};
    struct msghdr message = {.msg_iov = &(struct iovec){text, sizeof text - 1},
                             .msg_iovlen = 1,
                             .msg_control = &control,
                             .msg_controllen = sizeof control};
    if (recvmsg(pool, &message, 0) > 0 && *text == POOL_REGRETS)
        fail(text + 1);
    memcpy(streams, control.bytes + CMSG_LEN(0), sizeof streams);
    *wire = (struct wire){streams[0], .out = streams[1]};
    return control.header.cmsg_len == CMSG_LEN(sizeof streams);
}

/* A file that cannot be read goes as an empty one, which the worker will not take for it. */
static bool send_blobs(struct wire *wire, struct view request, struct view want)
{
    struct container asked = container_read(request), wanted = container_read(want), blobs = {0};
    struct strs entries = container_texts(&asked, PASS_TREE), digests = container_texts(&wanted, 0);
    strs_append(&entries, container_texts(&asked, PASS_LIBRARIES));
    struct map paths = tree_files(&entries);
    STR_EACH (digest, &digests) {
        struct buf content = {0};
        if (map_get(&paths, digest))
            fs_read(map_get(&paths, digest), SIZE_MAX, &content);
        container_add(&blobs, (struct view){buf_string(&content), content.size});
    }
    return wire_send_items(wire, FRAME_BLOBS, &blobs);
}

static bool converse(struct wire *wire, struct view request, struct view *response)
{
    enum frame_kind kind =
        wire_send(wire, FRAME_REQUEST, request) ? wire_receive(wire, response) : 0;
    if (kind == FRAME_WANT && send_blobs(wire, request, *response))
        kind = wire_receive(wire, response);
    return kind == FRAME_RESPONSE;
}

static _Noreturn void deliver_alone(const struct engine *engine, struct view request)
{
    enum { QUEUE_SECONDS = 600 };
    struct strs argv = strs_from(&engine->seats.items[0]->argv, 0);
    struct view response;
    struct buf complaint = {0};
    int answer[2] = {-1, -1}, err = memfd_create("complaint", MFD_CLOEXEC), status = 0;
    struct wire wire = {.out = memfd_create("request", MFD_CLOEXEC),
                        .queue_seconds = QUEUE_SECONDS};
    if (!wire_send(&wire, FRAME_REQUEST, request) || lseek(wire.out, 0, SEEK_SET) != 0 ||
        pipe2(answer, O_CLOEXEC) != 0)
        fail(strerror(errno));
    vec_push(&argv, ONCE);
    env_change(&engine->variables);
    pid_t pid = fork();
    if (pid == 0)
        engine_exec(&argv, (int[]){wire.out, answer[1], err});
    close(answer[1]);
    wire.in = answer[0];
    bool has_response = wire_receive(&wire, &response) == FRAME_RESPONSE;
    if (wire.is_silent) {
        kill_tree(getpid(), SIGTERM);
        fail("it stopped answering");
    }
    /* The command may have a job to clear away. */
    fs_read_fd(wire.in, SIZE_MAX, &(struct buf){0});
    waitpid(pid, &status, 0);
    if (has_response)
        _exit(!fs_write_fd(STDOUT_FILENO, response.data, response.size));
    lseek(err, 0, SEEK_SET);
    fs_read_fd(err, SIZE_MAX, &complaint);
    fail(engine_ending(buf_string(&complaint), status));
}

void courier_main(const char *setting, const char *kind)
{
    struct engine engine = engine_named(setting);
    struct view request, response;
    struct wire wire;
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    signal(SIGPIPE, SIG_IGN);
    view_open(&request, "/dev/stdin");
    if (!engine.is_slurm && str_equal(kind, BACKEND_REQUEST))
        deliver_alone(&engine, request);
    int pool = connect_to_pool(&engine);
    for (int tries = 1; !hear_from(pool, &wire); tries++) {
        if (tries == MOST_TRIES)
            fail("the process that keeps its workers has ended");
        pool = connect_to_pool(&engine);
    }
    if (!converse(&wire, request, &response)) {
        if (wire.is_silent)
            fail("it stopped answering");
        if (poll(&(struct pollfd){pool, POLLIN, 0}, 1, LAST_WORDS_MS) > 0)
            hear_from(pool, &wire);
        fail("it gave no whole answer");
    }
    send(pool, "", 1, 0);
    _exit(!fs_write_fd(STDOUT_FILENO, response.data, response.size));
}
