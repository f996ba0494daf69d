/* Profiles: named sets of targets and flags. */
#ifndef CONFIG_PROFILE_H
#define CONFIG_PROFILE_H

#include "config/settings.h"
#include "config/target.h"

struct profile {
    const char *description; /* of the last file that was named */
    struct targets targets;
    struct strs compile_flags, link_flags;
    struct exceptions exceptions; /* its own and those of the settings */
    struct nodes requirements;    /* version ranges for the compiler */
    struct strs files;            /* every file that it was read from */
    const char *detect;           /* who asked for this machine's GPUs, or NULL */
};

/* Flattens the `profile` setting and all that it extends. Mistakes go to DIAGS. */
struct profile *profile_resolve(const struct settings *settings, struct diags *diags);
/* Adds one parsed profile file to PROFILE. */
void profile_add(struct profile *profile, const struct yaml *tree, const struct settings *settings,
                 struct diags *diags);
/* The names on the profile path, sorted. */
struct strs profile_names(const struct settings *settings);
/* The file that NAME stands for, or NULL. */
const char *profile_find(const struct settings *settings, const char *name);

#endif
