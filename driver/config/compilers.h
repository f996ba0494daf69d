/* What is known of compilers: configs/compilers.yaml, whose comments describe the members. */
#ifndef CONFIG_COMPILERS_H
#define CONFIG_COMPILERS_H

#include "base/schema.h"

struct hidden_options {
    const char *file_variable, *before, *after;
};

struct flavour {
    const char *name, *banner, *plan, *tried, *translate;
    struct strs runtime_options, cmake_packages;
    struct table versions_by_release, versions_by_clang;
    const struct hidden_options *hidden_options; /* may be NULL */
};

struct object_cache {
    const char *name, *extra_files, *own_extra_files;
    const char *compiles_text, *keys_on_depfile, *overlooks_header;
    struct strs show_config;
    bool asks_for_text;
};

struct compiler_rules {
    struct table drivers;
    struct strs folders, launched, library_folders, loader_folders, other_targets,
        runtime_libraries;
    struct strs system_library_folders, host_only_options, program_options;
    struct strs build_tools, sycl_names, sycl_options, sycl_test_options, sycl_test_drops;
    const char *foreign, *aliases_since;
    struct VEC(const struct flavour) flavours;
    struct VEC(const struct object_cache) object_caches;
};

/* Read once. */
const struct compiler_rules *compiler_rules(void);
/* NULL for any other program. */
const struct object_cache *object_cache_named(const char *name);

#endif
