/* The folder of a local store: its layout, its counters, and the rule that keeps its size.
 *
 *   ROOT/v2/A/B/NAME    entries, in 256 parts by the first two digits of their names
 *   ROOT/v2/counters    statistics and the size of each part, written under ROOT/v2/lock
 *   ROOT/failures/NAME  the files of failed steps: one more part, whose entries are folders
 */
#ifndef STORE_FOLDER_H
#define STORE_FOLDER_H

#include "base/str.h"

#include <limits.h>
#include <sys/stat.h>

enum { FAILURES_PART = 256, PART_COUNT };

struct folder {
    char root[PATH_MAX];
    uint64_t limit;
    bool is_shared; /* with the group of ROOT */
    /* What folder_flush has yet to write. */
    uint64_t added[PART_COUNT];
    bool has_news;
};

struct counter {
    const char *name;
    uint64_t value;
};
struct counters VEC(struct counter);

/* Makes the folder if need be. False if it cannot be made or trusted, with the cause in errno. */
bool folder_open(struct folder *folder, const char *root, uint64_t limit);
const char *folder_path(const struct folder *folder, const char *name);
size_t folder_part_of(const char *name);
const char *folder_part_path(const struct folder *folder, size_t part);
bool folder_make_part(const struct folder *folder, size_t part);
mode_t folder_file_mode(const struct folder *folder);

/* Adds INCREMENTS to the counters. Past the limit, removes the entries that were used least
 * recently, a few parts at a time. */
void folder_flush(struct folder *folder, const struct counters *increments);
struct counters folder_counters(const struct folder *folder);
struct counter *counter_named(struct counters *counters, const char *name);

struct usage {
    uint64_t files, bytes;
};
struct usage folder_usage(const struct folder *folder);
/* Returns a path that is still there, or NULL. */
const char *folder_clear(struct folder *folder);
/* The path of a file that exists until the folder is cleared. */
const char *folder_lifeline(const struct folder *folder);

#endif
