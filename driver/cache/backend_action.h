/* The action of a backend step. It holds the command, the inputs and the tool's installation, whose
 * folders get placeholders. All else that it reads or seeks is found by running it (dependency.h).
 */
#ifndef CACHE_BACKEND_ACTION_H
#define CACHE_BACKEND_ACTION_H

#include "base/reason.h"
#include "cache/action.h"
#include "cache/wrapped_step.h"
#include "config/settings.h"

/* Why the step may do more than write its output file. */
struct refusal backend_refusal(const struct step *step);

/* For a step that neither this nor installation_of has refused, and whose inputs exist. WRAPPED is
 * what its script made of it, or NULL. */
struct refusal backend_action(const struct step *step, const struct wrapped_step *wrapped,
                              const struct settings *settings, struct action **action);

/* Only the command and its files, for any step: enough to repeat it elsewhere on this machine. */
struct action *action_of_command(const struct step *step);

/* NAME=VALUE of our variables that are part of an action of TOOL. */
struct strs backend_variables(const struct tool *tool);

#endif
