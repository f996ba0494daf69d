/* Runs the twin (twin/protocol.h) of a program. Results live in the arena. */
#ifndef RUNTIME_TWIN_H
#define RUNTIME_TWIN_H

#include "base/process.h"
#include "objects/libraries.h"
#include "runtime/loader.h"

/* What all twins of one program share. */
struct likeness {
    struct strs env;
    const char *orders; /* up to the listing of devices */
    bool can_build;     /* libsycl has a function for each role */
};

/* FILES are those whose images the runtime would get. */
struct likeness likeness_of(const struct loading *loading, const struct libraries *files);

struct twin {
    struct process process;
    struct buf streams[2];
    double last_answer; /* by clock_seconds */
};

/* Starts one with further ORDERS and changes to its environment. It is stopped after SECONDS,
 * unless that is 0. */
struct twin *twin_start(const struct likeness *likeness, const char *orders, struct strs env,
                        double seconds);
void twin_await(struct twin *twin);

/* The fields of each answer with this VERB. */
struct strs twin_answers(const struct twin *twin, const char *verb);
/* What the runtime and the drivers have printed. */
const char *twin_messages(const struct twin *twin);
/* How it failed to carry out its orders, such as "crashed (Aborted)"; or NULL. */
const char *twin_ending(const struct twin *twin);

#endif
