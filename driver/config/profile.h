/* Profiles: named sets of targets and flags. */
#ifndef CONFIG_PROFILE_H
#define CONFIG_PROFILE_H

#include "config/family.h"
#include "config/settings.h"

struct profile {
    struct vec targets; /* of struct target */
    struct vec compile_flags, link_flags;
    struct vec requirements; /* of struct yaml: version ranges for the compiler */
    struct vec files;        /* every file that it was read from */
    const char *detect;      /* who asked for this machine's GPUs, or NULL */
};

/* Flattens the `profile` setting and all that it extends. Mistakes go to DIAGS. */
struct profile *profile_resolve(const struct settings *settings, struct vec *diags);
/* Adds one parsed profile file to PROFILE. */
void profile_add(struct profile *profile, const struct yaml *tree, const struct settings *settings,
                 struct vec *diags);
/* The names on the profile path, sorted. */
struct vec profile_names(const struct settings *settings);
/* The file that NAME stands for, or NULL. */
const char *profile_find(const struct settings *settings, const char *name);

#endif
