/* One fully resolved call of the compiler, ready to run. */
#ifndef EXEC_CALL_H
#define EXEC_CALL_H

#include "exec/journal.h"
#include "exec/pool.h"
#include "explain/failure.h"
#include "parse/command.h"
#include "plan/plan.h"
#include "toolchain/wrapper.h"

struct call {
    struct strs argv;              /* the compiler first, or a launcher and then the compiler */
    const struct command *command; /* the arguments after the compiler, parsed */
    const struct settings *settings;
    bool launched;                  /* a launcher stands before the compiler in ARGV */
    bool quiet;                     /* its output goes only into the transcript */
    bool ran_as_graph;              /* set by call_run */
    const struct step *failed_step; /* likewise, if a step of the graph failed */
    const char *failures;           /* the folder for failure_record, or NULL */
    struct transcript transcript;   /* of all that was shown */
    bool planned;                   /* call_plan has asked the compiler, and set these three */
    const char *plan_text, *plan_prefix;
    struct observation script; /* what a script in front of the compiler did for that plan */
};

/* A spool_sink: writes a child's output to our FD, and into the transcript of CALL. */
void call_show(void *call, int fd, const char *data, size_t size);
/* A fresh copy of the compiler's plan, as plan_read leaves it. The compiler is asked only once. */
struct plan *call_plan(struct call *call);
/* The driver makes its temp files as it plans, and removed them when -### ended. */
bool create_temp_file(const char *path);

/* Runs the plan as a job graph if that can be done, and else lets the compiler run it. */
struct outcome call_run(struct call *call);
/* Lets the compiler run its own plan. WHY, which may be zeroed, goes to the journal. */
struct outcome call_run_whole(struct call *call, struct refusal why);
/* Runs a call that has no SYCL in it, on our own streams. */
struct outcome call_run_plain(const struct call *call);

#endif
