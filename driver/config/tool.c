#include "config/tool.h"

#include "base/regex.h"

static const struct field version_fields[] = {
    FIELD(question, args),
    FIELD(question, pattern, .required = true, .form = TEXT_PATTERN),
    {0},
};
static const struct field when_fields[] = {
    FIELD(question, args),
    FIELD(question, prints, .form = TEXT_PATTERN),
    FIELD(question, lacks, .form = TEXT_PATTERN),
    {0},
};
static const struct field failure_fields[] = {
    FIELD(probe_failure, status, .form = TEXT_NUMBER),
    FIELD(probe_failure, output, .form = TEXT_PATTERN),
    FIELD(probe_failure, code, .required = true, .form = TEXT_CODE),
    FIELD(probe_failure, says, .required = true),
    FIELD(probe_failure, each_device),
    {0},
};
static const struct field probe_fields[] = {
    FIELD(probe_rule, args),
    FIELD(probe_rule, input),
    FIELD(probe_rule, passes, .most = 255),
    FIELD(probe_rule, failures, .each = SCHEMA(probe_failure, failure_fields)),
    {0},
};
static const struct field sample_fields[] = {
    FIELD(probe_rule, args),
    FIELD(probe_rule, input, .required = true),
    {0},
};
static const struct field repair_fields[] = {
    FIELD(repair, code, .required = true, .form = TEXT_CODE),
    FIELD(repair, says, .required = true),
    FIELD(repair, compilers, .form = TEXT_RANGE),
    FIELD(repair, caution),
    FIELD(repair, always_strikes),
    FIELD(repair, when, .required = true, .one = SCHEMA(question, when_fields)),
    FIELD(repair, from, .required = true, .form = TEXT_PATTERN),
    FIELD(repair, to),
    {0},
};
static const struct field cache_fields[] = {
    FIELD(cache_rule, required, .key = "requires"),
    FIELD(cache_rule, labels),
    FIELD(cache_rule, machine_files),
    FIELD(cache_rule, sample, .one = SCHEMA(probe_rule, sample_fields)),
    FIELD(cache_rule, driver),
    FIELD(cache_rule, driver_variables),
    FIELD(cache_rule, code_suffixes),
    FIELD(cache_rule, host_cpu_unless),
    FIELD(cache_rule, bypass_options),
    FIELD(cache_rule, bypass_variables),
    FIELD(cache_rule, local_variables),
    FIELD(cache_rule, loads),
    {0},
};
static const struct field split_fields[] = {
    FIELD(split_rule, list, .required = true, .form = TEXT_PATTERN),
    FIELD(split_rule, built, .required = true, .form = TEXT_PATTERN),
    FIELD(split_rule, about_list, .form = TEXT_PATTERN),
    {0},
};
static const struct field experiment_fields[] = {
    FIELD(experiment, says, .required = true),
    FIELD(experiment, flag, .required = true),
    FIELD(experiment, option),
    FIELD(experiment, value),
    FIELD(experiment, without, .form = TEXT_PATTERN),
    FIELD(experiment, strips_debug),
    {0},
};

static const struct field tool_fields[] = {
    FIELD(tool, name, .required = true),
    FIELD(tool, step),
    FIELD(tool, folder_option),
    FIELD(tool, missing, .form = TEXT_CODE),
    FIELD(tool, kind, .choices = "other, backend, front-end, linker"),
    FIELD(tool, other_names),
    FIELD(tool, variables),
    FIELD(tool, watch),
    FIELD(tool, output),
    FIELD(tool, target_option),
    FIELD(tool, device_option),
    FIELD(tool, cost, .least = 1, .most = 100000, .usual = 1),
    FIELD(tool, exits, .key_form = TEXT_NUMBER),
    FIELD(tool, repairs, .each = SCHEMA(repair, repair_fields)),
    FIELD(tool, experiments, .each = SCHEMA(experiment, experiment_fields)),
    FIELD(tool, other_devices),
    FIELD(tool, status_lines, .form = TEXT_PATTERN),
    FIELD(tool, entry_option),
    FIELD(tool, is_old, .one = SCHEMA(question, when_fields)),
    FIELD(tool, version, .one = SCHEMA(question, version_fields)),
    FIELD(tool, probe, .one = SCHEMA(probe_rule, probe_fields)),
    FIELD(tool, cache, .one = SCHEMA(cache_rule, cache_fields)),
    FIELD(tool, split_devices, .one = SCHEMA(split_rule, split_fields)),
    {0},
};
const struct schema tool_schema = {sizeof(struct tool), tool_fields};

bool tool_is_named(const struct tool *tool, const char *name)
{
    return str_equal(tool->name, name) || strs_match(tool->other_names, name);
}

bool tool_prints_as_status(const struct tool *tool, const char *line, struct map *parts)
{
    STR_EACH (pattern, &tool->status_lines)
        if (regex_test(pattern, line, parts))
            return true;
    return !*line;
}

const struct tool *tools_find(const struct tools *tools, const char *name)
{
    VEC_EACH (const struct tool, tool, tools)
        if (tool_is_named(tool, name))
            return tool;
    return NULL;
}

struct strs tool_patterns(const struct tool *tool)
{
    return STRS(str_format("*%s*", tool->name));
}
