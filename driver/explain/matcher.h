/* Tries one `match` of a rule on the lines around a hit of its literal. */
#ifndef EXPLAIN_MATCHER_H
#define EXPLAIN_MATCHER_H

#include "explain/evidence.h"
#include "explain/rules.h"

/* The part of a log that is in memory. */
struct block {
    struct buf text;
    uint64_t offset, lines_before; /* of its first byte, in the whole log */
    uint32_t *starts;              /* of each line, and then one past the end of the text */
    size_t line_count;
};

struct span {
    size_t from, to;
};

/* A literal in a block. */
struct hit {
    const struct block *block;
    size_t at, line;
    struct span span; /* its line, or the nearby part of a long one */
};

/* A line that matched. It owns its strings. */
struct sighting {
    uint64_t line; /* from 1 */
    const char *text;
    const char *subject; /* the symbol, kernel or the like that it is about, or NULL */
    struct map captures;
    bool is_generic;
};

struct regexes VEC(struct regex);

struct matcher {
    const struct rule *rule; /* NULL for the matcher of our own reports */
    const struct fact *fact; /* set in place of a rule */
    const struct match *match;
    struct VEC(struct sighting) sightings; /* one for each subject, in order */
    bool retired;                          /* it has seen enough, or cannot apply */
    size_t tries_left;                     /* once its rule is found; 0 before */

    struct regex *pattern, *own_report;
    struct regexes near, unless;
    bool compiled;
};
struct matchers VEC(struct matcher);

/* Records a sighting if the line and its surroundings agree. */
void matcher_try(struct matcher *matcher, const struct hit *hit);

#endif
