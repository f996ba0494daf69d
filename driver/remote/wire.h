/* Frames on the streams of an engine, which may add lines of its own, and may hold back a line that
 * has no end. These calls block. */
#ifndef REMOTE_WIRE_H
#define REMOTE_WIRE_H

#include "base/container.h"
#include "remote/protocol.h"

/* The caller sets the first group of members, and zeroes the rest. */
struct wire {
    int in, out;
    unsigned queue_seconds; /* more that the first frame may take */

    struct buf unread;
    bool is_silent; /* the other side has neither sent nor taken anything for SILENT_SECONDS */
};

bool wire_send(struct wire *wire, enum frame_kind kind, struct view body);
bool wire_send_items(struct wire *wire, enum frame_kind kind, const struct container *items);
/* Safe in a signal handler. */
bool wire_beat(int fd);
/* The kind of the next frame that is no heartbeat, or 0 at the end of the stream. */
enum frame_kind wire_receive(struct wire *wire, struct view *body);

#endif
