/* The processes that this one runs below, as /proc shows them. */
#ifndef BASE_ANCESTORS_H
#define BASE_ANCESTORS_H

#include "base/str.h"

/* Their folders in /proc, the parent's first. */
struct strs ancestors(void);
/* These take such a folder, and give NULL for a process that is gone or belongs to another user. */
const char *ancestor_program(const char *process);
/* The value that the variable NAME had when it started. */
const char *ancestor_variable(const char *process, const char *name);
/* Clock ticks since the boot. With the folder, it tells a process from all others. */
const char *ancestor_start_ticks(const char *process);
/* Seconds since 1970, rounded down by up to a tick. */
double ancestor_started(const char *process);

#endif
