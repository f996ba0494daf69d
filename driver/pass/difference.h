/* Whether two passes read the same program, judged by the output of their preprocessors under -dD.
 *
 * The texts must be equal byte for byte, with two allowances. Predefined macros may differ, since
 * every use of one shows in the text, given that no pragma holds a macro. And the compiler's own
 * headers may differ in declarations that have no effect until they are named, if the rest of the
 * text names neither those nor any declaration that depends on them. */
#ifndef PASS_DIFFERENCE_H
#define PASS_DIFFERENCE_H

#include "pass/origin.h"

/* What makes the programs differ, in words; NULL if nothing does. FOLDERS: see origin_folders. */
const char *text_difference(struct view ours, struct view theirs, const struct strs *folders);

/* The output has each token's line but not its column. Equal lines are the same piece of a file,
 * unless it has a #line. Returns the first file of TEXT that may have one, or NULL. */
const char *text_renumbered_file(struct view text);

#endif
