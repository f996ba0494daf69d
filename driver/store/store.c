#include "store/store.h"

#include <errno.h>

/* The first item of an entry is its name. */

enum fetch store_get(struct store *store, const char *name, struct container *items)
{
    const char *path;
    enum fetch answer = store->get(store, name, &path);
    if (answer != FETCH_FOUND)
        return answer;
    struct container entry = container_load(path);
    if (!str_equal(container_text(&entry, 0), name)) {
        store->remove(store, name);
        return FETCH_ABSENT;
    }
    *items = (struct container){entry.items + 1, entry.count - 1, 0};
    return FETCH_FOUND;
}

bool store_put(struct store *store, const char *name, const struct container *items)
{
    struct container entry = {0};
    container_add_text(&entry, name);
    vec_append(&entry, items);
    return store->put(store, name, &entry);
}

enum fetch store_find_blob(struct store *store, const char *digest)
{
    const char *path;
    return store->get(store, digest, &path);
}

bool store_read_blob(struct store *store, const char *digest, int fd)
{
    const char *path;
    if (store->get(store, digest, &path) != FETCH_FOUND)
        return false;
    errno = 0;
    if (container_extract(path, digest, fd))
        return true;
    /* With an error, it may be our own write that has failed. */
    if (!errno)
        store->remove(store, digest);
    return false;
}

bool store_put_blob(struct store *store, const char *digest, struct view bytes)
{
    struct container items = {0};
    container_add(&items, bytes);
    return (store->has && store->has(store, digest)) || store_put(store, digest, &items);
}
