/* The loader's search for libraries does not pass through the recorder. But it seeks only the names
 * that the loaded files and dlopen give it, and only in LD_LIBRARY_PATH, the run paths of those
 * files, and the system's cache and folders. So a result depends on what each of these places
 * offers under each of those names. One that offers nothing does not count, so users whose paths
 * differ in such folders share. */
#ifndef CACHE_LOADER_H
#define CACHE_LOADER_H

#include "cache/audit.h"

#define LIBRARY_PATH "LD_LIBRARY_PATH"

/* Adds those dependencies to AUDIT. OTHERS gets the files that were offered and not loaded. The
 * caller must add their content, which may be why the loader passed over them. */
struct refusal loader_audit(struct audit *audit, const struct accesses *accesses,
                            const struct action *action, struct strs *others);

/* In words, what is offered today for such a dependency, whose SUBJECT has its paths. */
struct strs loader_offers(enum dependency_kind kind, const char *subject);

#endif
