/* The object cache that the `launcher` setting puts between us and the compiler. */
#ifndef MODES_LAUNCHER_H
#define MODES_LAUNCHER_H

#include "exec/call.h"
#include "resolve/request.h"

/* Whether there is a launcher, and the command compiles. */
bool launcher_applies(const struct request *request);
/* ARGV behind the launcher, if that applies. */
struct strs launcher_argv(const struct request *request, struct strs argv);
/* The same for a compile without SYCL, which needs no call back. The caller must stay, since the
 * cache may read a temporary file of ours. */
struct strs launcher_plain_argv(const struct request *request, struct strs argv);
/* Runs CALL, which starts with the launcher. An object cache calls us back on a miss. */
struct outcome launcher_run(const struct request *request, struct call *call);

#endif
