/* In SPIR-V a kernel's size is that of the functions which only it calls. */
#include "objects/spirv.h"
#include "kernels/costs.h"
#include "kernels/names.h"
#include "objects/structure.h"

enum { BOUND_AT = 12 };

struct function {
    struct view start; /* empty, at its first instruction */
    uint64_t size;
    const char *symbol, *identity; /* of the first kernel that reaches it */
    bool is_shared;
};
struct functions VEC(struct function);

struct module {
    struct view bytes;
    struct function **by_id;
    size_t bound;
    struct functions all;
};

static struct function *function_of(const struct module *module, uint32_t id)
{
    return id < module->bound ? module->by_id[id] : NULL;
}

static void measure(struct module *module, struct device_costs *device)
{
    struct debug_filter filter = {0};
    struct function *function = NULL;
    for (struct instruction one = {0}; spirv_next(module->bytes, &one);) {
        if (one.opcode == SPIRV_FUNCTION && spirv_word(one, 2) < module->bound) {
            function = module->by_id[spirv_word(one, 2)] = NEW(struct function);
            function->start = (struct view){one.bytes.data, 0};
            vec_push(&module->all, function);
        }
        if (spirv_is_debug(&filter, one))
            device->remainders[DEBUG_INFORMATION] += one.bytes.size;
        else if (function)
            function->size += one.bytes.size;
        function = one.opcode == SPIRV_FUNCTION_END ? NULL : function;
    }
}

/* Each function is passed at most twice: when a kernel first reaches it, and when another does. */
static void claim(const struct module *module, struct function *entry, const char *symbol)
{
    const char *identity = kernel_identity(symbol);
    struct functions reached = {0};
    vec_push(&reached, entry);
    VEC_EACH (struct function, function, &reached) {
        if (function->is_shared || str_equal(function->identity, identity))
            continue;
        function->is_shared = function->identity != NULL;
        function->identity = identity;
        function->symbol = symbol;
        for (struct instruction one = {.bytes = function->start};
             spirv_next(module->bytes, &one) && one.opcode != SPIRV_FUNCTION_END;)
            if (one.opcode == SPIRV_FUNCTION_CALL && function_of(module, spirv_word(one, 3)))
                vec_push(&reached, function_of(module, spirv_word(one, 3)));
    }
}

bool spirv_costs(struct image_costs *costs, struct view bytes)
{
    struct module module = {bytes, .bound = view_number(bytes, BOUND_AT, 4)};
    if (module.bound > bytes.size || structure_of(bytes) == STRUCTURE_BROKEN)
        return false;
    module.by_id = mem_alloc(module.bound * sizeof(void *));
    measure(&module, costs->devices);
    for (struct instruction one = {0}; spirv_next(bytes, &one) && one.opcode != SPIRV_FUNCTION;)
        if (one.opcode == SPIRV_ENTRY_POINT && function_of(&module, spirv_word(one, 2)))
            claim(&module, function_of(&module, spirv_word(one, 2)), spirv_string(one, 3));
    VEC_EACH (const struct function, function, &module.all)
        costs_add_code(costs, costs->devices, function->is_shared ? NULL : function->symbol,
                       function->size);
    return true;
}
