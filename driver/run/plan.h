/* The commands that the compiler would run, from its -### output. */
#ifndef RUN_PLAN_H
#define RUN_PLAN_H

#include "run/call.h"

struct plan {
    struct vec commands;     /* of struct vec: an argv each */
    struct buf messages;     /* the driver's own warnings */
    const char *temp_prefix; /* what the path of each of its temp files starts with */
};

/* configs/plan.yaml */
const struct yaml *plan_data(void);

/* These return why the plan cannot be used, or NULL. */
const char *plan_fetch(struct plan *plan, const struct call *call);
const char *plan_parse(struct plan *plan, const char *text);

#endif
