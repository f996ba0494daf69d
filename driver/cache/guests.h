/* A guest is a library that is not its tool's own: a plug-in, another vendor's driver, and all that
 * these bring with them. A tool's own code learns of the system only through the C library, where
 * the recorder sees it. Of a guest we do not assume that, but look at its code. */
#ifndef CACHE_GUESTS_H
#define CACHE_GUESTS_H

#include "base/reason.h"
#include "cache/accesses.h"

/* Their paths. A tool's own libraries are those that it is linked to, those that match LOADS, and
 * what the second kind load in turn. */
struct strs guests_of(const struct accesses *accesses, struct strs loads);

/* Refuses unless each has no instruction that asks the kernel or the processor, and takes from the
 * C library only functions that compute, or that the recorder sees. It may still read the whole
 * environment and the times of files. */
struct refusal guests_examine(const struct strs *guests);

#endif
