/* The options of the front end, by their properties (cc1.h). tests/toolchain/options.sh tries those
 * of a compiler in two checkouts, and shows which are missing here. */
#ifndef PARSE_CC1_OPTIONS_H
#define PARSE_CC1_OPTIONS_H

#include "base/option.h"

struct cc1_group {
    enum option_form form;
    unsigned properties;
    struct strs names;
};
extern const struct cc1_group cc1_groups[];
extern const size_t cc1_group_count;

/* The values of -mllvm that affect the targets alike. */
extern const struct strs alike_llvm_options;
/* Other values of these options put a path into the code, or a hash of one. */
extern const struct strs pathless_words;

#endif
