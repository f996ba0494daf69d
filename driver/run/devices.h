/* The runner that builds the devices of one list side by side, each cached on its own. After any
 * failure the step runs whole, for the tool's own messages. */
#ifndef RUN_DEVICES_H
#define RUN_DEVICES_H

#include "run/scheduler.h"

/* Whether JOB builds one device of a list. */
bool job_is_piece(const struct job *job);

#endif
