/* A store keeps containers under names, which are digests. Its entries are blobs (the bytes of a
 * file, under their own digest), results, manifests and memos. A failure here only costs time. */
#ifndef STORE_STORE_H
#define STORE_STORE_H

#include "base/container.h"

enum fetch {
    FETCH_ABSENT,
    FETCH_FOUND,
    FETCH_PENDING, /* ask again later */
};

/* A back end: local.h and http.h each make one. */
struct store {
    /* Sets *PATH to a file that holds the entry NAME. */
    enum fetch (*get)(struct store *store, const char *name, const char **path);
    /* False leaves the cause in errno. */
    bool (*put)(struct store *store, const char *name, const struct container *entry);
    void (*remove)(struct store *store, const char *name);
    /* Optional. Whether NAME is there, if that is cheap to know. */
    bool (*has)(struct store *store, const char *name);
    /* Only where a put ends later. SECOND, which has just been put, is stored only after FIRST. */
    void (*order)(struct store *store, const char *first, const char *second);
};

/* A damaged entry, or one under another's name, is removed and counts as absent. */
enum fetch store_get(struct store *store, const char *name, struct container *items);
bool store_put(struct store *store, const char *name, const struct container *items);

/* Asks for a blob without reading it. */
enum fetch store_find_blob(struct store *store, const char *digest);
/* Writes a blob that was found to FD. */
bool store_read_blob(struct store *store, const char *digest, int fd);
bool store_put_blob(struct store *store, const char *digest, struct view bytes);

#endif
