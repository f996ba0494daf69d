/* What is known of the SYCL runtime: configs/runtime.yaml, whose comments describe the members. */
#ifndef RUNTIME_RULES_H
#define RUNTIME_RULES_H

#include "base/schema.h"

struct backend {
    const char *name, *family, *cpu_family, *present, *version, *device;
    size_t number;
    bool jit;
};

struct runtime_rules {
    const char *loader, *own_symbols, *malformed_selector, *adapter, *takes_last_image;
    struct table roles, all_devices, selectors;
    struct strs choosing_libraries, driver_loaders, vendor_libraries;
    struct strs single_libraries, hiding_variables, other_variables, device_files;
    struct VEC(const struct backend) backends;
};

/* Read once. */
const struct runtime_rules *runtime_rules(void);

#endif
