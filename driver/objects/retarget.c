/* A longer triple moves all that follows it. Two things hold absolute places, counted in words of
 * 32 bits: a record of the module gives that of its symbol table, and the table those of its
 * functions. After the module comes a table for linkers, whose strings include the triple. All else
 * is copied. */
#include "objects/retarget.h"

#include "objects/bitcode.h"
#include "objects/bitstream.h"

enum { FUNCTION_BLOCK = 12, IDENTIFICATION_BLOCK = 13, SYMBOLS_BLOCK = 14 };
enum { NAMES_BLOCK = 23, LINKER_TABLE_BLOCK = 25 };
enum { TRIPLE_RECORD = 2, SYMBOLS_PLACE_RECORD = 13, HASH_RECORD = 17, FUNCTION_PLACE_RECORD = 3 };
enum { WORD_BITS = 32, OUTER_WIDTH = 2, PLAIN_WIDTH = 6 };

struct copy {
    struct bits from;
    struct bit_writer to;
};

/* Copies from bit START to bit END of the source. */
static void copy_bits(struct copy *copy, uint64_t start, uint64_t end)
{
    struct bits bits = {.bytes = copy->from.bytes, .at = start};
    while (bits.at < end && !bits.failed) {
        uint64_t width = end - bits.at < WORD_BITS ? end - bits.at : WORD_BITS;
        write_fixed(&copy->to, read_fixed(&bits, width), width);
    }
}

static void write_block(struct bit_writer *to, uint64_t outer_width, struct block block)
{
    write_fixed(to, ENTER_BLOCK, outer_width);
    write_variable(to, block.kind, 8);
    write_variable(to, block.width, 4);
    write_align(to);
    write_fixed(to, block.content.size / 4, WORD_BITS);
    buf_add(&to->bytes, block.content.data, block.content.size);
    to->at += 8 * block.content.size;
}

/* Ends the block that COPY has written, and makes that the content of BLOCK. */
static bool end_block(struct copy *copy, struct block *block)
{
    write_fixed(&copy->to, END_BLOCK, block->width);
    write_align(&copy->to);
    block->content = (struct view){buf_string(&copy->to.bytes), copy->to.bytes.size};
    return !copy->from.failed;
}

static bool write_field(struct bit_writer *to, struct operand operand, uint64_t value)
{
    if (operand.encoding == VARIABLE && operand.value > 1)
        write_variable(to, value, operand.value);
    else if (operand.encoding == FIXED && !(value >> operand.value))
        write_fixed(to, value, operand.value);
    else
        return operand.encoding == LITERAL && operand.value == value;
    return true;
}

/* The table defines one abbreviation, and has one such record for each function. */
static bool move_functions(struct block *table, uint64_t shift)
{
    struct copy copy = {.from.bytes = table->content};
    if (read_fixed(&copy.from, table->width) != DEFINE_ABBREVIATION)
        return false;
    const struct abbreviation *form = read_abbreviation(&copy.from);
    const struct operand *operands = form->operands;
    if (form->count != 3 || operands[0].encoding != LITERAL ||
        operands[0].value != FUNCTION_PLACE_RECORD)
        return false;
    copy_bits(&copy, 0, copy.from.at);
    for (uint64_t id; (id = read_fixed(&copy.from, table->width)) != END_BLOCK;) {
        struct record record = read_record(&copy.from, form);
        if (id <= PLAIN_RECORD || copy.from.failed)
            return false;
        write_fixed(&copy.to, id, table->width);
        if (!write_field(&copy.to, operands[1], record.fields[1]) ||
            !write_field(&copy.to, operands[2], record.fields[2] + shift))
            return false;
    }
    return end_block(&copy, table);
}

static void write_triple(struct bit_writer *to, uint64_t width, const char *triple)
{
    write_fixed(to, PLAIN_RECORD, width);
    write_variable(to, TRIPLE_RECORD, PLAIN_WIDTH);
    write_variable(to, strlen(triple), PLAIN_WIDTH);
    for (const char *at = triple; *at; at++)
        write_variable(to, (unsigned char)*at, PLAIN_WIDTH);
}

struct module_copy {
    struct copy copy;
    uint64_t width;
    size_t triples;
    uint64_t place_at, place; /* where we wrote the place of the symbol table, and its old value */
    uint64_t shift;           /* in words, of the functions and the table; it may wrap around */
    bool shift_known;
};

static bool copy_inner_block(struct module_copy *module, uint64_t start)
{
    struct copy *copy = &module->copy;
    struct block block = read_block(&copy->from);
    if (copy->from.failed)
        return false;
    if (block.kind == FUNCTION_BLOCK || block.kind == SYMBOLS_BLOCK) {
        uint64_t shift = copy->to.at / WORD_BITS - start / WORD_BITS;
        if (start % WORD_BITS || copy->to.at % WORD_BITS ||
            (module->shift_known && shift != module->shift))
            return false;
        module->shift = shift;
        module->shift_known = true;
    }
    if (block.kind == SYMBOLS_BLOCK && !move_functions(&block, module->shift))
        return false;
    write_block(&copy->to, module->width, block);
    return true;
}

static bool copy_record(struct module_copy *module, uint64_t start, const struct abbreviation *form,
                        const char *triple)
{
    struct copy *copy = &module->copy;
    struct record record = read_record(&copy->from, form);
    if (copy->from.failed || record.blob.size || record.fields[0] == HASH_RECORD)
        return false;
    if (record.fields[0] == TRIPLE_RECORD) {
        write_triple(&copy->to, module->width, triple);
        return ++module->triples == 1 && form->operands[0].encoding == VARIABLE;
    }
    copy_bits(copy, start, copy->from.at);
    if (record.fields[0] != SYMBOLS_PLACE_RECORD)
        return true;
    module->place_at = copy->to.at - WORD_BITS;
    module->place = record.fields[1];
    return form->count == 2 && form->operands[1].encoding == FIXED &&
           form->operands[1].value == WORD_BITS;
}

static bool retarget_module(struct block *block, const char *triple)
{
    struct module_copy module = {.copy.from.bytes = block->content, .width = block->width};
    struct copy *copy = &module.copy;
    struct abbreviations forms = first_abbreviations();
    for (uint64_t start = 0, id; (id = read_fixed(&copy->from, block->width)) != END_BLOCK;
         start = copy->from.at) {
        if (id == DEFINE_ABBREVIATION) {
            vec_push(&forms, read_abbreviation(&copy->from));
            copy_bits(copy, start, copy->from.at);
        } else if (id == ENTER_BLOCK
                       ? !copy_inner_block(&module, start)
                       : id - PLAIN_RECORD >= forms.count ||
                             !copy_record(&module, start, forms.items[id - PLAIN_RECORD], triple)) {
            return false;
        }
    }
    if (!module.triples || !module.place_at || !module.shift_known)
        return false;
    struct bit_writer patch = {copy->to.bytes, module.place_at};
    write_fixed(&patch, module.place + module.shift, WORD_BITS);
    return end_block(copy, block);
}

/* The content of a block that is one abbreviation and one blob. */
static struct view read_blob(struct block block, struct copy *copy)
{
    *copy = (struct copy){.from.bytes = block.content};
    copy->from.failed = read_fixed(&copy->from, block.width) != DEFINE_ABBREVIATION;
    const struct abbreviation *form = read_abbreviation(&copy->from);
    copy->from.failed |= read_fixed(&copy->from, block.width) != PLAIN_RECORD + 1 ||
                         form->count != 2 || form->operands[0].encoding != LITERAL;
    copy_bits(copy, 0, copy->from.at);
    struct view blob = read_record(&copy->from, form).blob;
    copy->from.failed |= read_fixed(&copy->from, block.width) != END_BLOCK;
    return blob;
}

static bool write_blob(struct copy *copy, struct buf blob, struct block *block)
{
    write_variable(&copy->to, blob.size, PLAIN_WIDTH);
    write_align(&copy->to);
    buf_add(&copy->to.bytes, blob.data, blob.size);
    copy->to.at += 8 * blob.size;
    write_align(&copy->to);
    return end_block(copy, block);
}

/* The table for linkers is made of words; see llvm/Object/IRSymtab.h. A string is two of them, its
 * offset and its size, and so is a list. */
struct linker_table {
    struct buf bytes;
    uint64_t triple_end, growth;
};

enum { TRIPLE_AT = 11, SOURCE_AT = 13, LINKER_OPTIONS_AT = 15, HEADER_WORDS = 19 };

/* The lists lie one after the other. An entry must have one of the sizes here, in words. */
static const struct list_layout {
    uint64_t list_at, least_words, most_words, strings;
    bool strings_last;
} lists[] = {
    {5, 3, 3, 1, false},  /* comdats */
    {7, 6, 6, 2, false},  /* symbols */
    {9, 6, 7, 2, true},   /* their rarer properties, to which icpx adds a word */
    {17, 2, 2, 1, false}, /* libraries */
};

static uint64_t word_at(const struct linker_table *table, uint64_t index)
{
    return view_number((struct view){table->bytes.data, table->bytes.size}, 4 * index, 4);
}

static void grow_word(struct linker_table *table, uint64_t index)
{
    write_fixed(&(struct bit_writer){table->bytes, WORD_BITS * index},
                word_at(table, index) + table->growth, WORD_BITS);
}

static void move_string(struct linker_table *table, uint64_t index)
{
    if (word_at(table, index) >= table->triple_end)
        grow_word(table, index);
}

static bool move_strings(struct linker_table *table)
{
    move_string(table, SOURCE_AT);
    move_string(table, LINKER_OPTIONS_AT);
    uint64_t end = table->bytes.size / 4;
    for (const struct list_layout *list = lists + COUNT(lists); list-- > lists;) {
        uint64_t first = word_at(table, list->list_at) / 4,
                 count = word_at(table, list->list_at + 1),
                 words = count && first < end ? (end - first) / count : list->least_words;
        if (first + count * words != end || words < list->least_words || words > list->most_words)
            return false;
        for (uint64_t entry = first; entry < end; entry += words)
            for (uint64_t i = 0; i < list->strings; i++)
                move_string(table,
                            list->strings_last ? entry + words - 2 * (i + 1) : entry + 2 * i);
        end = first;
    }
    return true;
}

static bool retarget_linker_table(struct block *table_block, struct block *names_block,
                                  const char *triple)
{
    struct copy table_copy, names_copy;
    struct view words = read_blob(*table_block, &table_copy),
                names = read_blob(*names_block, &names_copy);
    struct linker_table table = {0};
    buf_add(&table.bytes, words.data, words.size);
    uint64_t start = word_at(&table, TRIPLE_AT), size = word_at(&table, TRIPLE_AT + 1);
    struct view old = view_slice(names, start, size);
    /* Equal strings are stored once, and the source's name follows a triple that is its own. */
    if (words.size / 4 < HEADER_WORDS || !old.size || word_at(&table, SOURCE_AT) != start + size ||
        (memmem(names.data, names.size, triple, strlen(triple)) && !view_starts(old, triple)) ||
        memmem(names.data, start, old.data, old.size))
        return false;
    table.triple_end = start + size;
    table.growth = strlen(triple) - size;
    grow_word(&table, TRIPLE_AT + 1);
    struct buf new_names = {0};
    struct view rest = view_from(names, table.triple_end);
    buf_add(&new_names, names.data, start);
    buf_text(&new_names, triple);
    buf_add(&new_names, rest.data, rest.size);
    return move_strings(&table) && write_blob(&table_copy, table.bytes, table_block) &&
           write_blob(&names_copy, new_names, names_block);
}

bool bitcode_retarget(struct view module, const char *triple, struct buf *result)
{
    enum { IDENTIFICATION, MODULE, LINKER_TABLE, MOST_BLOCKS = 4 };
    struct copy copy = {.from = {.bytes = module, .at = WORD_BITS, .failed = !bitcode_is(module)}};
    struct block blocks[MOST_BLOCKS] = {0};
    size_t count = 0;
    while (count < MOST_BLOCKS && copy.from.at < 8 * module.size &&
           read_fixed(&copy.from, OUTER_WIDTH) == ENTER_BLOCK)
        blocks[count++] = read_block(&copy.from);
    /* LLVM leaves the table for linkers out where it has no code generator for the triple. */
    if (copy.from.failed || copy.from.at != 8 * module.size || count < MOST_BLOCKS - 1 ||
        blocks[IDENTIFICATION].kind != IDENTIFICATION_BLOCK ||
        blocks[MODULE].kind != MODULE_BLOCK || blocks[count - 1].kind != NAMES_BLOCK ||
        !retarget_module(&blocks[MODULE], triple))
        return false;
    if (count == MOST_BLOCKS &&
        (blocks[LINKER_TABLE].kind != LINKER_TABLE_BLOCK ||
         !retarget_linker_table(&blocks[LINKER_TABLE], &blocks[count - 1], triple)))
        return false;
    copy_bits(&copy, 0, WORD_BITS);
    for (size_t i = 0; i < count; i++)
        write_block(&copy.to, OUTER_WIDTH, blocks[i]);
    *result = copy.to.bytes;
    return true;
}
