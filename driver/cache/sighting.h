/* The present state of files. The steps of a call look at the same thousands of paths, so what was
 * seen of one is kept. */
#ifndef CACHE_SIGHTING_H
#define CACHE_SIGHTING_H

#include "cache/dependency.h"

#include <sys/stat.h>

/* NULL if it does not exist. */
const struct stat *path_status(const char *path);
/* The same for path_real, and for loader_offers. */
const char *path_sighted(const char *path);
const struct strs *library_offers(enum dependency_kind kind, const char *search);
/* The files among the offers of a folder. */
struct strs offered_files(enum dependency_kind kind, const char *search);
/* Whether PATH does not exist in another way than by absence or a lack of rights. */
bool path_is_faulty(const char *path);
/* In words, what a tool can learn from such a STATUS. */
const char *path_existence(const struct stat *status);
/* Call this when files may have changed. */
void path_status_forget(void);

/* The digest of PATH, for a dependency of that KIND. NULL if it is unreadable. */
const char *present_digest(const char *path, enum dependency_kind kind,
                           const struct settings *settings);
/* Of a file with that STATUS, whose content has that XXH3 HASH. */
const char *fingerprint_of(const struct stat *status, uint64_t hash);
/* The one that goes with the present_digest of PATH for DEPENDS_ON_CONTENT; "" if it would save
 * nothing. */
const char *content_fingerprint(const char *path);
/* Of a PATH that exists. */
const char *present_fingerprint(const char *path);
uint64_t changed_ns(const struct stat *status);
/* Whether that was after DATE. A time in the future is that of another clock, and tells nothing. */
bool written_after(const struct stat *status, double date);

#endif
