/* A program that the compiler runs: an entry under `tools` in a family file, or in plan_tools.c.
 * targets/README.md describes the keys, which are the members' names. */
#ifndef CONFIG_TOOL_H
#define CONFIG_TOOL_H

#include "base/schema.h"

enum tool_kind { TOOL_OTHER, TOOL_BACKEND, TOOL_FRONT_END, TOOL_LINKER };

/* A run of a tool, and what to look for in its output. */
struct question {
    struct strs args;
    const char *pattern, *prints, *lacks;
};

struct probe_failure {
    struct strs status;
    const char *output, *code, *says;
    bool each_device;
};

struct probe_rule {
    struct strs args;
    const char *input;
    size_t passes;
    struct VEC(const struct probe_failure) failures;
};

struct repair {
    const char *code, *says, *compilers, *caution;
    bool always_strikes;
    const struct question *when;
    struct strs from, to;
};

struct cache_rule {
    struct strs required, labels, host_cpu_unless, machine_files;
    struct strs bypass_options, bypass_variables, local_variables;
    struct strs code_suffixes, loads;
    const char *driver;
    const struct probe_rule *sample; /* or NULL */
    struct strs driver_variables;
};

struct split_rule {
    const char *list, *built, *about_list;
};

/* A change to a failed command that may cure it. */
struct experiment {
    const char *says, *flag;
    const char *option, *value; /* to add; to the value that the option has, if any */
    const char *without;        /* a pattern to take out of the arguments */
    bool strips_debug;
};

struct tool {
    const char *name, *step, *missing, *folder_option;
    enum tool_kind kind;
    bool is_recorded; /* the access log can show all that it reads and writes; no key in YAML */
    struct strs other_names, variables, watch, output, target_option, device_option;
    size_t cost;
    struct table exits;
    struct VEC(const struct repair) repairs;
    struct VEC(const struct experiment) experiments;
    struct strs other_devices, status_lines;
    const char *entry_option;
    const struct question *version, *is_old; /* these five may be NULL */
    const struct probe_rule *probe;
    const struct cache_rule *cache;
    const struct split_rule *split_devices;
    const struct family *family; /* whose backend it is part of, or NULL */
};
struct tools VEC(struct tool);

extern const struct schema tool_schema;

bool tool_is_named(const struct tool *tool, const char *name);
/* PARTS, which may be NULL, gets the named groups of the pattern that matches. */
bool tool_prints_as_status(const struct tool *tool, const char *line, struct map *parts);
/* The entry for a program of this NAME among TOOLS, or NULL. */
const struct tool *tools_find(const struct tools *tools, const char *name);
/* Shell patterns for the name of its real program, which may carry a version. */
struct strs tool_patterns(const struct tool *tool);

#endif
