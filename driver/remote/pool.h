/* The workers that an engine has started, which all of a user's calls borrow in turn. A process of
 * its own keeps them. It starts a few at a time and only while requests wait, and ends each that
 * has been idle for a moment; so a build of any size costs the engine few starts. It ends with its
 * last worker.
 *
 * A loan lasts as long as its connection. If that breaks, as on any signal, the worker ends. */
#ifndef REMOTE_POOL_H
#define REMOTE_POOL_H

#include "remote/engine.h"

/* What the pool tells a borrower: with the worker's two streams, or before some words. */
enum { POOL_LENDS = 'l', POOL_REGRETS = 'r', LONGEST_REGRET = 400 };

/* Becomes the pool of ENGINE, which takes borrowers from LISTENER, the socket at PATH. */
_Noreturn void pool_run(struct engine *engine, int listener, const char *path);

#endif
