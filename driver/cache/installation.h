/* A backend tool as it is installed: the programs and libraries that a probe of it loads on this
 * machine, wherever they lie.
 *
 * A driver may also measure the machine as it starts, and no two would give the same answers. So it
 * builds a sample on each, and machines are taken to be alike for it only if the image and the
 * messages are equal. */
#ifndef CACHE_INSTALLATION_H
#define CACHE_INSTALLATION_H

#include "base/reason.h"
#include "config/settings.h"
#include "plan/step.h"

struct sample {
    const char *digest;   /* of its image */
    struct strs messages; /* without status lines */
    struct strs key;      /* of the memo that holds it */
};

struct installation {
    struct refusal refusal;      /* why its steps can have no action; the rest is then not set */
    const char *digest;          /* of those files, and of which share a folder */
    const struct sample *sample; /* or NULL */
    const char *script_setup; /* the wrapper_setup with which a script in front ran it, or NULL */
    struct strs folders;      /* of those files, in the same order for a copy elsewhere */
    struct strs env;          /* for its steps, on top of our environment */
};

/* Asks the probes that the next function needs. */
void installation_probe(const struct step *step, const struct settings *settings);
/* Of the tool of STEP. */
const struct installation *installation_of(const struct step *step,
                                           const struct settings *settings);

#endif
