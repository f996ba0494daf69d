/* A scan is a run of a pass's preprocessor alone. It shows the text that the pass would read. */
#ifndef EXEC_SCAN_H
#define EXEC_SCAN_H

#include "base/fs.h"
#include "exec/pool.h"

struct scan {
    struct job *job;
    const char *path, *depfile; /* the files that it writes */

    bool was_read, failed; /* set by scan_read */
    struct view text;
    const char *messages;
};

/* Adds the scan of PASS to POOL. NULL without room for its files. */
struct scan *scan_add(struct pool *pool, const struct step *pass);
/* Takes in the result, once the job of SCAN is over. False if it failed. */
bool scan_read(struct scan *scan);
/* Removes the text, which takes megabytes. */
void scan_release(struct scan *scan);

struct scans VEC(struct scan);

/* Scans PASSES side by side, in a pool of their own, and reads the results. Empty on any failure.
 */
struct scans scan_all(const struct steps *passes, const struct settings *settings);

/* An empty file in our temp folder, or NULL. */
const char *empty_file(void);

#endif
