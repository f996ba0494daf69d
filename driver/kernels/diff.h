/* What has changed between two inventories. Results live in the arena. */
#ifndef KERNELS_DIFF_H
#define KERNELS_DIFF_H

#include "kernels/inventory.h"

/* One of the two may be NULL. */
struct kernel_change {
    const struct row *old, *new;
    int64_t growth;        /* in bytes, for the targets that both inventories have */
    uint64_t old_size;     /* likewise */
    struct strs spills_on; /* the columns where it has begun to spill */
};
struct kernel_changes VEC(struct kernel_change);

/* The kernels that came, went, changed in size or began to spill; the greatest change first. */
struct kernel_changes inventory_diff(const struct inventory *old, const struct inventory *new);

#endif
