#include "config/plan_rules.h"

#include "config/family.h"
#include "config/layout.h"

static const struct field fields[] = {
    FIELD(plan_rules, declined_options),
    FIELD(plan_rules, compile_only_options),
    FIELD(plan_rules, declined_variables),
    FIELD(plan_rules, guessed_files),
    FIELD(plan_rules, other_places),
    FIELD(plan_rules, outputs, .required = true),
    FIELD(plan_rules, header_outputs),
    FIELD(plan_rules, colour_on),
    FIELD(plan_rules, colour_off),
    FIELD(plan_rules, list_headers),
    FIELD(plan_rules, job_variables),
    FIELD(plan_rules, script_options),
    FIELD(plan_rules, script_query),
    FIELD(plan_rules, noise, .required = true, .form = TEXT_PATTERN),
    FIELD(plan_rules, message, .required = true, .form = TEXT_PATTERN),
    FIELD(plan_rules, tools, .each = &tool_schema),
    FIELD(plan_rules, pass_cost, .required = true, .least = 1, .most = 1 << 20),
    FIELD(plan_rules, memory_per_job_mib, .required = true, .least = 1, .most = 1 << 20),
    {0},
};

const struct plan_rules *plan_rules(void)
{
    static const struct plan_rules *rules;
    return rules ? rules : (rules = data_read("configs/plan.yaml", SCHEMA(plan_rules, fields)));
}

const struct tool *tool_named(const char *name)
{
    const struct tool *tool = tools_find(&plan_rules()->tools, name);
    return tool ? tool : family_tool(name);
}
