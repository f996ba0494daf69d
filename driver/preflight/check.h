/* Checks before the work: will the tools that this command needs do their job? */
#ifndef PREFLIGHT_CHECK_H
#define PREFLIGHT_CHECK_H

#include "resolve/request.h"

/* Checks every target, finds toolkits, fills in default devices and drops optional targets that
 * cannot be built. What only a later link will miss is a warning, and only where a person looks. */
void check_targets(struct request *request);

/* What compiling for TARGET needs. Sets its toolkit and adds the options that name it. */
void check_toolkit(struct request *request, struct target *target, struct diags *diags);
/* What running its backend needs. */
void check_tools(const struct request *request, const struct target *target, struct diags *diags);
/* Replaces a default device that the installed tools have dropped. */
void check_default_device(struct request *request, struct target *target);

/* Where the compiler would find the tool NAME. If nowhere, returns NULL and
 * fills LOOKED_IN, which may be NULL. */
const char *locate_tool(const struct request *request, const struct target *target,
                        const char *name, struct strs *looked_in);
/* Whether the compiler and TOOL, which is at PATH, are a pair that calls for REPAIR. */
bool pair_needs_repair(const struct request *request, const char *path, const struct tool *tool,
                       const struct repair *repair);

/* "target T SAYS", with who asked for it. */
struct diag *target_error(struct diags *diags, const struct target *target, const char *code,
                          const char *says);

#endif
