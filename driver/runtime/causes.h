/* From what the twins of a program did to the reason why it would fail. */
#ifndef RUNTIME_CAUSES_H
#define RUNTIME_CAUSES_H

#include "runtime/chain.h"

/* Adds the diagnostics to CHAIN, whose devices have been asked. It may ask again, with a variable
 * taken away, for up to SECONDS each time. */
void causes_find(struct chain *chain, double seconds);

#endif
