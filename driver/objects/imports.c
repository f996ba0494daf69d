#include "objects/imports.h"

#include "base/map.h"
#include "base/regex.h"
#include "objects/archive.h"
#include "objects/image.h"
#include "objects/object.h"

enum { HEADER_SIZE = 20, WORD = 4 };
enum { OP_ENTRY_POINT = 15, OP_FUNCTION = 54, OP_FUNCTION_CALL = 57, OP_DECORATE = 71 };
enum { LINKAGE_DECORATION = 41, IMPORT_LINKAGE = 1 };

/* Builtins have reserved names, also inside their mangling. */
static bool is_supplied(const char *symbol)
{
    return regex_test("\\A(_Z\\d+)?(__|llvm\\.|intel_|cl_)", symbol, NULL);
}

static const char *id_at(struct view instruction, size_t word)
{
    return str_format("%u", (unsigned)view_number(instruction, word * WORD, WORD));
}

static struct imports spirv_imports(struct view module)
{
    struct imports called = {0};
    struct map names = {0}, imported = {0};
    const char *function = NULL;
    for (uint64_t at = HEADER_SIZE, size; (size = WORD * view_number(module, at + 2, 2));
         at += size) {
        struct view instruction = view_slice(module, at, size);
        uint64_t opcode = view_number(instruction, 0, 2);
        if (opcode == OP_ENTRY_POINT) {
            map_put(&names, id_at(instruction, 2), view_string(instruction, 3 * WORD));
        } else if (opcode == OP_DECORATE &&
                   view_number(instruction, 2 * WORD, WORD) == LINKAGE_DECORATION) {
            const char *symbol = view_string(instruction, 3 * WORD);
            map_put(&names, id_at(instruction, 1), symbol);
            if (view_number(instruction, size - WORD, WORD) == IMPORT_LINKAGE &&
                !is_supplied(symbol))
                map_put(&imported, id_at(instruction, 1), symbol);
        } else if (opcode == OP_FUNCTION) {
            /* All names and decorations come before the functions. */
            if (!imported.count)
                break;
            function = map_get(&names, id_at(instruction, 2));
        } else if (opcode == OP_FUNCTION_CALL && map_get(&imported, id_at(instruction, 3))) {
            struct import import = {map_get(&imported, id_at(instruction, 3)), function};
            vec_push(&called, (struct import *)mem_copy(&import, sizeof import));
            map_put(&imported, id_at(instruction, 3), NULL);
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
