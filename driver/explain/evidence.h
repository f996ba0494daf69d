/* Facts about a failure, which rules can test and print: configs/evidence.yaml. */
#ifndef EXPLAIN_EVIDENCE_H
#define EXPLAIN_EVIDENCE_H

#include "base/schema.h"
#include "explain/rules.h"

struct fact {
    const char *name;
    struct matches matches;
    struct table means;
};

struct evidence_rules {
    struct table places, speakers, standard_names;
    const char *echo, *never_echo, *before_echo, *after_echo, *declaration_note;
    struct strs loader_complaints;
    struct VEC(const struct fact) facts;
};

/* Read once. */
const struct evidence_rules *evidence_rules(void);

/* Whose file the message on LINE lies in; NULL if it names none. */
const char *evidence_place(const char *line);

/* Adds FACT with the VALUES that were seen, unless FACTS has it already. */
void evidence_add(struct map *facts, const struct fact *fact, const struct strs *values);

/* Adds what follows from the groups `api` and `standard` among VALUES. */
void evidence_look_up(struct map *values);

/* Whether the `if` and `if-not` of MATCH hold. With ONLY, just those for these facts count. */
bool evidence_agrees(const struct match *match, const struct map *values, const struct strs *only);

#endif
