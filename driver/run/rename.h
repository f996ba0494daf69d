/* The front end names its module after the source in its arguments, and no prefix map reaches that
 * name. For equal objects from different folders, a pass reads the source under its mapped name. */
#ifndef RUN_RENAME_H
#define RUN_RENAME_H

#include "parse/cc1.h"
#include "run/scan.h"

struct renaming {
    struct scan *scans[2]; /* under its own name, and under the new one */
};

/* For the pass of JOB, whose arguments are to be *ARGV: puts its module name in the place of its
 * source, unless it has none or would then read other text. Two scans decide that. Returns false if
 * JOB now waits for them. RENAMING is zeroed before the first call. */
bool rename_source(struct job *job, struct renaming *renaming, struct strs *argv);

/* The first option of PASS that lacks PROPERTY, or NULL. Those of a renaming do not count. */
const char *option_lacking(const struct step *pass, enum cc1_property property);

#endif
