/* Which archive members the linker is sure to take. */
#ifndef OBJECTS_NEEDED_H
#define OBJECTS_NEEDED_H

#include "objects/inputs.h"

/* Sets `certain` on those members among the objects of INPUTS. This reads every symbol of every
 * input, so call it only when the answer matters. */
void needed_mark(const struct link_inputs *inputs);

#endif
