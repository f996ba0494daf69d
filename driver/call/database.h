/* The entries for a compilation database that -MJ and -gen-cdb-fragment-path ask for. The driver
 * writes them as it plans, but not under -###. */
#ifndef CALL_DATABASE_H
#define CALL_DATABASE_H

#include "call/call.h"

/* Has the driver write them, if CALL asks for any. Refuses PLAN when that fails. */
void database_write(const struct call *call, struct plan *plan);

#endif
