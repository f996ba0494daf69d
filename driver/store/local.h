/* The back end on this machine's disks. Its counters are written when the program ends. */
#ifndef STORE_LOCAL_H
#define STORE_LOCAL_H

#include "config/settings.h"
#include "store/folder.h"
#include "store/store.h"

/* These give NULL when there is no folder that can be trusted. */

/* In cache-dir, and shared with a team if that is. */
struct store *store_local(const struct settings *settings);
/* The same folder, but only this user's entries count: for those that decide what we run. */
struct store *store_personal(const struct settings *settings);
/* A small personal store in the runtime folder, for calls that cannot write to cache-dir. */
struct store *store_fallback(void);
/* Another there, for the files that were sent to this node. A home folder is seldom its own. */
struct store *store_on_node(void);

/* Why store_local gave NULL. */
const char *store_local_fault(const struct settings *settings);
/* The folder behind one of those stores. */
struct folder *store_folder(struct store *store);
/* The path of a lock that goes with the entry NAME. */
const char *store_lock_path(struct store *store, const char *name);

/* A private folder for the files of a failed step, which is an entry like any other; or NULL. Call
 * store_failure_filled once they are in it. */
const char *store_failure_folder(const struct settings *settings, const char *name);
void store_failure_filled(const char *path);

#define COUNT_COMPILE_HITS "compile-hits"
#define COUNT_COMPILE_MISSES "compile-misses"
#define COUNT_LINK_HITS "link-hits"
#define COUNT_LINK_MISSES "link-misses"
#define COUNT_SAVED_MS "saved-ms"
#define COUNT_REMOTE_HITS "remote-hits"
#define COUNT_REMOTE_RUNS "remote-runs"
#define COUNT_DOWNLOADED "downloaded"
#define COUNT_UPLOADED "uploaded"
#define COUNT_WAITED_MS "waited-ms"
#define COUNT_BYPASS_PREFIX "bypass:"

/* Adds to a counter of --cache-stats. */
void store_count(const char *name, uint64_t increment);

#endif
