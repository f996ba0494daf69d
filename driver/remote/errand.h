/* A backend step that runs on another machine. The engine, such as srun, starts this same program
 * there with NODE_OPTION, which reads the request on stdin and answers on stdout. */
#ifndef REMOTE_ERRAND_H
#define REMOTE_ERRAND_H

#include "base/diag.h"
#include "base/fs.h"
#include "base/process.h"
#include "cache/key.h"

#define NODE_OPTION "--sycl-cc-run-step"

/* While its tool runs, the node prints this every few seconds. An engine may wait for ever for a
 * node that has died. */
#define NODE_PULSE "sycl-cc: the step is running\n"
enum { NODE_PULSE_SECONDS = 2 };

/* The items of the two parcels. An empty request only asks for an answer. */
enum { ASK_TOOL, ASK_KEY, ASK_VARIABLES, ASK_ARGV, ASK_OUTPUT_PLACE, ASK_INPUT_PLACES, ASK_INPUTS };
enum {
    ANSWER_HOST,
    ANSWER_KEY,
    ANSWER_OUTCOME,
    ANSWER_STDOUT,
    ANSWER_STDERR,
    ANSWER_OUTPUT,
    ANSWER_COUNT
};

struct errand {
    struct process process; /* of the engine; the caller adds its callbacks */
    const char *key;
    double last_heard; /* 0 until the first pulse: the step may be in a queue */
    bool fell_silent;
};

/* NULL if STEP is to run here. */
struct errand *errand_prepare(const struct step *step, const struct settings *settings);

/* For each piece of the engine's output. */
void errand_hear(struct errand *errand, struct view piece);
/* Whether the node has stopped sending its pulse, so that the engine should be stopped. True once.
 */
bool errand_is_lost(struct errand *errand);

struct errand_result {
    struct outcome outcome; /* of the tool */
    struct view out, err;
};

/* OUT and ERR are the engine's streams. Writes the step's output. False if the engine has failed,
 * which begins an outage. */
bool errand_finish(const struct errand *errand, const struct step *step, struct view out,
                   const char *err, struct errand_result *result, const struct settings *settings);

/* Asks a node for an answer. A failure goes to DIAGS. */
void errand_try(const struct settings *settings, struct diags *diags);

#endif
