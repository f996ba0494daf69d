/* What a pass may learn from a file that it has read. */
#ifndef CACHE_CONTENTS_H
#define CACHE_CONTENTS_H

#include "cache/audit.h"
#include "cache/path_lines.h"

struct contents_of_file {
    const char *digest; /* NULL if it is unreadable */
    uint64_t hash;      /* as the recorder takes it */
    bool has_code, is_precompiled, has_absolute_line;
    folder_set spelled; /* outside its path lines */
    struct path_lines path_lines;
};

/* COPY is the hash of a copy that the pass of ACTION read in place of PATH, which nobody could
 * write to meanwhile; or 0. */
const struct contents_of_file *contents_of(const char *path, uint64_t copy,
                                           const struct action *action);

#endif
