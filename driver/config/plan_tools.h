/* The programs of a compiler's plan. The job graph declines a plan that runs any other. */
#ifndef CONFIG_PLAN_TOOLS_H
#define CONFIG_PLAN_TOOLS_H

#include "config/tool.h"

/* The last step of a link under --offload-new-driver. It starts all the other tools itself. */
#define LINKER_WRAPPER "clang-linker-wrapper"

/* The tool of a family, or one that belongs to none, with this NAME; or NULL. */
const struct tool *tool_named(const char *name);

#endif
