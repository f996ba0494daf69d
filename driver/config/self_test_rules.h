/* The self-test of a compiler: configs/self-test.yaml, whose comments describe the members. */
#ifndef CONFIG_SELF_TEST_RULES_H
#define CONFIG_SELF_TEST_RULES_H

#include "base/schema.h"

struct self_test_case {
    const char *source;
    struct strs options;
    size_t shared, skipped;
};

struct self_test_rules {
    struct table passed;
    struct VEC(const struct self_test_case) cases;
    size_t after_milliseconds;
    struct strs configure_checks;
};

/* Read once. */
const struct self_test_rules *self_test_rules(void);
/* Whether FILE, a source or an output, is one of a configure check. NULL is the default output. */
bool is_configure_check(const char *file);

#endif
