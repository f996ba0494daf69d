#include "runtime/rules.h"

#include "config/layout.h"

static const struct field backend_fields[] = {
    FIELD(backend, name, .required = true),
    FIELD(backend, number, .required = true, .most = UINT8_MAX),
    FIELD(backend, family),
    FIELD(backend, version, .form = TEXT_PATTERN),
    FIELD(backend, device),
    FIELD(backend, cpu_family),
    FIELD(backend, present),
    FIELD(backend, jit),
    {0}};

static const struct field fields[] = {
    FIELD(runtime_rules, loader, .required = true),
    FIELD(runtime_rules, own_symbols, .required = true, .form = TEXT_PATTERN),
    FIELD(runtime_rules, malformed_selector, .required = true, .form = TEXT_PATTERN),
    FIELD(runtime_rules, adapter, .required = true, .form = TEXT_PATTERN),
    FIELD(runtime_rules, roles, .required = true, .form = TEXT_PATTERN),
    FIELD(runtime_rules, all_devices, .required = true, .key_form = TEXT_RANGE),
    FIELD(runtime_rules, takes_last_image, .required = true, .form = TEXT_RANGE),
    FIELD(runtime_rules, selectors, .form = TEXT_PATTERN),
    FIELD(runtime_rules, choosing_libraries),
    FIELD(runtime_rules, driver_loaders),
    FIELD(runtime_rules, vendor_libraries),
    FIELD(runtime_rules, single_libraries),
    FIELD(runtime_rules, hiding_variables),
    FIELD(runtime_rules, other_variables),
    FIELD(runtime_rules, device_files),
    FIELD(runtime_rules, backends, .each = SCHEMA(backend, backend_fields)),
    {0},
};

const struct runtime_rules *runtime_rules(void)
{
    static const struct runtime_rules *rules;
    return rules ? rules
                 : (rules = data_read("configs/runtime.yaml", SCHEMA(runtime_rules, fields)));
}
