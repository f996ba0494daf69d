#include "objects/attachments.h"

#include "objects/bitcode.h"
#include "objects/bitstream.h"

enum { INFO_BLOCK = 0, METADATA_BLOCK = 15, ATTACHMENTS_BLOCK = 16, KINDS_BLOCK = 22 };
enum { BLOCK_KINDS = 64, MOST_DEPTH = 8, PLAIN_WIDTH = 6 };
enum { INFO_TARGET_RECORD = 1, GLOBAL_ATTACHMENT_RECORD = 36 };

struct search {
    const char *name;
    uint64_t kind; /* the number that the module gives to that name */
    bool found;
    struct abbreviations common[BLOCK_KINDS]; /* for all blocks of a kind */
    uint64_t info_target;
};

static void read_kind(struct search *search, struct bits *bits, uint64_t count)
{
    uint64_t kind = read_variable(bits, PLAIN_WIDTH);
    bool matches = count == 1 + strlen(search->name);
    for (uint64_t at = 1; at < count && !bits->failed; at++) {
        uint64_t character = read_variable(bits, PLAIN_WIDTH);
        matches = matches && character == (unsigned char)search->name[at - 1];
    }
    if (matches)
        search->kind = kind;
}

/* Attachments are pairs of a kind and a node, at the end of their record. */
static void read_plain_record(struct search *search, struct bits *bits, uint64_t block)
{
    uint64_t code = read_variable(bits, PLAIN_WIDTH), count = read_variable(bits, PLAIN_WIDTH);
    bool attaches =
        block == ATTACHMENTS_BLOCK || (block == METADATA_BLOCK && code == GLOBAL_ATTACHMENT_RECORD);
    if (block == KINDS_BLOCK && count) {
        read_kind(search, bits, count);
        return;
    }
    for (; count && !bits->failed; count--) {
        uint64_t value = read_variable(bits, PLAIN_WIDTH);
        search->found |= attaches && count % 2 == 0 && value == search->kind;
        if (block == INFO_BLOCK && code == INFO_TARGET_RECORD)
            search->info_target = value % BLOCK_KINDS;
    }
}

static void search_block(struct search *search, struct block block, size_t depth)
{
    struct bits bits = {.bytes = block.content, .failed = depth > MOST_DEPTH};
    struct abbreviations forms = first_abbreviations();
    vec_append(&forms, &search->common[block.kind % BLOCK_KINDS]);
    for (uint64_t id; !search->found && (id = read_fixed(&bits, block.width)) != END_BLOCK;) {
        if (id == ENTER_BLOCK)
            search_block(search, read_block(&bits), depth + 1);
        else if (id == DEFINE_ABBREVIATION)
            vec_push(block.kind == INFO_BLOCK ? &search->common[search->info_target] : &forms,
                     read_abbreviation(&bits));
        else if (id == PLAIN_RECORD)
            read_plain_record(search, &bits, block.kind);
        else if (id - PLAIN_RECORD < forms.count && block.kind != ATTACHMENTS_BLOCK &&
                 block.kind != KINDS_BLOCK)
            read_record(&bits, forms.items[id - PLAIN_RECORD]);
        else
            bits.failed = true;
    }
    search->found |= bits.failed;
}

bool bitcode_attaches(struct view module, const char *kind)
{
    const void *mark = mem_mark();
    struct search search = {.name = kind, .kind = UINT64_MAX};
    struct bits bits = {.bytes = module, .at = 32, .failed = !bitcode_is(module)};
    while (bits.at < 8 * module.size && read_fixed(&bits, 2) == ENTER_BLOCK)
        search_block(&search, read_block(&bits), 0);
    mem_rewind(mark);
    return search.found || bits.failed;
}
