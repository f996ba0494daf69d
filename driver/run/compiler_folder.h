/* When a pass of a compiler in one folder serves the same compiler in another.
 *
 * Without debug information, a pass shows code the path of a header only through a builtin.
 * __FILE__ leaves that path in the preprocessed text, and each of the others leaves its own name
 * there. So if the text has none of these, nothing has seen where the compiler's headers are. */
#ifndef RUN_COMPILER_FOLDER_H
#define RUN_COMPILER_FOLDER_H

#include "cache/result.h"
#include "run/scan.h"

struct dependencies without_compiler_folder(const struct dependencies *dependencies);

/* For a RESULT that holds for JOB but for that folder, and whose outputs have their bytes. Returns
 * PROGRESS_DONE if it serves, PROGRESS_PASS if not, or PROGRESS_WAIT for the scan *SCAN, which is
 * NULL at first. */
enum progress compiler_folder_is_unseen(struct job *job, const struct result *result,
                                        struct scan **scan);

#endif
