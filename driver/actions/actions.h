/* The actions: what sycl-cc does when its first argument is not for the compiler. */
#ifndef ACTIONS_ACTIONS_H
#define ACTIONS_ACTIONS_H

#include "config/settings.h"

enum { EXIT_FINE, EXIT_PROBLEM, EXIT_MISUSE };

struct action_call {
    struct strs operands; /* their number has been checked */
    bool json, man, trace, group;
    const char *require, *limit, *journal, *diff, *threshold; /* the options' values, or NULL */
    const struct settings *settings;
    struct diags *diags; /* printed by the caller afterwards */
};

/* Runs ARGS as an action and returns its exit status, or returns -1 if it names none. */
int action_dispatch(struct strs args);

int action_doctor(struct action_call *call);
int action_list_profiles(struct action_call *call);
int action_list_targets(struct action_call *call);
int action_show_config(struct action_call *call);
int action_print_flags(struct action_call *call);
int action_compile_commands(struct action_call *call);
int action_make_prefix(struct action_call *call);
int action_explain(struct action_call *call);
int action_explain_log(struct action_call *call);
int action_list_diagnostics(struct action_call *call);
int action_inspect(struct action_call *call);
int action_check_run(struct action_call *call);
int action_kernels(struct action_call *call);
int action_bisect(struct action_call *call);
int action_time_report(struct action_call *call);
int action_cache_stats(struct action_call *call);
int action_cache_clear(struct action_call *call);
void print_help(void);

#endif
