/* One request's way to a node and back (remote/protocol.h). It holds no slot here. */
#ifndef RUN_TRIP_H
#define RUN_TRIP_H

#include "base/container.h"
#include "run/scheduler.h"
#include "store/outage.h"

/* Zeroed is one that has not begun. */
struct trip {
    struct process courier;
    bool is_away;
    struct container response;
    const char *node;
};

/* Whether JOB may go at all. */
bool trip_is_possible(const struct job *job);
/* False if too many are away; JOB then waits. */
bool trip_await_turn(struct job *job);
/* False if REQUEST cannot be written. */
bool trip_prepare(struct trip *trip, const struct container *request,
                  const struct settings *settings);
/* JOB then waits for it. */
void trip_begin(struct trip *trip, struct job *job);
/* Reads the response of a courier that has ended, and returns whether the tool ran. If not, SERVICE
 * has an outage. */
bool trip_end(struct trip *trip, struct job *job, enum service service);
void trip_cancel(struct trip *trip, struct job *job);

bool trip_succeeded(const struct trip *trip);
/* Notes why JOB runs here, and passes it on. */
enum progress trip_decline(struct job *job, struct refusal refusal);
/* Notes that JOB has failed on the node, and must run here. */
void trip_note_failure(const struct trip *trip, struct job *job);
/* Gives JOB the outcome and the messages of the tool. */
void trip_serve(const struct trip *trip, struct job *job);

/* Asks a node whether it has the compiler. A failure goes to DIAGS. */
void trip_try(const struct settings *settings, struct diags *diags);

#endif
