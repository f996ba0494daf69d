/* How long the kernels took to build, by a journal. */
#ifndef KERNELS_TIMES_H
#define KERNELS_TIMES_H

#include "kernels/inventory.h"

#include <stdio.h>

/* Gives each cell the time of the backend steps that last built its image. A hit counts with the
 * time that it saved. */
void inventory_add_times(const struct inventory *inventory, FILE *journal);

#endif
