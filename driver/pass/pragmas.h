/* The preprocessor prints a pragma as it was written, but a pass may expand its macros. */
#ifndef PASS_PRAGMAS_H
#define PASS_PRAGMAS_H

#include "base/fs.h"

/* The first word of a pragma in TEXT that may be expanded: one that TEXT defines anywhere, or a
 * builtin that is called. NULL when there is none. */
const char *pragma_macro(struct view text);

#endif
