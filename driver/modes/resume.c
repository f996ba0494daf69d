#include "modes/resume.h"

#include "base/container.h"
#include "base/fs.h"
#include "base/socket.h"
#include "pause/pause.h"
#include "preload/pauser.h"

#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <unistd.h>

static void require(bool condition)
{
    if (!condition)
        _exit(1);
}

static void redirect(int fd, const char *path, int flags)
{
    require(dup2(open(path, flags, 0600), fd) == fd);
}

/* It keeps nothing of the build: no session, terminal, pipe, lock or token. Until it has paused, it
 * ends with us. */
static _Noreturn void become_pass(const struct container *command, const char *folder, int listener,
                                  pid_t client)
{
    struct strs argv = container_texts(command, 0), variables = container_texts(command, 1);
    require(setsid() >= 0 && prctl(PR_SET_PDEATHSIG, SIGKILL) == 0 && getppid() == client);
    redirect(STDIN_FILENO, "/dev/null", O_RDONLY);
    redirect(STDOUT_FILENO, path_join(folder, PAUSE_STDOUT), O_WRONLY | O_CREAT);
    redirect(STDERR_FILENO, path_join(folder, PAUSE_STDERR), O_WRONLY | O_CREAT);
    require(dup2(listener, PAUSER_LISTENER) == PAUSER_LISTENER);
    closefrom(PAUSER_LISTENER + 1);
    execve(argv.items[0], (char **)argv.items, (char **)env_with(&variables).items);
    _exit(1);
}

static volatile sig_atomic_t group;

/* Ctrl-Z does not reach another session. */
static void suspend(int signal_number)
{
    (void)signal_number;
    kill(-group, SIGSTOP);
    raise(SIGSTOP);
    kill(-group, SIGCONT);
}

static void follow_job_control(pid_t paused)
{
    require(paused > 0);
    group = paused;
    kill(-group, SIGCONT);
    sigaction(SIGTSTP, &(struct sigaction){.sa_handler = suspend, .sa_flags = SA_RESTART}, NULL);
}

void resume_main(const char *folder)
{
    struct sockaddr_un address = socket_address(folder, PAUSER_SOCKET);
    struct container command = container_load(path_join(folder, PAUSE_COMMAND));
    int listener = command.count ? socket(AF_UNIX, SOCK_STREAM, 0) : -1,
        connection = socket(AF_UNIX, SOCK_STREAM, 0);
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    require(!command.count || (unlink(path_join(folder, PAUSE_COMMAND)) == 0 &&
                               bind(listener, (struct sockaddr *)&address, sizeof address) == 0 &&
                               listen(listener, 1) == 0));
    require(connect(connection, (struct sockaddr *)&address, sizeof address) == 0);
    pid_t client = getpid(), paused = command.count ? fork() : pause_folder_process(folder);
    if (command.count && !paused)
        become_pass(&command, folder, listener, client);
    follow_job_control(paused);
    /* If the pass ends without pausing, nobody listens any more, and so the connection breaks. */
    if (command.count)
        close(listener);
    struct pauser_reply reply;
    require(recv(connection, &reply, sizeof reply, MSG_WAITALL) == sizeof reply &&
            fs_write_fd(STDOUT_FILENO, &reply, sizeof reply));
    _exit(0);
}
