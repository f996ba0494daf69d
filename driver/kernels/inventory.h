/* The kernels of some files with all that they cost. It lives in the arena. */
#ifndef KERNELS_INVENTORY_H
#define KERNELS_INVENTORY_H

#include "base/diag.h"
#include "config/settings.h"
#include "kernels/costs.h"

/* The images for one target and device. */
struct column {
    const char *target, *device; /* the device may be NULL */
    const char *label;
    uint64_t size, remainders[REMAINDER_COUNT];
};
struct columns VEC(struct column);

/* A kernel in one column. Its size is that of all its forms, and each other figure their largest.
 */
struct cell {
    const struct column *column;
    struct cost cost;
    uint64_t build_us;       /* of the image that holds it; 0 if that is not known */
    uint64_t built_together; /* how many kernels that image has */
};

struct row {
    const char *identity, *name, *place; /* the place may be NULL */
    struct strs symbols;
    struct VEC(struct cell) cells;
    size_t instances; /* of a template, if they are grouped; else 1 */
};
struct rows VEC(struct row);

struct inventory {
    struct columns columns;
    struct rows rows; /* the largest first */
    struct map by_identity;
    uint64_t images,
        stored_size; /* the latter is less than the columns' if images are compressed */
};

/* An image that cannot be read gets a warning in DIAGS. */
struct inventory *inventory_of(const struct strs *paths, const struct settings *settings,
                               struct diags *diags);
/* With a row for all instances of each template. */
struct inventory *inventory_grouped(const struct inventory *inventory);

/* For those who build one. Each adds the thing if it is new. */
struct column *inventory_column(struct inventory *inventory, const char *target,
                                const char *device);
struct row *inventory_row(struct inventory *inventory, const char *identity);
struct cell *row_cell(struct row *row, const struct column *column);

/* NULL if the kernel is not in a column with that LABEL. */
const struct cell *row_find(const struct row *row, const char *label);
/* Over all columns. */
uint64_t row_size(const struct row *row);
uint64_t inventory_size(const struct inventory *inventory);

#endif
