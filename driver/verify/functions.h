/* Device functions that the images of a linked file call and lack. Most backend tools refuse such
 * an image, but one for JIT or an Intel GPU fails only when a kernel in it is first launched. */
#ifndef VERIFY_FUNCTIONS_H
#define VERIFY_FUNCTIONS_H

#include "objects/contents.h"
#include "objects/inputs.h"
#include "resolve/request.h"

/* Appends an error for those that one of INPUTS defines, and a warning for the others. */
void functions_check(const struct request *request, const struct link_inputs *inputs,
                     const struct contents *file, struct diags *diags);

#endif
