/* Child processes: the one module that calls libuv. A fatal signal that arrives while we wait
 * for them ends the program through cleanup_die. */
#ifndef BASE_PROCESS_H
#define BASE_PROCESS_H

#include "base/str.h"

struct outcome {
    int status; /* 127 when it could not be started */
    int signal;
    bool timed_out;
    double started;              /* seconds since 1970 */
    double seconds, cpu_seconds; /* the CPU time includes that of the children it waited for */
    uint64_t peak_bytes;         /* of the largest of those processes */
};

/* The caller owns a process, which must stay valid until it has finished. */
struct process {
    struct strs argv;
    struct strs env;    /* NAME=VALUE, or NAME to unset it, on top of our environment */
    const char *cwd;    /* NULL: ours */
    const char *input;  /* the file for its stdin; NULL: /dev/null */
    const char *output; /* a new file for its stdout, which overrides inherit_stdout; or NULL */
    bool inherit_stdin;
    bool inherit_stdout; /* else captured, like stderr */
    bool like_terminal;  /* if our stderr is a terminal, give the child one, to keep its colours */
    unsigned timeout_ms; /* 0: none */
    /* Gets the captured output; FD is 1 or 2. DATA is valid during the call only. Without it, the
     * child inherits both streams. */
    void (*on_output)(struct process *process, int fd, const char *data, size_t size);
    /* Optional. Called once the child has exited and its output has ended. */
    void (*on_finish)(struct process *process);
    void *owner;
    struct outcome outcome;
    struct running *running; /* NULL once finished */
};

bool outcome_ok(struct outcome outcome);
void process_start(struct process *process);
/* Stops a running process and its descendants. It still finishes in the usual way. */
void process_stop(struct process *process);
/* Of a running process: how long it has run, and the memory that it and its descendants hold. */
double process_seconds(const struct process *process);
uint64_t process_memory(const struct process *process);
/* Waits until something happens, or for TIMEOUT_MS if that is not 0. */
void process_poll(unsigned timeout_ms);
/* From now on, process_poll also returns while FD can be read. */
void process_wake_on(int fd);
/* Keeps the next process_poll from waiting. */
void process_hurry(void);
/* Deals with what has happened, and does not wait. */
void process_peek(void);
struct outcome process_run(struct process *process);
/* Runs it, collecting both streams in OUTPUT up to LIMIT bytes. Sets on_output and owner. */
struct outcome process_capture(struct process *process, struct buf *output, size_t limit);
/* Runs it, collecting stdout in STREAMS[0] and stderr in STREAMS[1]. Sets on_output and owner. */
struct outcome process_capture_apart(struct process *process, struct buf *streams);

/* Cleans up, and ends with the same status or signal. */
_Noreturn void process_end_as(struct outcome outcome);
/* Becomes ARGV. Returns only on failure, with errno set. */
void process_exec(struct strs argv);

/* For durations: it never jumps. */
double clock_seconds(void);
/* Seconds since 1970. */
double clock_date(void);

#endif
