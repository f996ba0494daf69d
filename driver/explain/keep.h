/* Keeps the inputs of a failed step in the store, so that it can be run again. */
#ifndef EXPLAIN_KEEP_H
#define EXPLAIN_KEEP_H

#include "config/settings.h"
#include "plan/step.h"

/* In the folder: a container of the program and the serialised action; and the
 * places of the kernels (kernels/places.h). */
#define KEPT_ACTION "action"
#define KEPT_PLACES "places"

struct kept {
    const char *folder;  /* NULL if the inputs could not be kept */
    const char *command; /* for a shell */
};

struct kept step_keep(const struct step *step, const struct settings *settings);

#endif
