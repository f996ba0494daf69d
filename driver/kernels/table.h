/* An inventory and its changes as text on stdout, as wide as the terminal. */
#ifndef KERNELS_TABLE_H
#define KERNELS_TABLE_H

#include "kernels/diff.h"

void inventory_print(const struct inventory *inventory);
void changes_print(const struct kernel_changes *changes, const struct inventory *old,
                   const struct inventory *new);
/* "came", "went", "grew", "shrank", or "spills" if that is all. */
const char *change_kind(const struct kernel_change *change);

#endif
