/* Whole depfiles. When the compiler runs a command itself, each pass overwrites the depfile, and
 * the headers of all but the last are lost. */
#ifndef CALL_DEPFILES_H
#define CALL_DEPFILES_H

#include "call/call.h"

/* After CALL has succeeded, adds to each depfile that its plan names what the compiler lost, and
 * the call's dependencies. The job graph has done so already. Appends a warning to DIAGS for a
 * depfile that is still not whole, or an error if it could not be written. */
void depfiles_complete(struct call *call, struct diags *diags);

#endif
