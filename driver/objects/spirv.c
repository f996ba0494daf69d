#include "objects/spirv.h"

#include <string.h>

enum { WORD = 4, HEADER = 5 * WORD, BOUND_AT = 3 * WORD };

bool spirv_next(struct view module, struct instruction *instruction)
{
    size_t at = instruction->bytes.data
                    ? (size_t)(instruction->bytes.data - module.data) + instruction->bytes.size
                    : HEADER;
    *instruction =
        (struct instruction){view_slice(module, at, WORD * view_number(module, at + 2, 2)),
                             (unsigned)view_number(module, at, 2)};
    return instruction->bytes.size;
}

uint32_t spirv_word(struct instruction instruction, size_t index)
{
    return (uint32_t)view_number(instruction.bytes, index * WORD, WORD);
}

const char *spirv_string(struct instruction instruction, size_t index)
{
    return view_string(instruction.bytes, index * WORD);
}

bool spirv_is_debug(struct debug_filter *filter, struct instruction instruction)
{
    unsigned opcode = instruction.opcode;
    if (opcode == SPIRV_IMPORT && filter->count < COUNT(filter->sets) &&
        strs_match(STRS("*DebugInfo*", "SPIRV.debug"), spirv_string(instruction, 2))) {
        filter->sets[filter->count++] = spirv_word(instruction, 1);
        return true;
    }
    for (size_t i = 0; opcode == SPIRV_EXTENDED && i < filter->count; i++)
        if (filter->sets[i] == spirv_word(instruction, 3))
            return true;
    return opcode == SPIRV_LINE || opcode == SPIRV_NO_LINE || opcode == SPIRV_PROCESSED ||
           (opcode == SPIRV_STRING && filter->count);
}

struct buf spirv_without_debug(struct view module)
{
    struct debug_filter filter = {0};
    struct buf result = {0};
    buf_add(&result, module.data, module.size < HEADER ? module.size : HEADER);
    for (struct instruction one = {0}; spirv_next(module, &one);) {
        bool served_it =
            one.opcode == SPIRV_EXTENSION &&
            str_equal(spirv_string(one, 1), "SPV_KHR_non_semantic_info") &&
            !memmem(module.data, module.size, "NonSemantic.Aux", strlen("NonSemantic.Aux"));
        if (!spirv_is_debug(&filter, one) && !served_it)
            buf_add(&result, one.bytes.data, one.bytes.size);
    }
    return result;
}

/* What is known of each id. */
struct id {
    struct view function; /* its instructions, if it is one */
    uint32_t owner;       /* the function that defines it, or 0 */
    bool is_type, is_kept;
};

struct pruning {
    struct id *ids;
    size_t bound;
    struct VEC(struct id) kept;
};

static struct id *id_of(const struct pruning *pruning, uint32_t number)
{
    return &pruning->ids[number < pruning->bound ? number : 0];
}

static void keep(struct pruning *pruning, uint32_t number)
{
    struct id *id = id_of(pruning, number);
    if (id->function.size && !id->is_kept) {
        id->is_kept = true;
        vec_push(&pruning->kept, id);
    }
}

/* An instruction with a result names its type first, or is a label. */
static void find_functions(struct pruning *pruning, struct view module)
{
    uint32_t function = 0;
    for (struct instruction one = {0}; spirv_next(module, &one);) {
        if (one.opcode == SPIRV_FUNCTION) {
            function = spirv_word(one, 2);
            id_of(pruning, function)->function = (struct view){one.bytes.data, 0};
        }
        if (!function) {
            id_of(pruning, spirv_word(one, 1))->is_type |=
                one.opcode >= SPIRV_FIRST_TYPE && one.opcode <= SPIRV_LAST_TYPE;
            continue;
        }
        id_of(pruning, function)->function.size += one.bytes.size;
        if (one.opcode == SPIRV_LABEL)
            id_of(pruning, spirv_word(one, 1))->owner = function;
        else if (id_of(pruning, spirv_word(one, 1))->is_type)
            id_of(pruning, spirv_word(one, 2))->owner = function;
        function = one.opcode == SPIRV_FUNCTION_END ? 0 : function;
    }
    *id_of(pruning, 0) = (struct id){0};
}

static void find_roots(struct pruning *pruning, struct view module, const struct map *kernels)
{
    for (struct instruction one = {0}; spirv_next(module, &one) && one.opcode != SPIRV_FUNCTION;) {
        if (one.opcode == SPIRV_ENTRY_POINT && map_get(kernels, spirv_string(one, 3)))
            keep(pruning, spirv_word(one, 2));
        if (one.opcode == SPIRV_FUNCTION_POINTER)
            keep(pruning, spirv_word(one, 3));
    }
}

static bool is_dropped(const struct pruning *pruning, uint32_t number)
{
    uint32_t owner = id_of(pruning, number)->owner;
    return owner && !id_of(pruning, owner)->is_kept;
}

static bool describes_dropped(const struct pruning *pruning, struct instruction one)
{
    static const unsigned annotations[] = {
        SPIRV_NAME,     SPIRV_EXECUTION_MODE, SPIRV_EXECUTION_MODE_ID,
        SPIRV_DECORATE, SPIRV_DECORATE_ID,    SPIRV_DECORATE_STRING};
    for (size_t i = 0; i < COUNT(annotations); i++)
        if (one.opcode == annotations[i])
            return is_dropped(pruning, spirv_word(one, 1));
    return one.opcode == SPIRV_ENTRY_POINT && is_dropped(pruning, spirv_word(one, 2));
}

struct buf spirv_with_only(struct view module, const struct map *kernels)
{
    struct buf result = {0};
    struct pruning pruning = {.bound = view_number(module, BOUND_AT, WORD)};
    if (!pruning.bound || pruning.bound > module.size)
        return result;
    pruning.ids = mem_alloc(pruning.bound * sizeof *pruning.ids);
    find_functions(&pruning, module);
    find_roots(&pruning, module, kernels);
    VEC_EACH (const struct id, kept, &pruning.kept)
        for (struct instruction one = {.bytes = {kept->function.data, 0}};
             spirv_next(module, &one) && one.opcode != SPIRV_FUNCTION_END;)
            if (one.opcode == SPIRV_FUNCTION_CALL)
                keep(&pruning, spirv_word(one, 3));
    bool is_in_dropped = false;
    buf_add(&result, module.data, HEADER <= module.size ? HEADER : module.size);
    for (struct instruction one = {0}; spirv_next(module, &one);) {
        is_in_dropped |= one.opcode == SPIRV_FUNCTION && is_dropped(&pruning, spirv_word(one, 2));
        if (!is_in_dropped && !describes_dropped(&pruning, one))
            buf_add(&result, one.bytes.data, one.bytes.size);
        is_in_dropped &= one.opcode != SPIRV_FUNCTION_END;
    }
    return result;
}
