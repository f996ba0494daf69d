/* What the two parts of the recorder library share. */
#ifndef PRELOAD_NOTE_H
#define PRELOAD_NOTE_H

#include "preload/recorder.h"

#include <stdbool.h>

/* Adds an entry to the log, unless TEXT is NULL. */
__attribute__((visibility("hidden"))) void note(enum access_kind kind, const char *text,
                                                bool found);

#endif
