/* The action of a pass, or of another tool of the compiler's own. It holds the command and the
 * temporary inputs. All else that the tool reads or seeks is found by running it (dependency.h). */
#ifndef CACHE_RECORDED_ACTION_H
#define CACHE_RECORDED_ACTION_H

#include "base/reason.h"
#include "cache/action.h"
#include "config/settings.h"

/* Patterns for the variables that are part of every action, since the recorder cannot see them
 * read. */
extern const struct strs hidden_variables;
/* The value of FACT_TERMINAL, before any option. */
const char *terminal_fact(void);

/* Whether STEP is of that kind. */
bool step_is_recorded(const struct step *step);

/* For such a step, once its inputs exist. */
struct refusal recorded_action(const struct step *step, const struct settings *settings,
                               struct action **action);

/* The -D and -U options in the action of a pass, which come last in its arguments; those before. */
struct strs action_macros(const struct strs *argv);
struct strs action_options(const struct strs *argv);

#endif
