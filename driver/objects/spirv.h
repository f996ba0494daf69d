/* Modules of SPIR-V, instruction by instruction. Results live in the arena. */
#ifndef OBJECTS_SPIRV_H
#define OBJECTS_SPIRV_H

#include "base/fs.h"
#include "base/map.h"

enum spirv_opcode {
    SPIRV_SOURCE = 3,
    SPIRV_NAME = 5,
    SPIRV_STRING = 7,
    SPIRV_LINE = 8,
    SPIRV_EXTENSION = 10,
    SPIRV_IMPORT = 11,
    SPIRV_EXTENDED = 12,
    SPIRV_ENTRY_POINT = 15,
    SPIRV_EXECUTION_MODE = 16,
    SPIRV_FIRST_TYPE = 19,
    SPIRV_LAST_TYPE = 39,
    SPIRV_FUNCTION = 54,
    SPIRV_FUNCTION_END = 56,
    SPIRV_FUNCTION_CALL = 57,
    SPIRV_DECORATE = 71,
    SPIRV_LABEL = 248,
    SPIRV_NO_LINE = 317,
    SPIRV_PROCESSED = 330,
    SPIRV_EXECUTION_MODE_ID = 331,
    SPIRV_DECORATE_ID = 332,
    SPIRV_FUNCTION_POINTER = 5600,
    SPIRV_DECORATE_STRING = 5632,
};

struct instruction {
    struct view bytes;
    unsigned opcode;
};

/* Steps INSTRUCTION, which starts zeroed, to the next one of MODULE. False after the last. */
bool spirv_next(struct view module, struct instruction *instruction);
/* Word 0 holds the opcode. Past the end, a word is 0. */
uint32_t spirv_word(struct instruction instruction, size_t index);
const char *spirv_string(struct instruction instruction, size_t index);

/* Tells debug information from the rest, if it is shown each instruction in order. Starts zeroed.
 */
struct debug_filter {
    uint32_t sets[4];
    size_t count;
};
bool spirv_is_debug(struct debug_filter *filter, struct instruction instruction);

/* These give a smaller module. KERNELS is a set of symbols. */
struct buf spirv_without_debug(struct view module);
struct buf spirv_with_only(struct view module, const struct map *kernels);

#endif
