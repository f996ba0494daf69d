/* The right to run one more tool. The first is free, as it would be for the bare compiler. Each
 * further one takes a token from the build tool's jobserver or, without one, needs room under
 * the limit that all sycl-cc processes of this user share. With `remote-run`, the build tool's own
 * limit is meant for the cluster, so every one needs that room. */
#ifndef RUN_SLOTS_H
#define RUN_SLOTS_H

#include "config/settings.h"

/* Slots that other processes free send us no event, so we look again after this long. */
enum { SLOT_RETRY_MS = 20 };

/* The most that one call may hold: the `jobs` setting, or what the cores and the memory allow. */
size_t slots_limit(const struct settings *settings);
/* Tries to hold COUNT slots, which is at most one more than now. Never waits. */
bool slots_reserve(size_t count, const struct settings *settings);
/* Whether this call holds none, and the first is not free. */
bool slots_are_scarce(const struct settings *settings);
/* Waits for the first. */
void slots_await(const struct settings *settings);
/* Gives back all but COUNT. */
void slots_trim(size_t count);

#endif
