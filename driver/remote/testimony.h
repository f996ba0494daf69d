/* Why a pass that ran on a node gives the bytes that it would give here.
 *
 * A tool is a function of its program, its arguments and the answers that the system gave it
 * (cache/dependency.h). The node records each question, and describes what it led to there. We
 * describe the same here, and take the result only if all agrees. So neither the choice of files
 * nor the copy of them that the node builds needs to be right. Only the loader's searches are not
 * the node's to make: libraries.h. */
#ifndef REMOTE_TESTIMONY_H
#define REMOTE_TESTIMONY_H

#include "base/reason.h"
#include "cache/accesses.h"
#include "config/settings.h"

/* Where a node has put our files. */
struct lodging {
    const char *root;      /* of the shadow */
    const char *libraries; /* the folder of those of libraries.h, with a slash */
    struct map originals;  /* our path for each file in that folder; "" for sycl-cc's own */
};

/* On the node, in the pass's working folder. Sets `unseen` if the pass has looked beside a library.
 */
struct strs testimony_give(struct accesses *accesses, const struct lodging *lodging,
                           const struct settings *settings);
/* Here. If it holds, adds to ACCESSES those that a run here would have made, whose content is left
 * for the audit to compare. What the pass found at its OUTPUTS does not count. */
struct refusal testimony_check(const struct strs *testimony, const struct map *outputs,
                               struct accesses *accesses, const struct settings *settings);

/* PATH as the pass takes it to be, on a node whose copy lies in ROOT. */
const char *path_outside(const char *path, const char *root);
/* Whether the variable in ENTRY stays here, since it may be a secret. */
bool variable_is_withheld(const char *entry);

#endif
