/* The files that a step's options may name in ways that its list of inputs does not show. */
#ifndef CACHE_NAMED_H
#define CACHE_NAMED_H

#include "base/reason.h"
#include "plan/step.h"

struct named_files {
    struct strs paths;
    struct refusal refusal; /* an option holds a path that is no file of which we could be sure */
    struct map seen;
};

/* Adds the files that WORD may name: glued to an option, with spaces in their paths, or inside a
 * text file that it names. Those among the step's inputs are only looked into. */
void named_files_add(struct named_files *files, const struct step *step, const char *word);

#endif
