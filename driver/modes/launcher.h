/* The object cache that the `launcher` setting puts in front of compiles without SYCL. */
#ifndef MODES_LAUNCHER_H
#define MODES_LAUNCHER_H

#include "resolve/request.h"

/* Whether there is a launcher, and the command compiles. */
bool launcher_applies(const struct request *request);
/* ARGV behind the launcher, if that applies. The caller must then stay, since the cache may read a
 * temporary file of ours. */
struct strs launcher_argv(const struct request *request, struct strs argv);

/* What the program PATH of CACHE says of its configuration; "" if it does not say. */
const char *object_cache_configuration(const struct object_cache *cache, const char *path);

#endif
