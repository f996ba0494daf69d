/* Files on their way to and from the remote cache. They go side by side, over connections that are
 * kept, while the caller polls processes. */
#ifndef STORE_TRANSFER_H
#define STORE_TRANSFER_H

#include "base/str.h"

enum { LARGEST_TRANSFER = 1 << 30 };

enum transfer_state { TRANSFER_WAITING, TRANSFER_DONE, TRANSFER_ABSENT, TRANSFER_FAILED };

/* The caller sets the first group of members. */
struct transfer {
    const char *location, *name; /* as server_url takes them */
    const char *file;
    bool is_upload;
    double worth;                 /* the seconds that a download would save, and so may take */
    const struct transfer *after; /* optional: it waits until that one is done */
    void (*on_end)(const struct transfer *transfer); /* optional */

    enum transfer_state state;
    const char *why; /* it has failed; this holds no secret */
    uint64_t bytes;
};

/* TRANSFER must stay valid until it has ended. */
void transfer_start(struct transfer *transfer);
/* Moves all of them on, and never waits. process_poll returns when there is more to do. */
void transfers_poll(void);
/* Whether any upload, or any download, has not ended. */
bool transfers_are_open(bool uploads);
/* Ends those as failed, without their on_end. */
void transfers_abandon(bool uploads);

#endif
