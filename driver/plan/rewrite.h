/* A rewrite changes the steps of a plan before they are connected, or refuses the plan. The table
 * in rewrite.c lists all of them in their order. */
#ifndef PLAN_REWRITE_H
#define PLAN_REWRITE_H

#include "plan/plan.h"

/* Puts the file that the driver would find in place of one that -### only guessed at. */
void rewrite_guessed_files(struct plan *plan);
/* Notes which passes compile the same source. */
void rewrite_passes(struct plan *plan);

/* Replaces what is random or tied to this folder in the passes' results, so that equal builds give
 * equal bytes. */
void rewrite_names(struct plan *plan);
/* TEXT as the prefix maps of STEP would have it, wherever in it a mapped folder stands. */
const char *names_mapped(const struct step *step, const char *text);
/* The option that sets a unique prefix, made of PARTS. */
const char *names_prefix(const struct strs *parts);

/* Has each pass write a depfile of its own, to be united afterwards. */
void rewrite_depfiles(struct plan *plan);

#endif
