/* The target families of targets/families, and the words that name them. targets/README.md
 * describes the keys of `data`, which each stage reads for itself. */
#ifndef CONFIG_FAMILY_H
#define CONFIG_FAMILY_H

#include "base/yaml.h"

struct family {
    const char *name, *triple, *bundle;
    const char *list_option; /* set when one pass serves a list of devices */
    struct vec each_options; /* not empty when each device has its own pass */
    const struct yaml *data;
};

/* One entry of -fsycl-targets, with all that was chosen for it. */
struct target {
    const struct family *family; /* NULL for a target that we leave to the compiler */
    const char *word;            /* as the compiler will see it */
    struct vec devices;
    struct vec options;  /* backend options that we add */
    const char *origin;  /* who asked for it */
    const char *toolkit; /* its CUDA or ROCm folder, once checked */
    struct map tools;    /* by name, the paths of its tools that were found */
    bool alias;          /* WORD itself names the device */
    bool add_devices;    /* we state the devices; otherwise the command does */
    bool guessed;        /* a bare word that only looks like a device */
    bool optional;
};

/* Of struct family, read once. */
const struct vec *families(void);
const struct family *family_default(void);
/* The family that uses the tool NAME, and the tool's entry. Both NULL if none does. */
const struct family *family_of_tool(const char *name, const struct yaml **tool);
struct vec family_devices(const struct family *family);
/* The table's name for a device given by a synonym or an IP version; else DEVICE, tidied. */
const char *family_device_name(const struct family *family, const char *device);

struct target *target_new(const struct family *family, const char *origin);
/* Reads a triple, a shorthand, an alias or a bare device, in any letter case. NULL otherwise. */
struct target *target_parse(const char *word, const char *origin);
/* Turns an alias into its family's triple with a device. */
void target_drop_alias(struct target *target);
/* Adds TARGET to TARGETS, or merges it into an entry for the same thing, which is returned. */
struct target *targets_merge(struct vec *targets, struct target *target);
/* "spir64_gen (pvc, dg1)" */
const char *target_label(const struct target *target);
const char *targets_label(const struct vec *targets);
/* Every word that target_parse knows by heart, for suggestions. */
struct vec target_words(void);

#endif
