/* What is known of the compiler's plans: configs/plan.yaml, whose comments describe the members. */
#ifndef CONFIG_PLAN_RULES_H
#define CONFIG_PLAN_RULES_H

#include "config/tool.h"

struct plan_rules {
    struct strs declined_options, compile_only_options, declined_variables, guessed_files, outputs,
        header_outputs;
    struct strs colour_on, colour_off, list_headers, job_variables, script_options, script_query;
    const char *noise, *message;
    struct table other_places;
    struct tools tools;
    size_t pass_cost, memory_per_job_mib;
};

/* Read once. */
const struct plan_rules *plan_rules(void);
/* The tool of a family or of the plan rules that has this NAME, or NULL. */
const struct tool *tool_named(const char *name);

#endif
