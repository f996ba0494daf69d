/* What would shorten a build most, judged from its journal alone. */
#ifndef JOURNAL_CHANGES_H
#define JOURNAL_CHANGES_H

#include "journal/tally.h"

struct change {
    const char *code, *text;
    uint64_t saving_us; /* an upper estimate, in elapsed time */
};

struct changes VEC(struct change);

/* At most three, the best first. They live in the arena. */
struct changes changes_suggest(const struct tally *tally);

#endif
