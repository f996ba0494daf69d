#include "config/family.h"

#include "base/fs.h"
#include "config/layout.h"

#include <ctype.h>

static const struct field detection_fields[] = {
    FIELD(detection, files),
    FIELD(detection, command),
    FIELD(detection, pattern, .required = true, .form = TEXT_PATTERN),
    FIELD(detection, device, .required = true),
    {0},
};
static const struct field xs_fields[] = {
    FIELD(xs_refusal, option, .required = true),
    FIELD(xs_refusal, code, .required = true, .form = TEXT_CODE),
    {0},
};
static const struct field bare_fields[] = {
    FIELD(bare_options, own),
    FIELD(bare_options, build_options),
    FIELD(bare_options, through, .required = true),
    {0},
};
static const struct field device_file_fields[] = {
    FIELD(device_file, pattern, .required = true, .form = TEXT_PATTERN),
    FIELD(device_file, name, .required = true),
    FIELD(device_file, code, .required = true, .form = TEXT_CODE),
    {0},
};
static const struct field code_object_fields[] = {
    FIELD(code_object, versions, .key_form = TEXT_RANGE, .form = TEXT_NUMBER),
    FIELD(code_object, oldest, .required = true, .least = 1, .most = 100),
    FIELD(code_object, file, .required = true),
    FIELD(code_object, option, .required = true),
    FIELD(code_object, lacking, .required = true, .form = TEXT_PATTERN),
    FIELD(code_object, code, .required = true, .form = TEXT_CODE),
    {0},
};
static const struct field toolkit_fields[] = {
    FIELD(toolkit, name, .required = true),
    FIELD(toolkit, missing, .required = true, .form = TEXT_CODE),
    FIELD(toolkit, setting, .required = true, .choices = "cuda-path, rocm-path"),
    FIELD(toolkit, beside_program),
    FIELD(toolkit, marker, .required = true),
    FIELD(toolkit, in_plan, .form = TEXT_PATTERN),
    FIELD(toolkit, options, .required = true),
    FIELD(toolkit, variables),
    FIELD(toolkit, folders),
    FIELD(toolkit, under),
    FIELD(toolkit, skipped_by),
    FIELD(toolkit, device_file, .one = SCHEMA(device_file, device_file_fields)),
    FIELD(toolkit, code_object, .one = SCHEMA(code_object, code_object_fields)),
    {0},
};
static const struct field family_fields[] = {
    FIELD(family, name, .required = true),
    FIELD(family, title, .required = true),
    FIELD(family, triple, .required = true),
    FIELD(family, bundle, .required = true),
    FIELD(family, alias_prefix),
    FIELD(family, leaves_imports),
    FIELD(family, bare_options, .one = SCHEMA(bare_options, bare_fields)),
    FIELD(family, image_levels, .form = TEXT_NUMBER),
    FIELD(family, list_option, .key = "device-list"),
    FIELD(family, each_options, .key = "device-options"),
    FIELD(family, several_devices, .form = TEXT_RANGE),
    FIELD(family, device_needed, .form = TEXT_CODE),
    FIELD(family, default_dropped, .form = TEXT_CODE),
    FIELD(family, libspirv),
    FIELD(family, spellings),
    FIELD(family, shorthands),
    FIELD(family, device_patterns),
    FIELD(family, exclusive_options),
    FIELD(family, inferred_options),
    FIELD(family, devices),
    FIELD(family, device_since, .form = TEXT_RANGE),
    FIELD(family, runs_on),
    FIELD(family, alias_synonyms),
    FIELD(family, default_device, .key_form = TEXT_RANGE),
    FIELD(family, is_default, .key = "default"),
    FIELD(family, oldest_last),
    FIELD(family, spill_unit),
    FIELD(family, takes_xs),
    FIELD(family, filters_by_aspect),
    FIELD(family, tools, .each = &tool_schema),
    FIELD(family, refuses_xs, .one = SCHEMA(xs_refusal, xs_fields)),
    FIELD(family, detect, .one = SCHEMA(detection, detection_fields)),
    FIELD(family, toolkit, .one = SCHEMA(toolkit, toolkit_fields)),
    {0},
};

const struct families *families(void)
{
    static struct families all;
    struct strs files =
        all.count ? (struct strs){0} : fs_glob(data_path("targets/families"), "*.yaml");
    STR_EACH (file, &files) {
        struct family *family = data_read(file, SCHEMA(family, family_fields));
        VEC_EACH (struct tool, tool, &family->tools) {
            tool->family = family;
            tool->kind = TOOL_BACKEND;
        }
        vec_push(&all, family);
    }
    return &all;
}

const struct family *family_default(void)
{
    VEC_EACH (const struct family, family, families())
        if (family->is_default)
            return family;
    struct diags diags = {0};
    diag_error(&diags, "config-invalid", "no file in %s has 'default: true'",
               data_path("targets/families"));
    data_stop_on_fault(&diags);
    BUG("went on without a default family");
}

const struct family *family_of_triple(const char *triple)
{
    VEC_EACH (const struct family, family, families())
        if (str_equal(family->name, str_until(triple, "-")))
            return family;
    return NULL;
}

const struct tool *family_tool(const char *name)
{
    const struct tool *tool = NULL;
    VEC_EACH (const struct family, family, families())
        tool = tool ? tool : tools_find(&family->tools, name);
    return tool;
}

bool family_has_devices(const struct family *family)
{
    return family && family->devices.keys.count;
}

const char *family_device_name(const struct family *family, const char *device)
{
    if (!family->list_option)
        return device;
    device = str_replace(device, "_", isdigit((unsigned char)*device) ? "." : "-");
    STR_EACH (version, &family->devices.values)
        if (str_equal(version, device))
            return family->devices.keys.items[version_at];
    const char *synonym = table_get(&family->alias_synonyms, device);
    return synonym ? synonym : device;
}
