/* The action of a backend step. It holds the command, the inputs, and the programs and libraries
 * that a probe of the tool loads on this machine. The folders of those get placeholders, so the
 * tool may be installed elsewhere. All else that it reads or seeks is found by running it
 * (dependency.h). */
#ifndef CACHE_BACKEND_ACTION_H
#define CACHE_BACKEND_ACTION_H

#include "base/reason.h"
#include "cache/action.h"
#include "cache/wrapped_step.h"
#include "config/settings.h"

/* Why the step may do more than write its output file. */
struct refusal backend_refusal(const struct step *step);

/* Asks the probes that the next two need. */
void backend_probe(const struct step *step, const struct settings *settings);
/* Why there can be no action for the installed tool of STEP. Otherwise, *SCRIPT_SETUP is the
 * wrapper_setup with which a script in front of the tool ran it, or NULL. */
struct refusal backend_examine(const struct step *step, const struct settings *settings,
                               const char **script_setup);

/* For a step that neither of those has refused, and whose inputs exist. WRAPPED is what its script
 * made of it, or NULL. */
struct refusal backend_action(const struct step *step, const struct wrapped_step *wrapped,
                              const struct settings *settings, struct action **action);

/* Only the command and its files, for any step: enough to repeat it elsewhere on this machine. */
struct action *action_of_command(const struct step *step);

/* NAME=VALUE of our variables that are part of an action of TOOL. */
struct strs backend_variables(const struct tool *tool);

#endif
