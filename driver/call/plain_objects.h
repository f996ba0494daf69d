/* An object without device code costs the driver three processes, only to be copied for the linker.
 * So the driver is not told of such objects, and the plan's linkers get them in their own places.
 *
 * The linker's inputs stay the same: the unbundler's copy of such an object is that object, and
 * what it writes for each device is empty. */
#ifndef CALL_PLAIN_OBJECTS_H
#define CALL_PLAIN_OBJECTS_H

#include "base/map.h"
#include "parse/command.h"

struct plain_objects {
    struct strs argv; /* for the driver, with one linker option for each run of plain objects */
    struct map runs;  /* by that option, a struct strs */
};

/* ARGV starts with the compiler, and COMMAND is the rest of it. */
struct plain_objects plain_objects_hide(const struct strs *argv, const struct command *command);
/* Puts them into the text of a plan for those arguments. NULL if it is not as expected. */
const char *plain_objects_restore(const struct plain_objects *objects, const char *plan);

#endif
