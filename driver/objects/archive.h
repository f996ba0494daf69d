/* Static libraries, thin ones too. */
#ifndef OBJECTS_ARCHIVE_H
#define OBJECTS_ARCHIVE_H

#include "objects/binary.h"

bool archive_is(struct view bytes);
bool archive_is_thin(struct view bytes);
/* Visits each member of the archive BYTES, which was read from PATH. False when it is damaged or
 * a member of a thin archive cannot be read; the other members are still visited. */
bool archive_members(const char *path, struct view bytes, member_visitor *visit, void *context);

#endif
