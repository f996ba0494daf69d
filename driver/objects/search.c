#include "objects/search.h"

#include "objects/binary.h"
#include "objects/bitcode.h"
#include "objects/bitstream.h"

#include <string.h>

static const char six_bit_characters[] =
    "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789._";

/* The bits of CHARACTER in a string that takes WIDTH bits for each. */
static uint64_t packed(char character, uint64_t width)
{
    uint64_t code = (unsigned char)character;
    if (width == 6)
        return (uint64_t)(strchr(six_bit_characters, character) - six_bit_characters);
    /* A plain record takes two pieces of six bits, of which the first says that more follows. */
    return width == 12 ? (code & 31) | 32 | (code >> 5) << 6 : code;
}

/* PATTERN starts with SHIFT bits that do not count. Its first and its last byte are shared with
 * what stands around it. */
static bool holds_bits(struct view bytes, const struct bit_writer *pattern, uint64_t shift)
{
    const char *bits = pattern->bytes.data, *end = bytes.data + bytes.size - 1;
    size_t inner = pattern->bytes.size - 2;
    unsigned first_mask = 0xFFU >> shift << shift, last_mask = 0xFFU >> -pattern->at % 8;
    for (const char *at = bytes.data + 1;
         at < end && (at = memmem(at, (size_t)(end - at), bits + 1, inner)); at++)
        if (!((unsigned)(at[-1] ^ bits[0]) & first_mask) &&
            !((unsigned)(at[inner] ^ bits[inner + 1]) & last_mask))
            return true;
    return false;
}

static bool bitcode_holds(struct view bytes, const char *text)
{
    enum { SHORTEST = 5 };
    static const uint64_t widths[] = {8, 7, 6, 12};
    if (strlen(text) < SHORTEST)
        return true;
    bool fits_six_bits = !text[strspn(text, six_bit_characters)];
    for (size_t i = 0; i < COUNT(widths); i++) {
        for (uint64_t shift = 0; shift < 8 && (widths[i] != 6 || fits_six_bits); shift++) {
            struct bit_writer pattern = {0};
            write_fixed(&pattern, 0, shift);
            for (const char *at = text; *at; at++)
                write_fixed(&pattern, packed(*at, widths[i]), widths[i]);
            if (holds_bits(bytes, &pattern, shift))
                return true;
        }
    }
    return false;
}

struct view bitcode_in(struct view bytes)
{
    struct binary object;
    struct view module = bitcode_is(bytes) ? bytes : (struct view){"", 0};
    if (!binary_open(&object, bytes))
        return module;
    for (struct section section = {0}; binary_next_section(&object, &section);)
        module = str_equal(section.name, ".llvm.lto") ? section.bytes : module;
    binary_close(&object);
    return module;
}

bool code_holds(struct view bytes, const char *text)
{
    const void *mark = mem_mark();
    struct buf expanded = {0};
    struct view module = bitcode_in(bytes);
    bool holds = memmem(bytes.data, bytes.size, text, strlen(text)) ||
                 (module.size && bitcode_holds(module, text)) ||
                 (binary_is(bytes) && !binary_expand(bytes, &expanded)) ||
                 memmem(buf_string(&expanded), expanded.size, text, strlen(text));
    mem_rewind(mark);
    return holds;
}
