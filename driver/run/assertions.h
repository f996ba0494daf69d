/* When a pass serves the same compiler in another folder, though __FILE__ has shown the first.
 *
 * Without NDEBUG, each assert() in the compiler's headers has such a literal. But if the
 * preprocessed text does nothing with these but hand them to a function that it does not define,
 * they can only have been copied. And a result whose outputs hold a copy is tied to its folder. */
#ifndef RUN_ASSERTIONS_H
#define RUN_ASSERTIONS_H

#include "cache/result.h"
#include "run/scan.h"

/* If DEPENDENCIES have a DEPENDS_ON_FILE_MACRO for another folder than that of ACTION's compiler,
 * makes it hold and returns it. The result then serves only after the next function has agreed. */
const struct dependency *move_assertions(struct dependencies *dependencies,
                                         const struct action *action);

/* PROGRESS_DONE if RESULT serves JOB, PROGRESS_PASS if not, or PROGRESS_WAIT for the scan *SCAN,
 * which is NULL at first. */
enum progress only_assertions_name_compiler(struct job *job, const struct result *result,
                                            struct scan **scan);

#endif
