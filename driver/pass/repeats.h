/* Warnings that several passes over one source print alike. */
#ifndef EXEC_REPEATS_H
#define EXEC_REPEATS_H

#include "base/map.h"
#include "base/str.h"

/* MESSAGES of a pass, less the warnings that are in SEEN, and with its count of warnings put right.
 * Its own warnings are added to SEEN. */
const char *repeats_remove(const char *messages, struct map *seen);

#endif
