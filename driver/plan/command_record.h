/* The copy of its own command that the driver gives a pass, for the debug information. */
#ifndef PLAN_COMMAND_RECORD_H
#define PLAN_COMMAND_RECORD_H

/* RECORD with each FROM changed to TO. Under -grecord-command-line icpx writes two commands, after
 * the length of the first, which must stay true. */
const char *command_record_replace(const char *record, const char *from, const char *to);

#endif
