/* The metadata that a module of bitcode attaches to its functions, variables and instructions. */
#ifndef OBJECTS_ATTACHMENTS_H
#define OBJECTS_ATTACHMENTS_H

#include "base/fs.h"

/* Whether MODULE has an attachment of the KIND of that name. True too if it cannot be read. */
bool bitcode_attaches(struct view module, const char *kind);

#endif
