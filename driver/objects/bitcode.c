/* Names lie in one table with nothing between them, so only the module's records can tell them
 * apart. This reads those records and skips every nested block. */
#include "objects/bitcode.h"

#include "objects/bitstream.h"

enum { NAMES_BLOCK = 23, VARIABLE_RECORD = 7, FUNCTION_RECORD = 8 };
enum { INTERNAL = 3, WEAK_REFERENCE = 7, PRIVATE = 9, INLINE_COPY = 12 };
enum { MAX_NAME = 1 << 16 };
enum { CODE, NAME_OFFSET, NAME_SIZE, BODY = 5, LINKAGE };

struct module {
    struct VEC(struct record) globals;
    struct view names;
};

static void read_records(struct block block, struct module *module)
{
    struct bits bits = {.bytes = block.content};
    struct abbreviations abbreviations = first_abbreviations();
    for (uint64_t id; (id = read_fixed(&bits, block.width)) != END_BLOCK;) {
        if (id == ENTER_BLOCK) {
            read_block(&bits);
        } else if (id == DEFINE_ABBREVIATION) {
            vec_push(&abbreviations, read_abbreviation(&bits));
        } else if (id - PLAIN_RECORD < abbreviations.count) {
            struct record record = read_record(&bits, abbreviations.items[id - PLAIN_RECORD]);
            uint64_t code = record.fields[CODE];
            if (block.kind == NAMES_BLOCK)
                module->names = record.blob;
            else if (code == VARIABLE_RECORD || code == FUNCTION_RECORD)
                vec_push(&module->globals, mem_copy(&record, sizeof record));
        } else {
            return;
        }
    }
}

static enum symbol_role role_of(const struct record *global)
{
    uint64_t linkage = global->fields[LINKAGE];
    if (linkage == INTERNAL || linkage == PRIVATE || linkage == WEAK_REFERENCE ||
        linkage == INLINE_COPY)
        return SYMBOL_OTHER;
    /* The same field is a function's "only declared" and a variable's initial value. */
    bool declared = (global->fields[CODE] == FUNCTION_RECORD) == (global->fields[BODY] != 0);
    return declared ? SYMBOL_NEEDED : SYMBOL_DEFINED;
}

bool bitcode_is(struct view bytes)
{
    return view_starts(bytes, "BC\xC0\xDE");
}

void bitcode_symbols(struct view bytes, symbol_visitor *visit, void *context)
{
    struct bits bits = {.bytes = bytes, .at = 32, .failed = !bitcode_is(bytes)};
    struct module module = {.names = {"", 0}};
    while (read_fixed(&bits, 2) == ENTER_BLOCK) {
        struct block block = read_block(&bits);
        if (block.kind == MODULE_BLOCK || block.kind == NAMES_BLOCK)
            read_records(block, &module);
    }
    VEC_EACH (const struct record, global, &module.globals) {
        struct view name =
            view_slice(module.names, global->fields[NAME_OFFSET], global->fields[NAME_SIZE]);
        if (name.size && name.size < MAX_NAME)
            visit((struct symbol){view_string(name, 0), role_of(global)}, context);
    }
}
