/* The loader's searches for libraries, as its own log tells them. Each becomes an access whose text
 * is a place, a line end, and the names that were sought there with tabs between them:
 *
 *   ACCESS_LIBRARY_FOLDER  a folder that it tried, for whatever reason
 *   ACCESS_LIBRARY_CACHE   the file in which ldconfig lists libraries
 *   ACCESS_LIBRARY_PATH    no place: all names, since LD_LIBRARY_PATH may gain a folder
 *
 * Each library that it mapped gives an ACCESS_LINK, whose `found` says that dlopen asked for it. */
#ifndef CACHE_SEARCHES_H
#define CACHE_SEARCHES_H

#include "cache/accesses.h"

/* For some processors the loader tries these subfolders first, and nests them. */
extern const struct strs loader_variants;

/* Adds those in LOG, a part of one process's. Returns what cannot be followed there, or NULL. */
const char *searches_add(struct accesses *accesses, const char *log);

const char *search_place(const char *text);
struct strs search_names(const char *text);
/* From the text of an ACCESS_LINK: the path of the library, and of the file that asked for it. */
const char *link_library(const char *text);
const char *link_loader(const char *text);

#endif
