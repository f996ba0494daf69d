/* The action of a backend step. Its tool's `cache` rule says what it reads besides its arguments,
 * and a probe shows the programs and libraries that it consists of. */
#ifndef CACHE_BACKEND_ACTION_H
#define CACHE_BACKEND_ACTION_H

#include "base/reason.h"
#include "cache/action.h"
#include "cache/wrapped_step.h"
#include "config/settings.h"

/* An action for other machines leaves out system libraries, and the tool's install folder. */
enum reach { FOR_HERE, FOR_OTHERS };

bool is_system_library(const char *path);

/* Why the step may do more than write its output file. */
struct refusal backend_refusal(const struct step *step);

/* Why there can be no action for the installed tool of STEP. Otherwise, *SCRIPT_SETUP is the
 * wrapper_setup with which a script in front of the tool ran it, or NULL. */
struct refusal backend_examine(const struct step *step, const struct settings *settings,
                               const char **script_setup);

/* For a step that neither of those has refused, and whose inputs exist. WRAPPED is what its script
 * made of it, or NULL. */
struct refusal backend_action(const struct step *step, const struct wrapped_step *wrapped,
                              enum reach reach, const struct settings *settings,
                              struct action **action);

/* Only the command and its files, for any step: enough to repeat it elsewhere on this machine. */
struct action *action_of_command(const struct step *step);

/* NAME=VALUE of the variables that count on other machines. */
struct strs backend_variables(const struct tool *tool);

#endif
