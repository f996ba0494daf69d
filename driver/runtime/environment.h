/* A folder, such as a Python environment, as the libraries that its interpreter would load. */
#ifndef RUNTIME_ENVIRONMENT_H
#define RUNTIME_ENVIRONMENT_H

#include "runtime/loader.h"

/* Adds to LOADING what each extension in FOLDER that leads to libsycl gets by its own search path.
 * Returns their paths; if there is none, those of the copies of libsycl itself. */
struct strs environment_load(const char *folder, struct loading *loading, struct diags *diags);

#endif
