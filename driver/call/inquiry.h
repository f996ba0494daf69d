/* What only a live failure can show. */
#ifndef CALL_INQUIRY_H
#define CALL_INQUIRY_H

#include "call/call.h"

/* Adds to FACTS the step at which CALL failed. Where a device pass failed inside a header that is
 * not the user's, it also tries whether the host pass alone accepts the source. */
void inquiry_add_facts(struct call *call, struct map *facts);

#endif
