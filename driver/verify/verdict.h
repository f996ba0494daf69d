/* After a link: does the file hold an image of each kernel, for each target that was asked for? */
#ifndef VERIFY_VERDICT_H
#define VERIFY_VERDICT_H

#include "objects/inputs.h"
#include "resolve/request.h"

/* Reads what REQUEST has linked from INPUTS, unless it is no program or shared library. WITH_SYCL:
 * the compiler was given -fsycl. After an error in DIAGS, the file has been removed. */
void verdict_on_link(const struct request *request, const struct link_inputs *inputs,
                     bool with_sycl, bool knows_own_kernels, struct diags *diags);

#endif
