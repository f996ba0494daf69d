#include "modes/worker.h"

#include "base/cleanup.h"
#include "config/handover.h"
#include "remote/service.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <poll.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

static volatile sig_atomic_t beat_fd;

static void on_alarm(int signal)
{
    int saved = errno;
    (void)signal;
    /* The caller has gone, and an engine such as ssh passes no signal on. */
    if (!wire_beat(beat_fd) && errno == EPIPE)
        raise(SIGTERM);
    errno = saved;
}

void service_beat(const struct service *service, bool beats)
{
    struct timeval every = {.tv_sec = beats ? HEARTBEAT_SECONDS : 0};
    beat_fd = service->wire.out;
    sigaction(SIGALRM, &(struct sigaction){.sa_handler = on_alarm, .sa_flags = SA_RESTART}, NULL);
    setitimer(ITIMER_REAL, &(struct itimerval){every, every}, NULL);
}

/* Any engine has the runners work out an action for other machines. Where no scheduler limits the
 * passes of a node, its cores do. */
static const struct settings *node_settings(bool is_pass)
{
    struct strs flags =
        STRS(SETTING_FLAG_PREFIX "cache=off", SETTING_FLAG_PREFIX "remote-run=node",
             str_format(SETTING_FLAG_PREFIX "jobs=%ld", sysconf(_SC_NPROCESSORS_ONLN)));
    handover_set(HANDOVER_SLOT, !is_pass || env_get("SLURM_STEP_ID") ? "1" : NULL);
    return settings_load(&flags, NULL, &(struct diags){0});
}

static struct container response_of(const struct service *service, const char *fault)
{
    static char host[HOST_NAME_MAX + 1];
    struct container response = {0};
    struct outcome outcome = service->outcome;
    gethostname(host, sizeof host - 1);
    container_add_text(&response, env_get("SLURMD_NODENAME") ? env_get("SLURMD_NODENAME") : host);
    container_add_text(&response, fault ? fault : "");
    if (fault)
        return response;
    container_add_number(&response, (uint64_t)outcome.status);
    container_add_number(&response, (uint64_t)outcome.signal);
    container_add_number(&response, (uint64_t)(outcome.seconds * 1e6));
    container_add_number(&response, (uint64_t)(outcome.cpu_seconds * 1e6));
    container_add_number(&response, outcome.peak_bytes);
    for (size_t i = 0; i < COUNT(service->streams); i++)
        container_add(&response,
                      (struct view){buf_string(&service->streams[i]), service->streams[i].size});
    vec_append(&response, &service->body);
    return response;
}

static _Noreturn void serve(struct wire wire)
{
    struct service service = {.wire = wire};
    struct view body;
    prctl(PR_SET_PDEATHSIG, SIGTERM);
    if (wire_receive(&service.wire, &body) != FRAME_REQUEST)
        _exit(1);
    cleanup_arm();
    service_beat(&service, true);
    service.request = container_read(body);
    bool is_pass = str_equal(container_text(&service.request, REQUEST_KIND), PASS_REQUEST);
    service.settings = node_settings(is_pass);
    const char *fault = is_pass ? serve_pass(&service) : serve_backend(&service);
    struct container response = response_of(&service, fault);
    service_beat(&service, false);
    cleanup_exit(!wire_send_items(&service.wire, FRAME_RESPONSE, &response));
}

/* Waits for one of the COUNT ENDS, and returns false if the tool that CHILD runs stands still
 * before that, as on a dead file server. The heartbeat shows only that the node lives. */
static bool await_progress(struct pollfd *ends, size_t count, pid_t child)
{
    enum { TICK_MS = 1000 };
    const char *progress = NULL;
    for (double checked = clock_seconds(); poll(ends, count, TICK_MS) == 0;) {
        if (clock_seconds() < checked + SILENT_SECONDS)
            continue;
        const char *before = progress;
        if ((progress = tree_progress(child)) && str_equal(progress, before))
            return false;
        checked = clock_seconds();
    }
    return true;
}

/* Returns whether the request was answered. Unless it is the only one, the end of stdin stops it.
 */
static bool serve_apart(struct wire wire, bool once)
{
    int lifeline[2], status = 1;
    pid_t child = pipe2(lifeline, O_CLOEXEC) == 0 ? fork() : -1;
    if (child == 0)
        serve(wire);
    if (child < 0)
        return false;
    close(lifeline[1]);
    struct pollfd ends[] = {{lifeline[0], POLLIN, 0}, {once ? -1 : wire.in, POLLRDHUP, 0}};
    const void *mark = mem_mark();
    bool has_moved = await_progress(ends, COUNT(ends), child);
    mem_rewind(mark);
    if (!ends[0].revents)
        kill(child, SIGTERM);
    close(lifeline[0]);
    bool is_served = waitpid(child, &status, 0) == child && status == 0;
    if (has_moved || is_served)
        return is_served;
    struct container response =
        response_of(&(struct service){0},
                    str_format("has let a step stand still for %d seconds", SILENT_SECONDS));
    return wire_send_items(&wire, FRAME_RESPONSE, &response);
}

void worker_main(bool once)
{
    /* No tool may read from these streams, or print into them. */
    struct wire wire = {fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0),
                        .out = fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 0)};
    dup2(open("/dev/null", O_RDONLY | O_CLOEXEC), STDIN_FILENO);
    dup2(STDERR_FILENO, STDOUT_FILENO);
    if (once) {
        prctl(PR_SET_PDEATHSIG, SIGTERM);
        _exit(!serve_apart(wire, once));
    }
    struct pollfd request = {wire.in, POLLIN, 0};
    bool works = fs_write_fd(wire.out, GREETING, strlen(GREETING));
    while (works && poll(&request, 1, -1) > 0 && request.revents == POLLIN)
        works = serve_apart(wire, once);
    _exit(!works);
}
