#include "explain/scan.h"

#include "base/hash.h"
#include "explain/literals.h"
#include "explain/plain.h"

#include <endian.h>

enum {
    MARGIN = 32 << 10, /* of history and of lookahead around the bytes being searched */
    CAPACITY = 10 * MARGIN,
    LINE_REACH = 4 << 10, /* what a pattern sees of a long line, on each side of the literal */
    TRIES_IN_A_LINE = 16,
    TRIES_AFTER_FINDING = 200,
    MISS_SLOTS = 1 << 12
};

static const struct match own_error = {
    .text = "sycl-cc: error: ",
    .pattern = "sycl-cc: error: (?<headline>.*) \\[(?<code>[a-z0-9-]+)\\]\\s*$",
};

/* The matchers that share a literal. */
struct trigger {
    struct vec matchers;
    uint64_t line, offset; /* of the last try, in the whole log */
    size_t tries;          /* in that line */
};

struct scanner {
    const struct catalogue *catalogue;
    struct literals *literals;
    struct vec matchers;
    struct plain plain;
    struct block block;
    size_t searched;             /* bytes of the block */
    size_t line;                 /* of the block, at the latest hit */
    uint64_t misses[MISS_SLOTS]; /* hashes of a pattern and a line that does not fit it */
};

static void add_matcher(struct scanner *scanner, const struct rule *rule, const struct match *match)
{
    struct matcher *matcher = NEW(struct matcher);
    *matcher = (struct matcher){.rule = rule, .match = match};
    if (match->pattern)
        matcher->pattern_hash = hash_short(match->pattern, strlen(match->pattern));
    vec_push(&scanner->matchers, matcher);
    struct literal *literal = literals_add(scanner->literals, match->text);
    if (!literal->owner)
        literal->owner = NEW(struct trigger);
    vec_push(&((struct trigger *)literal->owner)->matchers, matcher);
    STR_EACH (text, &match->seen)
        literals_add(scanner->literals, text);
}

struct scanner *scanner_new(const struct catalogue *catalogue)
{
    struct scanner *scanner = NEW(struct scanner);
    scanner->catalogue = catalogue;
    scanner->literals = literals_new();
    scanner->block.text.data = mem_alloc(CAPACITY + sizeof(uint64_t));
    scanner->block.starts = mem_alloc((CAPACITY + 2) * sizeof *scanner->block.starts);
    VEC_EACH (const struct rule, rule, &catalogue->rules)
        VEC_EACH (const struct match, match, &rule->matches)
            add_matcher(scanner, rule, match);
    add_matcher(scanner, NULL, &own_error);
    return scanner;
}

void scanner_note(struct scanner *scanner, const struct vec *command)
{
    const char *text = strs_join(command, " ");
    VEC_EACH (struct matcher, matcher, &scanner->matchers) {
        STR_EACH (seen, &matcher->match->seen)
            if (strstr(text, seen))
                literals_add(scanner->literals, seen)->found = true;
        if (matcher->rule)
            STR_EACH (option, &matcher->rule->not_with)
                matcher->retired |= strs_has(command, option);
    }
}

/* The top bit of each of the eight bytes at TEXT that is a newline. */
static uint64_t newline_bits(const char *text)
{
    const uint64_t ones = UINT64_MAX / 255, low = ones * 0x7f;
    uint64_t word;
    memcpy(&word, text, sizeof word);
    word = le64toh(word) ^ ones * '\n';
    return ~(((word & low) + low) | word | low);
}

/* Unlike memchr, this is fast for the shortest lines too. */
static void index_lines(struct block *block)
{
    uint32_t *starts = block->starts, size = (uint32_t)block->text.size;
    size_t count = 1;
    memset(block->text.data + size, 0, sizeof(uint64_t));
    for (uint32_t at = 0; at < size; at += sizeof(uint64_t))
        for (uint64_t bits = newline_bits(block->text.data + at); bits; bits &= bits - 1)
            starts[count++] = at + (uint32_t)__builtin_ctzll(bits) / 8 + 1;
    starts[count] = size + 1;
    block->line_count = count;
}

/* Calls come in the order of the lines. */
static struct place locate(struct scanner *scanner, size_t at)
{
    const uint32_t *starts = scanner->block.starts;
    size_t line = scanner->line;
    while (starts[line + 1] <= at)
        line++;
    scanner->line = line;
    struct span span = {starts[line], starts[line + 1] - 1};
    span.from = at - span.from > LINE_REACH ? at - LINE_REACH : span.from;
    span.to = span.to - at > LINE_REACH ? at + LINE_REACH : span.to;
    return (struct place){&scanner->block, at, line, span};
}

/* One try covers a short line. A long one gets a bounded number, spread along it. */
static bool worth_trying(struct trigger *trigger, const struct place *place)
{
    uint64_t line = place->block->lines_before + place->line + 1;
    uint64_t offset = place->block->offset + place->at;
    if (line != trigger->line)
        trigger->tries = 0;
    else if (trigger->tries == TRIES_IN_A_LINE || offset < trigger->offset + LINE_REACH * 3 / 4)
        return false;
    trigger->line = line;
    trigger->offset = offset;
    trigger->tries++;
    return true;
}

static bool seen_holds(const struct scanner *scanner, const struct match *match)
{
    STR_EACH (text, &match->seen)
        if (literals_add(scanner->literals, text)->found)
            return true;
    return !match->seen.count;
}

/* The rule of FOUND is settled, and what its matchers see from here on only adds names. */
static void wind_down(struct scanner *scanner, struct matcher *found)
{
    bool settled = seen_holds(scanner, found->match);
    VEC_EACH (struct matcher, matcher, &scanner->matchers)
        if (!matcher->tries_left && (matcher == found || (settled && matcher->rule == found->rule)))
            matcher->tries_left = TRIES_AFTER_FINDING;
}

/* Logs repeat lines and rules repeat patterns, and a look-up costs less than a search. */
static void try_matcher(struct scanner *scanner, struct matcher *matcher, const struct place *place,
                        uint64_t line_hash)
{
    uint64_t key = line_hash + matcher->pattern_hash, *miss = &scanner->misses[key % MISS_SLOTS];
    if (*miss == key || matcher_ruled_out(matcher, place))
        return;
    if (matcher_fits_line(matcher, place))
        matcher_try_context(matcher, place);
    else
        *miss = key;
    if (matcher->tries_left)
        matcher->retired |= !--matcher->tries_left;
    else if (matcher->sightings.count)
        wind_down(scanner, matcher);
}

static bool visit(struct literal *literal, size_t at, void *context)
{
    struct scanner *scanner = context;
    struct trigger *trigger = literal->owner;
    if (!trigger)
        return false;
    struct place place = locate(scanner, at);
    if (!worth_trying(trigger, &place))
        return true;
    uint64_t line_hash =
        hash_short(scanner->block.text.data + place.span.from, place.span.to - place.span.from);
    bool wanted = false;
    VEC_EACH (struct matcher, matcher, &trigger->matchers) {
        if (!matcher->retired)
            try_matcher(scanner, matcher, &place, line_hash);
        wanted |= !matcher->retired;
    }
    return wanted;
}

static void search_until(struct scanner *scanner, size_t end)
{
    index_lines(&scanner->block);
    scanner->line = 0;
    literals_search(scanner->literals, scanner->block.text, scanner->searched, end, visit, scanner);
}

/* Searches a full block but for its lookahead, and keeps that with the history before it. */
static void advance(struct scanner *scanner)
{
    struct block *block = &scanner->block;
    size_t dropped = CAPACITY - 2 * MARGIN, lines = 0;
    search_until(scanner, CAPACITY - MARGIN);
    for (size_t step = CAPACITY; step; step /= 2)
        while (lines + step < block->line_count && block->starts[lines + step] <= dropped)
            lines += step;
    memmove(block->text.data, block->text.data + dropped, 2 * MARGIN);
    block->text.size = 2 * MARGIN;
    block->offset += dropped;
    block->lines_before += lines;
    scanner->searched = MARGIN;
}

void scanner_feed(struct scanner *scanner, const char *data, size_t size)
{
    struct buf *text = &scanner->block.text;
    while (size) {
        size_t piece = size < CAPACITY - text->size ? size : CAPACITY - text->size;
        text->size += plain_filter(&scanner->plain, data, piece, text->data + text->size);
        data += piece;
        size -= piece;
        if (text->size == CAPACITY)
            advance(scanner);
    }
}

struct vec scanner_finish(struct scanner *scanner)
{
    search_until(scanner, scanner->block.text.size);
    struct vec matched = {0};
    VEC_EACH (const struct matcher, matcher, &scanner->matchers)
        if (matcher->sightings.count && seen_holds(scanner, matcher->match))
            vec_push(&matched, matcher);
    return findings_from(&matched, scanner->catalogue);
}
