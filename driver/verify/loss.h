/* The report of kernels that a link leaves with no image, or with too few. */
#ifndef VERIFY_LOSS_H
#define VERIFY_LOSS_H

#include "objects/inputs.h"
#include "verify/coverage.h"

struct loss {
    struct kernels kernels;
    struct link_objects objects; /* those among the inputs that hold them */
    struct bundles compiled;     /* that they were compiled into */
    struct map seen;
};

/* OBJECT may be NULL. */
void loss_add(struct loss *loss, struct kernel *kernel, struct link_object *object);

/* Appends an error whose headline names the objects and then SAYS; NULL if LOSS is empty. LINKED
 * are the link's targets. */
struct diag *loss_report(const struct loss *loss, const char *code, const char *says,
                         const struct targets *linked, struct diags *diags);

/* The target that picks BUNDLE, whose family is known, out of an object. */
struct target *target_of_bundle(const struct bundle *bundle, const char *origin);

#endif
