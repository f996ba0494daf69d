/* Whether a C++ source needs -fsycl, although its command does not say so.
 *
 * The compiler's preprocessor reads the source without -fsycl, with every name that SYCL gives a
 * meaning poisoned. So any use or test of one shows, in whatever header and however it is spelt. A
 * source in which none shows, and which needs none of SYCL's headers, is plain C++. */
#ifndef RESOLVE_USES_SYCL_H
#define RESOLVE_USES_SYCL_H

#include "resolve/request.h"

/* SOURCE is an input of the request's command, and its profile is set. True in doubt too. */
bool source_uses_sycl(const struct request *request, const struct arg *source);
/* For a command that is about to get -fsycl from us: mends what its build system has assumed of a
 * plain compile. */
void fit_to_added_sycl(const struct request *request);

#endif
