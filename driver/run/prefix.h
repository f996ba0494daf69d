/* The unique prefix names a source's static device globals and specialization constants, so it must
 * differ between the objects of a program. The compiler's is random. Ours comes from the paths and
 * the command, and, for the few sources whose outputs hold it, from all the text that is read. */
#ifndef RUN_PREFIX_H
#define RUN_PREFIX_H

#include "plan/plan.h"

/* Has the runner put the text into the prefix of each source of PLAN that is likely to use it, or
 * with ALL into that of every source. Where the text cannot be had, the compiler's prefix returns.
 */
void prefix_want_text(const struct plan *plan, bool all);
/* For a STEP that has succeeded: whether its outputs hold a prefix that lacks the text. */
bool prefix_lacks_text(const struct step *step);

#endif
