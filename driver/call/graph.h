/* The job graph: the compiler's plan, run by the scheduler. */
#ifndef CALL_GRAPH_H
#define CALL_GRAPH_H

#include "call/call.h"
#include "run/scheduler.h"

/* After a refusal nothing has been shown, and the compiler must run the plan itself. */
struct refusal graph_run(struct call *call, struct outcome *outcome);
/* The graph goes around a script in front of the compiler, so it must be able to do all that the
 * script does. Call this after call_plan. */
struct refusal graph_script_refusal(const struct call *call);

/* The rest is shared by graph.c and ending.c only. */
struct graph {
    struct call *call;
    struct plan *plan;
    struct scheduler scheduler;
    struct jobs jobs;    /* one for each step of the plan */
    size_t first_failed; /* jobs.count while all is well */
    bool starts_over;    /* a pass has used a prefix that is not yet unique */
    double started, progress_shown;
};

/* Shows the output and sets OUTCOME, as the driver would have. */
struct refusal graph_end(struct graph *graph, struct outcome *outcome);
/* Whether stderr is a terminal that takes escape codes. */
bool stderr_is_screen(void);

#endif
