/* When a pass serves a build folder of another name.
 *
 * With -I/top -I/top/debug, the file /top/debug/config.h may have come in as "config.h" or as
 * "debug/config.h", and only the first route would lead to /top/release. The recorder cannot tell
 * which it was. But where all else holds, a run of the preprocessor asks the same questions as the
 * pass did. If it asks for the file by the first route and never by the other, so did the pass. */
#ifndef RUN_ROUTES_H
#define RUN_ROUTES_H

#include "cache/result.h"
#include "run/scan.h"

/* The caller sets the paths by dependencies_changed_but_routes, and zeroes the rest. */
struct routes {
    struct strs paths;
    struct scan *scan;
};

/* PROGRESS_DONE if RESULT serves JOB, PROGRESS_PASS if not, or PROGRESS_WAIT for the scan. */
enum progress takes_first_routes(struct job *job, const struct result *result,
                                 struct routes *routes);

#endif
