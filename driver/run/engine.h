/* The runner that sends a step to another machine (request.h). Such a step holds no slot here. */
#ifndef RUN_ENGINE_H
#define RUN_ENGINE_H

#include "config/settings.h"

/* Asks a node for a response. A failure goes to DIAGS. */
void engine_try(const struct settings *settings, struct diags *diags);

#endif
