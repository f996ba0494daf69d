/* The state of a pause: taking it, keeping it, and telling whether it still holds. */
#ifndef PAUSE_STATE_H
#define PAUSE_STATE_H

#include "pause/pause.h"

/* Completes the state of a new pause from the accesses BEFORE it, and saves that. */
struct refusal state_take(struct pause *pause, const struct accesses *before);
/* False if the folder has none. */
bool state_load(struct pause *pause);
/* What has changed since the pause, or NULL. */
const char *state_changed(const struct pause *pause);
/* Whether the variable NAME is as the paused process has it. */
bool state_has_variable(const struct pause *pause, const char *name);

#endif
