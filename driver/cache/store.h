/* The cache folder. A failure here only costs time, so nothing is reported.
 *
 *   cache-dir/v1/steps/KEY    results of tools, shared with the group if cache-dir is
 *   cache-dir/v1/salt-N       says that no entry of another salt is left
 *   cache-dir/v1/stats        counters, written under v1/lock
 */
#ifndef CACHE_STORE_H
#define CACHE_STORE_H

#include "config/settings.h"

#include <sys/types.h>

/* Part of every key. It changes when the entries of an earlier release must not hit. */
#define KEY_SALT "2"

/* The folder of the entries, made if need be. NULL when there is none that can be trusted. */
const char *store_dir(const struct settings *settings);
/* The mode for a new file among the steps. */
mode_t store_file_mode(const struct settings *settings);
/* Marks a file as just used, so that it is trimmed last. */
void store_touch(const char *path);
/* Takes the lock file PATH if it is free. Returns a descriptor to close, or -1: EWOULDBLOCK when
 * somebody holds it. */
int store_try_lock(const char *path, mode_t mode);

#define COUNT_HITS "hits"
#define COUNT_MISSES "misses"
#define COUNT_SAVED_MS "saved-ms"
#define COUNT_BYTES "bytes"
#define COUNT_REMOTE_HITS "remote-hits"
#define COUNT_REMOTE_RUNS "remote-runs"
#define COUNT_DOWNLOADED "downloaded"
#define COUNT_UPLOADED "uploaded"
#define COUNT_WAITED_MS "waited-ms"
#define COUNT_BYPASS_PREFIX "bypass:"

struct counter {
    const char *name;
    uint64_t value;
};
struct counters VEC(struct counter);

/* Adds to a counter, in memory only: writing may have to wait for a lock. */
void store_count(const char *name, uint64_t increment);
/* Writes those additions. When COUNT_BYTES passes cache-size, removes the least recently used. */
void store_flush(const struct settings *settings);
struct counters store_counters(const struct settings *settings);
/* Counts the entries. */
void store_usage(const struct settings *settings, uint64_t *files, uint64_t *bytes);
/* Removes what we stored. Returns a path that is still there, or NULL. */
const char *store_clear(const struct settings *settings);

#endif
