/* From the lines that matched to the causes worth showing, in order. */
#ifndef EXPLAIN_FINDING_H
#define EXPLAIN_FINDING_H

#include "explain/matcher.h"

struct finding {
    const struct rule *rule;
    const struct sighting *first;
    const char *headline;   /* set when the log holds our own report of it */
    struct vec subjects;    /* demangled */
    size_t choice, choices; /* its place among the causes of that line, from 1 */
};

/* MATCHERS are those with sightings. */
struct vec findings_from(const struct vec *matchers, const struct catalogue *catalogue);
/* Whether the rule of one of FINDINGS hides CODE. */
bool findings_hide(const struct vec *findings, const char *code);
/* The subjects other than that of the first line. */
struct vec finding_others(const struct finding *finding);
/* A new diagnostic whose values are the captures. */
struct diag *finding_diag(const struct finding *finding);

#endif
