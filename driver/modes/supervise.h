/* Running a resolved SYCL command: stand-ins, the launcher, the job graph and the explanation. */
#ifndef MODES_SUPERVISE_H
#define MODES_SUPERVISE_H

#include "objects/inputs.h"
#include "resolve/request.h"

/* The options that put our stand-ins in front of the request's backend tools; often none. */
struct strs supervise_options(const struct request *request);
/* Runs ARGV, the final form of REQUEST, and ends as the compiler did, unless the verdict on a link
 * of INPUTS is an error. INPUTS are NULL for any other command. */
_Noreturn void supervise(const struct request *request, const struct link_inputs *inputs,
                         struct strs argv);
/* The same for an object cache that calls us back on a miss, with a command that is resolved
 * already. ARGV starts with the compiler. */
_Noreturn void supervise_resolved(struct strs argv);

#endif
