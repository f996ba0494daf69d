/* The unique prefix names a source's static device globals and specialization constants, so it must
 * differ between the objects of a program. The compiler's is random. Ours comes from the paths and
 * the command, and, for the few sources whose outputs hold it, from all the text that is read. */
#ifndef EXEC_PREFIX_H
#define EXEC_PREFIX_H

#include "config/settings.h"
#include "plan/plan.h"

/* Puts the text into the prefix of each source of PLAN that is likely to use it, or with ALL into
 * that of every source. Where the text cannot be had, the compiler's prefix comes back. */
void prefix_add_text(const struct plan *plan, bool all, const struct settings *settings);

/* For a STEP that has succeeded: whether its outputs hold a prefix that lacks the text. */
bool prefix_lacks_text(const struct step *step);

/* Whether the object at PATH may name anything under a prefix, ours or the compiler's. */
bool prefix_is_in_object(const char *path);

#endif
