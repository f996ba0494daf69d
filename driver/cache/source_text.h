/* What the text of a source or a header says about the places in which its pass may serve. */
#ifndef CACHE_SOURCE_TEXT_H
#define CACHE_SOURCE_TEXT_H

#include "base/fs.h"
#include "cache/accesses.h"

/* TEXT as the others take it: with each line that ends in a backslash joined to the next. */
struct view with_lines_joined(struct view text);

/* Whether TEXT has only comments, and directives in which no macro is expanded, such as #define.
 * Nothing can ask for the name of such a file. */
bool expands_no_macro(struct view text);
/* Whether TEXT could have a file in FOLDER read by its absolute path, which macros may put
 * together. That path would stay the same in another checkout. */
bool may_spell_path(struct view text, const char *folder);
/* Whether TEXT has a #line that may name a file by an absolute path. A prefix map could match that
 * in one checkout and not in another. */
bool has_absolute_line(struct view text);

/* Whether a line of TEXT, which need not be joined, may lie within a string. */
bool may_have_raw_string(struct view text);

/* Whether a pass over TEXT may take the bytes of a file as data, by #embed or .incbin. */
bool text_may_embed(struct view text);
/* The first such file that was read, or NULL. */
const char *file_that_may_embed(const struct accesses *accesses);

#endif
