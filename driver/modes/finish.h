/* Runs a SYCL call, and all that follows it: depfiles, the record of targets, the verdict on a
 * link, and the explanation of a failure. */
#ifndef MODES_FINISH_H
#define MODES_FINISH_H

#include "call/call.h"
#include "objects/inputs.h"
#include "resolve/request.h"

/* Ends as the compiler did, unless one of those finds an error. INPUTS are those of a link, and
 * NULL for any other command. */
_Noreturn void run_and_finish(const struct request *request, const struct link_inputs *inputs,
                              struct call *call);

#endif
