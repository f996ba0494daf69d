#include "config/compilers.h"

#include "config/layout.h"

static const struct field hidden_fields[] = {
    FIELD(hidden_options, file_variable, .required = true),
    FIELD(hidden_options, before, .required = true),
    FIELD(hidden_options, after, .required = true),
    {0},
};
static const struct field flavour_fields[] = {
    FIELD(flavour, name, .required = true),
    FIELD(flavour, banner, .required = true, .form = TEXT_PATTERN),
    FIELD(flavour, plan),
    FIELD(flavour, tried, .form = TEXT_RANGE),
    FIELD(flavour, versions_by_release, .key_form = TEXT_RANGE),
    FIELD(flavour, translate),
    FIELD(flavour, runtime_options),
    FIELD(flavour, cmake_packages),
    FIELD(flavour, versions_by_clang, .key_form = TEXT_RANGE),
    FIELD(flavour, hidden_options, .one = SCHEMA(hidden_options, hidden_fields)),
    {0},
};
static const struct field object_cache_fields[] = {
    FIELD(object_cache, name, .required = true),
    FIELD(object_cache, extra_files),
    FIELD(object_cache, show_config),
    FIELD(object_cache, asks_for_text),
    FIELD(object_cache, compiles_text, .form = TEXT_PATTERN),
    FIELD(object_cache, keys_on_depfile, .form = TEXT_PATTERN),
    FIELD(object_cache, overlooks_header, .form = TEXT_PATTERN),
    FIELD(object_cache, own_extra_files, .form = TEXT_PATTERN),
    {0},
};
static const struct field fields[] = {
    FIELD(compiler_rules, drivers, .required = true),
    FIELD(compiler_rules, folders),
    FIELD(compiler_rules, launched),
    FIELD(compiler_rules, library_folders),
    FIELD(compiler_rules, loader_folders),
    FIELD(compiler_rules, other_targets),
    FIELD(compiler_rules, runtime_libraries),
    FIELD(compiler_rules, system_library_folders),
    FIELD(compiler_rules, host_only_options),
    FIELD(compiler_rules, program_options),
    FIELD(compiler_rules, build_tools),
    FIELD(compiler_rules, sycl_names),
    FIELD(compiler_rules, sycl_options),
    FIELD(compiler_rules, sycl_test_options),
    FIELD(compiler_rules, sycl_test_drops),
    FIELD(compiler_rules, foreign, .form = TEXT_PATTERN),
    FIELD(compiler_rules, aliases_since, .form = TEXT_RANGE),
    FIELD(compiler_rules, flavours, .required = true, .each = SCHEMA(flavour, flavour_fields)),
    FIELD(compiler_rules, object_caches, .each = SCHEMA(object_cache, object_cache_fields)),
    {0},
};

const struct compiler_rules *compiler_rules(void)
{
    static const struct compiler_rules *rules;
    return rules ? rules
                 : (rules = data_read("configs/compilers.yaml", SCHEMA(compiler_rules, fields)));
}

const struct object_cache *object_cache_named(const char *name)
{
    VEC_EACH (const struct object_cache, cache, &compiler_rules()->object_caches)
        if (str_equal(cache->name, name))
            return cache;
    return NULL;
}
