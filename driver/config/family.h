/* The target families of targets/families. targets/README.md describes the keys, which are the
 * members' names. */
#ifndef CONFIG_FAMILY_H
#define CONFIG_FAMILY_H

#include "config/tool.h"

struct detection {
    const char *files, *pattern, *device;
    struct strs command;
};

struct xs_refusal {
    const char *option, *code;
};

struct bare_options {
    struct strs own, build_options, through;
};

struct device_file {
    const char *pattern, *name, *code;
};

struct code_object {
    struct table versions;
    size_t oldest;
    const char *file, *option, *lacking, *code;
};

struct toolkit {
    const char *name, *missing, *setting, *beside_program, *marker, *in_plan;
    struct strs options, variables, folders, under, skipped_by;
    const struct device_file *device_file; /* these two may be NULL */
    const struct code_object *code_object;
};

struct family {
    const char *name, *title, *triple, *bundle, *alias_prefix, *spill_unit;
    const char *list_option;  /* set when one pass serves a list of devices */
    struct strs each_options; /* not empty when each device has its own pass */
    const char *several_devices, *device_needed, *default_dropped;
    struct strs libspirv, spellings, shorthands, device_patterns, exclusive_options,
        inferred_options;
    struct table devices, device_since, runs_on, alias_synonyms, default_device, image_levels;
    bool is_default, oldest_last, takes_xs, filters_by_aspect, leaves_imports;
    struct tools tools;
    const struct xs_refusal *refuses_xs; /* these four may be NULL */
    const struct bare_options *bare_options;
    const struct detection *detect;
    const struct toolkit *toolkit;
};
struct families VEC(const struct family);

/* Read once. */
const struct families *families(void);
const struct family *family_default(void);
/* The family that TRIPLE, or its first part, belongs to; or NULL. */
const struct family *family_of_triple(const char *triple);
/* The tool of any family that has this NAME, or NULL. */
const struct tool *family_tool(const char *name);
/* False for NULL too. */
bool family_has_devices(const struct family *family);
/* The table's name for a device given by a synonym or an IP version; else DEVICE, tidied. */
const char *family_device_name(const struct family *family, const char *device);

#endif
