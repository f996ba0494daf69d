#include "config/pass_rules.h"

#include "config/layout.h"

static const struct field case_fields[] = {
    FIELD(self_test_case, source, .required = true),
    FIELD(self_test_case, options),
    FIELD(self_test_case, shared, .most = 100),
    FIELD(self_test_case, skipped, .most = 100),
    {0},
};
static const struct field fields[] = {
    FIELD(pass_rules, passed),
    FIELD(pass_rules, self_test, .required = true, .each = SCHEMA(self_test_case, case_fields)),
    FIELD(pass_rules, self_test_after_milliseconds, .most = 1 << 30),
    FIELD(pass_rules, configure_checks),
    FIELD(pass_rules, known_flags),
    FIELD(pass_rules, known_prefixes),
    FIELD(pass_rules, known_options),
    FIELD(pass_rules, known_llvm_options),
    FIELD(pass_rules, own_headers),
    FIELD(pass_rules, alike_triples),
    FIELD(pass_rules, native_triples),
    FIELD(pass_rules, plain_attributes),
    FIELD(pass_rules, plain_directives),
    FIELD(pass_rules, quiet_options),
    FIELD(pass_rules, checking_options),
    FIELD(pass_rules, device_warning_options),
    FIELD(pass_rules, target_words),
    FIELD(pass_rules, portable_words),
    FIELD(pass_rules, device_words),
    FIELD(pass_rules, sycl_hints),
    FIELD(pass_rules, prefix_hints),
    FIELD(pass_rules, scan_options, .required = true),
    FIELD(pass_rules, handler_sign, .required = true),
    FIELD(pass_rules, offset_metadata, .required = true),
    FIELD(pass_rules, device_attribute, .required = true),
    {0},
};

const struct pass_rules *pass_rules(void)
{
    static const struct pass_rules *rules;
    return rules ? rules : (rules = data_read("configs/passes.yaml", SCHEMA(pass_rules, fields)));
}
