/* The metadata that a module of bitcode attaches to its functions, variables and instructions. */
#ifndef OBJECTS_ATTACHMENTS_H
#define OBJECTS_ATTACHMENTS_H

#include "base/fs.h"

/* This metadata holds an offset into the text, for messages. In icpx 2024.2 and 2025.1 every
 * function has it, and in other releases inline assembly and a few attributes do. */
#define OFFSET_METADATA "srcloc"

/* Whether MODULE has an attachment of the KIND of that name. True too if it cannot be read. */
bool bitcode_attaches(struct view module, const char *kind);

#endif
