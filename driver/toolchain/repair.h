/* Cures for a command that the compiler writes and the installed tool does not understand. */
#ifndef TOOLCHAIN_REPAIR_H
#define TOOLCHAIN_REPAIR_H

#include "config/settings.h"
#include "config/tool.h"

/* Whether a probe of TOOL, which is at PATH, shows that it needs REPAIR. */
bool repair_needed(const char *path, const struct tool *tool, const struct repair *repair,
                   const struct settings *settings);
/* ARGV (the real tool first) after those of TOOL's `repairs` that the tool is probed to need. */
struct strs repair_command(struct strs argv, const struct tool *tool,
                           const struct settings *settings);
/* Only makes the probes on which that depends. */
void repair_ask(struct strs argv, const struct tool *tool, const struct settings *settings);

#endif
