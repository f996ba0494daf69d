/* The linker wrapper runs its tools one after the other, and its dry run cannot be replayed. So it
 * first runs as a rehearsal. There a stand-in does not run a slow tool: it notes the step, and
 * leaves a token in the place of its output. The noted steps then run side by side, into the cache,
 * and the wrapper runs again. That second run is an ordinary one, so the rehearsal cannot change
 * the result. One in which nothing had to be noted is itself that ordinary run. */
#ifndef RUN_REHEARSAL_H
#define RUN_REHEARSAL_H

#include "plan/step.h"

/* Makes the folder for the notes, for HANDOVER_REHEARSAL; or NULL. Unless HAS_SEVERAL_SLOW steps
 * for sure, the first one runs at once, since alone it would gain nothing. */
const char *rehearsal_begin(bool has_several_slow);
/* Whether a step has been noted in FOLDER, so that this run can give no result. */
bool rehearsal_has_notes(const char *folder);
/* Those steps, each with the earlier ones that it needs. */
struct steps rehearsal_steps(const char *folder);

#endif
