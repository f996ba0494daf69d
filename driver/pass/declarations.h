/* The top-level declarations in a piece of preprocessed text. */
#ifndef PASS_DECLARATIONS_H
#define PASS_DECLARATIONS_H

#include "base/fs.h"

/* A pragma between them, and each brace of a namespace, count as declarations too. */
struct declaration {
    struct view text;
    size_t line;
};
struct declarations VEC(struct declaration);

struct declarations declarations_read(struct view text);

/* The name of a template, or of a constexpr function or variable: these have no effect until that
 * name is used. NULL for any other declaration, and in doubt. */
const char *declaration_inert_name(const struct declaration *declaration);

#endif
