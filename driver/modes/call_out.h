/* What all the ways through the compiler mode share: stopping, showing a command, and running it.
 */
#ifndef MODES_CALL_OUT_H
#define MODES_CALL_OUT_H

#include "resolve/request.h"

/* Prints the request's diagnostics and ends the program, if one of them is an error. */
void stop_on_error(const struct request *request);
/* Shows ARGV as the settings ask. Returns whether it is to be run. */
bool announce(const struct request *request, const struct strs *argv);
/* Runs ARGV on our own streams, and ends as it does unless it succeeds. */
void run_or_end(const struct request *request, struct strs argv);
struct strs joined(struct strs program, struct strs args);
/* The same for a compile, as a job graph if that can be done. Its warnings go to DIAGS. */
void compile_or_end(const struct request *request, struct strs argv, struct diags *diags);

#endif
