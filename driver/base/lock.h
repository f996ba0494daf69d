/* A lock between processes. It is a file that only one of them can create, so it also works on a
 * cluster's file system, which may have no flock. */
#ifndef BASE_LOCK_H
#define BASE_LOCK_H

#include "base/str.h"

/* Takes the lock PATH, trying for up to WAIT_SECONDS. A holder loses it when it has died, or after
 * LEASE_SECONDS, so one that is stopped cannot stop a build. False if it is taken, with EEXIST in
 * errno, or cannot be made. */
bool lock_take(const char *path, unsigned wait_seconds, unsigned lease_seconds);
void lock_release(const char *path);

#endif
