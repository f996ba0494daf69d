/* Settings, from flags, variables and files, in that order of precedence. */
#ifndef CONFIG_SETTINGS_H
#define CONFIG_SETTINGS_H

#include "config/exception.h"

#define SETTING_FLAG_PREFIX "--sycl-cc-"
#define CONFIG_VARIABLE "SYCL_CC_CONFIG"
/* Under this key a build folder keeps that variable. */
#define KEPT_CONFIG_KEY "x-config"

enum setting_id {
    SET_COMPILER,
    SET_PROFILE,
    SET_PROFILE_PATH,
    SET_OVERRIDE_TARGETS,
    SET_SYCL,
    SET_CUDA_PATH,
    SET_ROCM_PATH,
    SET_CHECK,
    SET_REPAIR,
    SET_RPATH,
    SET_GRAPH,
    SET_DEPFILE,
    SET_SHARE_PASSES,
    SET_PCH,
    SET_VERIFY,
    SET_CACHE,
    SET_CACHE_DIR,
    SET_CACHE_SIZE,
    SET_REMOTE_CACHE,
    SET_REMOTE_READ_ONLY,
    SET_REMOTE_RUN,
    SET_JOBS,
    SET_LAUNCHER,
    SET_RULE_PATH,
    SET_JOURNAL,
    SET_VERBOSE,
    SET_DRY_RUN,
    SET_COLOR,
    SETTING_COUNT
};

enum setting_source {
    FROM_NOWHERE,
    FROM_FLAG,
    FROM_VARIABLE,
    FROM_BUILD_FOLDER,
    FROM_FILE,
    FROM_SOURCE_FILE,
    FROM_DEFAULTS
};

struct setting {
    const char *key;
    const char *text; /* NULL when unset; paths from a file are made absolute */
    enum setting_source source;
    const char *origin; /* for messages: the flag, the variable, "file:line:column" or "default" */
    bool on;            /* of a switch */
    uint64_t number;    /* of a size or a count */
};

struct settings {
    struct setting of[SETTING_COUNT];
    struct strs files;            /* the user's and the site's files that were read */
    struct exceptions exceptions; /* of all those files */
    const char *project;          /* the folder of the project's file, or NULL */
    const char
        *config; /* the file of SYCL_CC_CONFIG, which a build folder may have kept; or NULL */
};

/* FLAGS are the --sycl-cc-* words. A project's file is also sought above SOURCE, which may be NULL;
 * its settings are FROM_SOURCE_FILE. Always returns settings; mistakes go to DIAGS. */
struct settings *settings_load(const struct strs *flags, const char *source, struct diags *diags);
/* These two need a build folder. What all its calls have in common, whatever their flags, sources
 * and working folders. */
struct settings *settings_of_build(struct diags *diags);
/* Only those that the folder itself keeps; none in a folder that is being set up anew. */
struct settings *settings_kept(void);
/* NULL for an unknown key. */
const struct setting *settings_find(const struct settings *settings, const char *key);
/* The flags that were given, to hand on to another call of ours. */
struct strs settings_flags(const struct settings *settings);
/* SYCL_CC_KEY */
const char *setting_variable(const struct setting *setting);
/* The folders in a path setting, then SUBFOLDER of the user's and the site's configuration. */
struct strs settings_folders(const struct setting *path, const char *subfolder);
/* Whether a word of a `profile` or `extends` list names a file. */
bool names_profile_file(const char *word);

#endif
