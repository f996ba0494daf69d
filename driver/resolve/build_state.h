/* What a build folder remembers: the variables that it was given, and its state, which is a digest
 * of its settings with the files that they came from. Every C++ object depends on the state.
 *
 * A build tool decides what is out of date before it runs us. So when a call finds a change that
 * the tool cannot have seen, every call of that run of the tool fails, and the next run compiles
 * all objects again. No link can then mix old and new ones. */
#ifndef RESOLVE_BUILD_STATE_H
#define RESOLVE_BUILD_STATE_H

#include "resolve/request.h"

/* If the call is part of such a build: brings the folder's files up to date, sets the request's
 * `state`, and appends an error if this run of the build must stop. */
void build_state_update(struct request *request);

/* The files whose change must rebuild the request's objects, as a depfile can name them. */
struct strs build_dependencies(const struct request *request);

/* A digest of all that SETTINGS and PROFILE decide about the code. */
const char *settings_digest(const struct settings *settings, const struct profile *profile);

#endif
