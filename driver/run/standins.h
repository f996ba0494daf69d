/* Where another program starts the tools, it starts sycl-cc in their place: as a stand-in, which
 * hands the step to the runners (modes/standin.h). The driver takes its backend tools from -B, and
 * the linker wrapper needs preload/redirect.c. The job graph itself needs none of this. */
#ifndef RUN_STANDINS_H
#define RUN_STANDINS_H

#include "config/settings.h"

struct standins {
    struct table tools; /* by name, the path of each backend tool; NULL where it was not found */
    size_t aot_devices; /* how many devices get an image ahead of time */
    bool is_new_driver;
    bool ends_crash_reports; /* the driver takes most errors of ocloc for crashes, and reports
                                slowly */
};

/* What the driver needs, before its other arguments. STANDINS may be NULL. */
struct strs standins_options(const struct standins *standins);
/* The variables for a process below which stand-ins run. They record failed steps in the folder
 * FAILURES, for failed_steps_load. */
struct strs standins_env(const struct standins *standins, const struct settings *settings,
                         const char *failures);

#endif
