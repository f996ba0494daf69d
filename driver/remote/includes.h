/* Chooses the files that go to a node with a pass (tree.h). It follows every #include, whatever #if
 * stands around it, into every folder of the search path. That is a guess, on which no result
 * rests: testimony.h finds out what the pass missed. */
#ifndef REMOTE_INCLUDES_H
#define REMOTE_INCLUDES_H

#include "cache/accesses.h"
#include "config/settings.h"
#include "plan/step.h"

void includes_gather(const struct step *pass, const struct settings *settings);
/* Remembers for this build which of the files that a pass used here had not been chosen. */
void includes_learn(const struct accesses *accesses, const struct settings *settings);

#endif
