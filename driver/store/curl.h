/* Several transfers to or from the remote cache, in one run of curl. */
#ifndef STORE_CURL_H
#define STORE_CURL_H

#include "base/process.h"
#include "config/settings.h"

/* An upload may take this long. */
enum { UPLOAD_SECONDS = 15 };

enum transfer_state { TRANSFER_WAITING, TRANSFER_DONE, TRANSFER_ABSENT, TRANSFER_FAILED };

struct transfer {
    const char *name; /* below the remote location */
    const char *file;
    enum transfer_state state;
    const char *why; /* it failed */
    uint64_t bytes;
    double seconds; /* its share of the time of its batch */
};
struct transfers VEC(struct transfer);

struct batch {
    struct transfers transfers;
    struct process process; /* running until each transfer has its state */
    struct buf output;
    int config;
};

/* The batch goes on while the caller polls processes. */
struct batch *batch_start(struct transfers transfers, bool uploads,
                          const struct settings *settings);

/* Stops a download that has grown too large: curl's own limit trusts the server's word. */
void batch_watch(struct batch *batch);

#endif
