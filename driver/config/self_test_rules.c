#include "config/self_test_rules.h"
#include "base/fs.h"

#include "config/layout.h"

static const struct field case_fields[] = {
    FIELD(self_test_case, source, .required = true),
    FIELD(self_test_case, options),
    FIELD(self_test_case, shared, .most = 100),
    FIELD(self_test_case, skipped, .most = 100),
    {0},
};

static const struct field fields[] = {
    FIELD(self_test_rules, passed),
    FIELD(self_test_rules, cases, .required = true, .each = SCHEMA(self_test_case, case_fields)),
    FIELD(self_test_rules, after_milliseconds, .most = 1 << 30),
    FIELD(self_test_rules, configure_checks),
    {0},
};

const struct self_test_rules *self_test_rules(void)
{
    static const struct self_test_rules *rules;
    return rules ? rules
                 : (rules = data_read("configs/self-test.yaml", SCHEMA(self_test_rules, fields)));
}

bool is_configure_check(const char *file)
{
    return strs_match(self_test_rules()->configure_checks, path_absolute(file ? file : "a.out"));
}
