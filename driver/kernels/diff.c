#include "kernels/diff.h"

#include "kernels/names.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

/* A new lambda renumbers those after it. So kernels of equal size are paired before those of equal
 * name, and the numbers count only while they agree. */
enum pairing { BY_NAME_AND_SIZE, BY_STEM_AND_SIZE, BY_NAME, BY_STEM, PAIRING_COUNT };

static const char *key_of(const struct row *row, enum pairing pairing)
{
    const char *name = pairing == BY_NAME || pairing == BY_NAME_AND_SIZE
                           ? row->identity
                           : kernel_unnumbered(row->identity);
    return pairing < BY_NAME ? str_format("%ju %s", (uintmax_t)row_size(row), kernel_id(name))
                             : name;
}

static void add_change(struct kernel_changes *changes, const struct row *old, const struct row *new)
{
    struct kernel_change change = {old, new,
                                   .growth = !old   ? (int64_t)row_size(new)
                                             : !new ? -(int64_t)row_size(old)
                                                    : 0};
    if (new) {
        VEC_EACH (const struct cell, cell, &new->cells) {
            const struct cell *before = old ? row_find(old, cell->column->label) : NULL;
            if (before && before->cost.is_known[MEASURE_SIZE] &&
                cell->cost.is_known[MEASURE_SIZE]) {
                change.growth +=
                    (int64_t)(cell->cost.of[MEASURE_SIZE] - before->cost.of[MEASURE_SIZE]);
                change.old_size += before->cost.of[MEASURE_SIZE];
            }
            if (cell->cost.of[MEASURE_SPILLS] &&
                (before ? before->cost.is_known[MEASURE_SPILLS] && !before->cost.of[MEASURE_SPILLS]
                        : !old))
                vec_push(&change.spills_on, cell->column->label);
        }
    }
    if (!old || !new || change.growth || change.spills_on.count)
        vec_push(changes, (struct kernel_change *)mem_copy(&change, sizeof change));
}

/* Leaves in OLD and NEW those that find no partner. */
static void pair_up(struct rows *old, struct rows *new, enum pairing pairing,
                    struct kernel_changes *changes)
{
    struct map waiting = {0}, is_paired = {0};
    struct rows lone_old = {0}, lone_new = {0};
    for (size_t at = old->count; at--;) {
        const char *key = key_of(old->items[at], pairing);
        if (!map_get(&waiting, key))
            map_put(&waiting, key, NEW(struct rows));
        vec_push((struct rows *)map_get(&waiting, key), old->items[at]);
    }
    VEC_EACH (struct row, row, new) {
        struct rows *partners = map_get(&waiting, key_of(row, pairing));
        const struct row *partner =
            partners && partners->count ? partners->items[--partners->count] : NULL;
        if (partner) {
            map_add(&is_paired, partner->identity);
            add_change(changes, partner, row);
        } else {
            vec_push(&lone_new, row);
        }
    }
    VEC_EACH (struct row, row, old)
        if (!map_get(&is_paired, row->identity))
            vec_push(&lone_old, row);
    *old = lone_old;
    *new = lone_new;
}

static int greatest_first(const void *left, const void *right)
{
    const struct kernel_change *a = *(void *const *)left, *b = *(void *const *)right;
    if (imaxabs(a->growth) != imaxabs(b->growth))
        return imaxabs(a->growth) > imaxabs(b->growth) ? -1 : 1;
    return strcmp((a->new ? a->new : a->old)->name, (b->new ? b->new : b->old)->name);
}

struct kernel_changes inventory_diff(const struct inventory *old, const struct inventory *new)
{
    struct kernel_changes changes = {0};
    struct rows gone = old->rows, come = new->rows;
    for (enum pairing pairing = 0; pairing < PAIRING_COUNT; pairing++)
        pair_up(&gone, &come, pairing, &changes);
    VEC_EACH (const struct row, row, &gone)
        add_change(&changes, row, NULL);
    VEC_EACH (const struct row, row, &come)
        add_change(&changes, NULL, row);
    vec_sort(&changes, greatest_first);
    return changes;
}
