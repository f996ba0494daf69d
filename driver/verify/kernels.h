/* Before a link: its targets against those of its inputs. verdict.h has the last word. */
#ifndef VERIFY_KERNELS_H
#define VERIFY_KERNELS_H

#include "objects/inputs.h"
#include "resolve/request.h"

/* For a link where nobody chose targets: takes those that its objects record, and those that they
 * have kernels for. */
void kernels_infer_targets(struct request *request, const struct link_inputs *inputs);

/* Under -fno-sycl-rdc the compiler refuses a link for a target that no object has. Leaves such
 * targets of a profile out. */
void kernels_fit_finished(struct request *request, const struct link_inputs *inputs);

/* Stops a link that is certain to leave a program without a kernel that it launches. */
void kernels_check(const struct request *request, const struct link_inputs *inputs);

#endif
