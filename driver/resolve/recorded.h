/* A link in an out-of-tree build has no source by which to find the project's settings. So a
 * compile that found its profile that way records the targets in its object. */
#ifndef RESOLVE_RECORDED_H
#define RESOLVE_RECORDED_H

#include "resolve/request.h"

/* Adds the record to each of the OBJECTS that REQUEST has made, if it needs one. Failures go to
 * DIAGS. */
void recorded_write(const struct request *request, const struct strs *objects, struct diags *diags);

/* The targets in RECORDS. Adds a note to DIAGS if their profile held more than a record can. */
struct targets recorded_read(const struct strs *records, struct diags *diags);

/* Whether an exception left an object out of TARGET, or out of some of its devices. RECORD may be
 * NULL. */
bool recorded_leaves_out(const char *record, const struct target *target);

#endif
