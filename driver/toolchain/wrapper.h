/* A wrapper is a script in front of a compiler or a tool. Any variable, file or second script may
 * decide what it does, so nothing is predicted: it is run, and the observer library reports how it
 * called the real program. */
#ifndef TOOLCHAIN_WRAPPER_H
#define TOOLCHAIN_WRAPPER_H

#include "base/process.h"

struct wrapped_call {
    const char *program; /* the file that ran, which may be a dynamic loader */
    struct strs loader;  /* the words before the tool's own, if a loader was named */
    struct strs argv;    /* from the tool's name on */
    struct strs changes; /* to the environment: NAME=VALUE, or NAME for one that was unset */
    bool by_exec;        /* the script became the tool, so nothing of it follows */
    bool in_place;       /* it kept the working folder, the umask and the output streams */
};

struct observation {
    const struct wrapped_call *call; /* NULL if the tool was not seen */
    bool handed_on;                  /* the script gave its arguments to some program */
};

enum wrapper_run { WRAPPER_STOP, WRAPPER_RUN_ON };

/* Runs PROCESS, a script, as process_capture does. The tool is the first program whose name matches
 * one of NAMES and that takes the script's place or gets its last argument. With WRAPPER_STOP, the
 * tool does no work. If it was not seen, the script has run to its end. */
struct observation wrapper_observe(struct process *process, struct strs names, enum wrapper_run run,
                                   struct buf *output, size_t limit);

struct watch {
    const char *folder;
};

/* The same in two halves, for a caller that runs PROCESS itself in between. */
struct watch wrapper_watch(struct process *process, struct strs names, enum wrapper_run run);
struct observation wrapper_seen(struct watch watch, const struct process *process);

/* A digest of the program that CALL ran and of the environment that the script gave it. */
const char *wrapper_setup(const struct wrapped_call *call);
/* Makes the environment of CALL, which may be NULL, ours. Returns what env_change needs to undo it.
 */
struct strs wrapper_enter(const struct wrapped_call *call);
/* As env_matching, for the environment of CALL. CALL may be NULL. */
struct strs wrapper_variables(const struct wrapped_call *call, struct strs patterns);

#endif
