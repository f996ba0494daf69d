/* When a device pass may be shared or skipped: configs/passes.yaml, whose comments describe the
 * members. */
#ifndef CONFIG_PASS_RULES_H
#define CONFIG_PASS_RULES_H

#include "base/schema.h"

struct self_test_case {
    const char *source;
    struct strs options;
    size_t shared, skipped;
};

struct pass_rules {
    struct table passed;
    struct VEC(const struct self_test_case) self_test;
    size_t self_test_after_milliseconds;
    struct strs configure_checks, known_flags, known_prefixes, known_options, known_llvm_options;
    struct strs scan_options, own_headers, alike_triples, native_triples;
    struct strs plain_attributes, plain_directives, quiet_options, device_words, sycl_hints,
        prefix_hints;
    struct strs checking_options, device_warning_options, target_words, portable_words;
    const char *handler_sign, *offset_metadata, *device_attribute;
};

/* Read once. */
const struct pass_rules *pass_rules(void);

#endif
