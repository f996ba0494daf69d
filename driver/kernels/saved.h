/* An inventory as JSON, and back. sycl-cc(5) describes the fields. */
#ifndef KERNELS_SAVED_H
#define KERNELS_SAVED_H

#include "base/json.h"
#include "kernels/inventory.h"

/* Prints it on stdout, a kernel at a time. */
void inventory_print_json(const struct inventory *inventory);
/* NULL, with an error in DIAGS, if the TEXT of the file PATH is anything else. */
struct inventory *inventory_from_json(const char *path, struct view text, struct diags *diags);

/* What the spills of TARGET are counted in, or NULL. */
const char *spill_unit(const char *target);

#endif
