/* Who speaks on a line of a log. Results live in the arena. */
#ifndef EXPLAIN_SPEECH_H
#define EXPLAIN_SPEECH_H

#include "explain/matcher.h"

/* Whether the line of HIT only quotes a program: source under a compiler's message, or the code in
 * a traceback. */
bool speech_is_echo(const struct hit *hit);

/* The facts that belong to one line. */
extern const struct strs speech_facts;

/* Adds those that the line of HIT gives to FACTS, and the parts of a loader's complaint. A name
 * that FACTS has already keeps its value. */
void speech_read(const struct hit *hit, struct map *facts);

#endif
