/* A child's output, kept for later in bounded memory. Zeroed is empty. */
#ifndef RUN_SPOOL_H
#define RUN_SPOOL_H

#include "base/str.h"

struct spool {
    struct buf memory;
    const char *path;  /* the temp file that holds the rest, once memory is full */
    bool is_truncated; /* that file could not be written */
};

typedef void spool_sink(void *context, int fd, const char *data, size_t size);

/* FD is 1 or 2. */
void spool_add(struct spool *spool, int fd, const char *data, size_t size);
void spool_append(struct spool *spool, const struct spool *more);
/* Hands SINK all the pieces in the order they came. */
void spool_replay(const struct spool *spool, spool_sink *sink, void *context);
/* Appends all of it to OUT and ERR, which may be one buffer. */
void spool_read(const struct spool *spool, struct buf *out, struct buf *err);
/* The same for the part that is in memory. False when there is more than that. */
bool spool_split(const struct spool *spool, struct buf *out, struct buf *err);
void spool_clear(struct spool *spool);

#endif
