#include "modes/node.h"

#include <errno.h>
#include <limits.h>
#include <signal.h>
#include <stdio.h>
#include <sys/time.h>
#include <unistd.h>

#include "base/cleanup.h"
#include "config/plan_rules.h"
#include "remote/errand.h"
#include "remote/parcel.h"
#include "toolchain/search.h"

/* Puts a file of ours in the PLACE, which is "WORD OFFSET LENGTH". Returns its path, or NULL. */
static const char *move_file(struct strs *argv, const char *place)
{
    char *rest;
    size_t word = strtoul(place, &rest, 10), offset = strtoul(rest, &rest, 10),
           length = strtoul(rest, NULL, 10);
    const char *old = strs_at(argv, word);
    if (!old || offset > strlen(old) || length > strlen(old) - offset)
        return NULL;
    const char *path =
        temp_path(str_format("file.%s", path_suffix(mem_copy(old + offset, length))));
    argv->items[word] =
        str_format("%.*s%s%s", (int)offset, old, path ? path : "", old + offset + length);
    return path;
}

static void adopt_variables(const struct tool *tool, struct strs theirs)
{
    struct strs ours = key_variables_for_others(tool);
    STR_EACH (variable, &ours)
        unsetenv(str_until(variable, "="));
    STR_EACH (variable, &theirs)
        putenv(str_copy(variable));
}

static void on_alarm(int signal)
{
    int saved = errno;
    (void)signal;
    /* The caller has gone, and an engine such as ssh passes no signal on. */
    if (write(1, NODE_PULSE, sizeof NODE_PULSE - 1) < 0 && errno == EPIPE)
        raise(SIGTERM);
    errno = saved;
}

/* 0 ends the pulse. */
static void pulse_every(time_t seconds)
{
    sigaction(SIGALRM, &(struct sigaction){.sa_handler = on_alarm, .sa_flags = SA_RESTART}, NULL);
    setitimer(ITIMER_REAL, &(struct itimerval){{.tv_sec = seconds}, {.tv_sec = seconds}}, NULL);
    if (seconds)
        on_alarm(SIGALRM);
}

/* Writes the files of REQUEST here, and puts their paths into ARGV. Returns the output's, or NULL.
 */
static const char *receive_files(const struct parcel *request, struct strs *argv)
{
    struct strs places = parcel_texts(request, ASK_INPUT_PLACES);
    const char *output = move_file(argv, parcel_text(request, ASK_OUTPUT_PLACE));
    if (!output || !fs_write(output, "", 0))
        return NULL;
    STR_EACH (place, &places) {
        struct view bytes = parcel_item(request, ASK_INPUTS + place_at);
        const char *path = move_file(argv, place);
        if (!path || !fs_write(path, bytes.data, bytes.size))
            return NULL;
    }
    return output;
}

static void run_tool(struct strs argv, const char *output, struct parcel *answer)
{
    struct buf streams[3] = {0};
    struct outcome outcome = process_capture_apart(&(struct process){.argv = argv}, streams);
    fs_read(output, SIZE_MAX, &streams[2]);
    parcel_add_text(answer, str_format("%d %d %f %ju", outcome.status, outcome.signal,
                                       outcome.cpu_seconds, (uintmax_t)outcome.peak_bytes));
    for (size_t i = 0; i < COUNT(streams); i++)
        parcel_add(answer, (struct view){buf_string(&streams[i]), streams[i].size});
}

static void serve(const struct parcel *request, struct parcel *answer)
{
    const struct tool *tool = tool_named(parcel_text(request, ASK_TOOL));
    struct strs argv = parcel_texts(request, ASK_ARGV), folders = path_list("PATH");
    if (!tool || !tool->cache || !argv.count)
        return;
    if (!search_accepts(argv.items[0]) &&
        !(argv.items[0] = search_program(&folders, path_base(argv.items[0]))))
        return;
    adopt_variables(tool, parcel_texts(request, ASK_VARIABLES));
    const char *output = receive_files(request, &argv);
    if (!output || chdir(temp_dir()) != 0) {
        parcel_add_text(answer, parcel_text(request, ASK_KEY));
        return;
    }
    /* An equal key means the same tool, and the same arguments after any script in front of it. */
    struct key key = key_for_others(step_new(argv, tool, NULL),
                                    settings_load(&(struct strs){0}, NULL, &(struct diags){0}));
    parcel_add_text(answer, key.digest ? key.digest : "");
    if (str_equal(key.digest, parcel_text(request, ASK_KEY)))
        run_tool(argv, output, answer);
}

void node_main(void)
{
    char host[HOST_NAME_MAX + 1] = "";
    struct buf input = {0};
    struct parcel answer = {0};
    fs_read_fd(0, SIZE_MAX, &input);
    struct parcel request = parcel_unpack((struct view){buf_string(&input), input.size});
    if (!request.count) {
        fputs("sycl-cc " VERSION ": the request on stdin is cut short, or from another release\n",
              stderr);
        cleanup_exit(1);
    }
    gethostname(host, sizeof host - 1);
    parcel_add_text(&answer, host);
    cleanup_arm();
    pulse_every(NODE_PULSE_SECONDS);
    serve(&request, &answer);
    pulse_every(0);
    struct buf bytes = parcel_pack(&answer);
    cleanup_exit(!fs_write_fd(1, bytes.data, bytes.size));
}
