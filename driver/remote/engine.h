/* The command that `remote-run` names, and what it allows. All that we know of Slurm is here. */
#ifndef REMOTE_ENGINE_H
#define REMOTE_ENGINE_H

#include "base/str.h"

/* A place at which one worker can run. */
struct seat {
    struct strs argv; /* that starts the worker */
};

struct engine {
    const char *identity;          /* calls with the same one share their workers */
    struct strs variables;         /* changes to our environment */
    struct VEC(struct seat) seats; /* the best first */
    unsigned start_seconds;        /* after which a worker that has not begun is given up */
    bool is_slurm;
    bool needs_folder; /* its command is relative to the working folder */
};

/* In a new process: becomes ARGV, with these three STREAMS. */
_Noreturn void engine_exec(const struct strs *argv, const int *streams);
/* Why the engine has ended with the wait STATUS, after it printed COMPLAINT on stderr. */
const char *engine_ending(const char *complaint, int status);
/* The last line of that, or else WORDS. */
const char *engine_complaint(const char *complaint, const char *words);

struct engine engine_named(const char *setting);

#endif
