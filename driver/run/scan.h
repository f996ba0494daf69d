/* A scan is a run of a pass's preprocessor alone. It shows the text that the pass would read. */
#ifndef RUN_SCAN_H
#define RUN_SCAN_H

#include "base/fs.h"
#include "run/scheduler.h"

struct scan {
    struct job *job;
    const char *path, *depfile; /* the files that it writes */

    bool was_read, failed; /* these are set by scan_read */
    struct view text;
    const char *messages;

    bool was_judged; /* by device_code_sign, which gave this: */
    const char *device_code;
};
struct scans VEC(struct scan);

/* The scan of PASS, which is added to SCHEDULER if it is the first to ask. With ROLE_KEPT_SCAN its
 * text goes into the cache. Needs empty_file. */
struct scan *scan_of(struct scheduler *scheduler, struct step *pass, enum step_role role);
typedef struct strs argv_editor(const struct step *pass, struct strs argv);
/* A scan for one purpose: OPTIONS make it one, and EDIT, which may be NULL, changes its command. */
struct scan *scan_add(struct scheduler *scheduler, const struct step *pass, struct strs options,
                      argv_editor *edit);
/* Takes in the result, once the job of SCAN is done. False if it failed. */
bool scan_read(struct scan *scan);
/* Removes the text, which takes megabytes. */
void scan_release(struct scan *scan);
/* Does so for all passes of a source, if JOB is the last of its device passes to be done. */
void scans_release(const struct job *job);

/* An empty file in our temporary folder, or NULL. */
const char *empty_file(void);

#endif
