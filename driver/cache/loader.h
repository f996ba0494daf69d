/* What the places in which the loader was seen to search (searches.h) offer today under the names
 * that it sought. If that is the same, it would try the same paths and load the same files. A
 * folder that offers nothing does not count, so users whose LD_LIBRARY_PATH differs in such folders
 * share.
 */
#ifndef CACHE_LOADER_H
#define CACHE_LOADER_H

#include "cache/dependency.h"

#define LIBRARY_PATH "LD_LIBRARY_PATH"

/* In words, for a dependency of that KIND on SEARCH. For DEPENDS_ON_LIBRARY_PATH, the place in
 * SEARCH is the value of the variable. */
struct strs loader_offers(enum dependency_kind kind, const char *search);

#endif
