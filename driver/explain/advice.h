/* A rule's words with the placeholders filled in. Results live in the arena. */
#ifndef EXPLAIN_ADVICE_H
#define EXPLAIN_ADVICE_H

#include "explain/rules.h"

/* Values that are empty or unset, so that a rule can have advice for just one of the two cases. */
#define WITH_STEP "with-step"
#define WITHOUT_STEP "without-step"

struct advice {
    const char *summary;
    const char *cause; /* may be NULL */
    struct strs fixes;
};

/* For one failure, with the packages of this machine's distribution. */
struct advice advice_for(const struct rule *rule, const struct map *values);
/* For no failure in particular: placeholders show their fallbacks or their names. With PORTABLE,
 * the words do not depend on this machine either. */
struct advice advice_in_general(const struct rule *rule, bool portable);

#endif
