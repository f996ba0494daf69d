/* The parts of the twin. Nothing is freed, since the process ends without cleaning up. */
#ifndef TWIN_TWIN_H
#define TWIN_TWIN_H

#include "twin/protocol.h"

#include <stdbool.h>

__attribute__((format(printf, 1, 2))) void answer(const char *format, ...);
/* Unless CONDITION holds, says that WHAT went wrong, and ends the twin. */
void require(bool condition, const char *what);

/* Maps the file's segments, relocated and not executable. Returns where its address 0 lies. */
char *map_data(const char *path);

void list_unified_devices(void);

#endif
