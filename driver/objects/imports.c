#include "objects/imports.h"

#include "base/map.h"
#include "base/regex.h"
#include "objects/archive.h"
#include "objects/image.h"
#include "objects/object.h"
#include "objects/spirv.h"

enum { LINKAGE_DECORATION = 41, IMPORT_LINKAGE = 1 };

/* Builtins have reserved names, also inside their mangling. */
static bool is_supplied(const char *symbol)
{
    return regex_test("\\A(_Z\\d+)?(__|llvm\\.|intel_|cl_)", symbol, NULL);
}

static const char *id_at(struct instruction instruction, size_t word)
{
    return str_format("%u", spirv_word(instruction, word));
}

static struct imports spirv_imports(struct view module)
{
    struct imports called = {0};
    struct map names = {0}, imported = {0};
    const char *function = NULL;
    for (struct instruction one = {0}; spirv_next(module, &one);) {
        if (one.opcode == SPIRV_ENTRY_POINT) {
            map_put(&names, id_at(one, 2), spirv_string(one, 3));
        } else if (one.opcode == SPIRV_DECORATE && spirv_word(one, 2) == LINKAGE_DECORATION) {
            const char *symbol = spirv_string(one, 3);
            map_put(&names, id_at(one, 1), symbol);
            if (spirv_word(one, one.bytes.size / sizeof(uint32_t) - 1) == IMPORT_LINKAGE &&
                !is_supplied(symbol))
                map_put(&imported, id_at(one, 1), symbol);
        } else if (one.opcode == SPIRV_FUNCTION) {
            /* All names and decorations come before the functions. */
            if (!imported.count)
                break;
            function = map_get(&names, id_at(one, 2));
        } else if (one.opcode == SPIRV_FUNCTION_CALL && map_get(&imported, id_at(one, 3))) {
            struct import import = {map_get(&imported, id_at(one, 3)), function};
            vec_push(&called, (struct import *)mem_copy(&import, sizeof import));
            map_put(&imported, id_at(one, 3), NULL);
        }
    }
    return called;
}

static void add_needed(struct symbol symbol, void *imports)
{
    if (symbol.role != SYMBOL_NEEDED || !*symbol.name || is_supplied(symbol.name))
        return;
    struct import *import = NEW(struct import);
    import->symbol = str_copy(symbol.name);
    vec_push((struct imports *)imports, import);
}

static void add_member(const char *name, struct view bytes, void *imports)
{
    (void)name;
    object_symbols(bytes, add_needed, imports);
}

struct imports image_imports(struct view image)
{
    struct imports imports = {0};
    if (view_starts(image, SPIRV_MAGIC))
        return spirv_imports(image);
    if (archive_is(image))
        binary_members(image, add_member, &imports);
    else
        add_member(NULL, image, &imports);
    return imports;
}
