/* One fully resolved call of the compiler, ready to run. */
#ifndef CALL_CALL_H
#define CALL_CALL_H

#include "explain/failure.h"
#include "parse/command.h"
#include "plan/plan.h"
#include "run/standins.h"
#include "toolchain/wrapper.h"

struct call {
    struct strs argv;              /* the compiler first */
    const struct command *command; /* the arguments after it, parsed */
    const struct settings *settings;
    const struct standins *standins; /* NULL if we stay out of the way of the backend tools */
    bool is_plain; /* it has no SYCL, and so nothing random that would need a fixed name */
    struct strs dependencies; /* files to add to each depfile */

    /* Set by call_run. */
    bool ran_as_graph;
    const struct step *failed_step; /* of the graph, or NULL */
    struct failed_steps failures;   /* of backend tools */
    struct table places;            /* of the kernels, by source: call/kernel_places.h */
    struct transcript transcript;   /* of all that was shown */

    bool planned; /* call_plan has asked the compiler, and set these three */
    const char *plan_text, *plan_prefix;
    struct observation script; /* what a script in front of the compiler did for that plan */
};

struct call call_of(struct strs argv, const struct settings *settings);

/* A spool_sink: writes a child's output to our FD, and into the transcript of CALL. */
void call_show(void *call, int fd, const char *data, size_t size);

/* A fresh copy of the compiler's plan, as plan_read leaves it. The compiler is asked only once. */
struct plan *call_plan(struct call *call);
/* The driver makes its temp files as it plans, and removed them when -### ended. */
bool create_temp_file(const char *path);

/* The command by which the compiler would run its own plan, with the stand-ins. */
struct strs call_whole_argv(const struct call *call);
/* Runs the plan as a job graph if that can be done, and else lets the compiler run it. */
struct outcome call_run(struct call *call);
/* Runs a call that has no SYCL in it, on our own streams. */
struct outcome call_run_plain(const struct call *call);

#endif
