/* The loader's own log shows what a tool really is, even behind a script. */
#ifndef TOOLCHAIN_LOADER_LOG_H
#define TOOLCHAIN_LOADER_LOG_H

#include "base/str.h"

/* NAME=VALUE of what makes the loader write its logs to DIR. */
struct strs loader_log_variables(const char *dir);
/* For a tool that ran in DIR: adds the paths of the files that it would load in our working
 * folder to LOADED, and each path whose change may change those to WATCH. */
void loader_log_read(const char *dir, struct strs *loaded, struct strs *watch);

#endif
