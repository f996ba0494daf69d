#include "objects/bitstream.h"

enum { MAX_WIDTH = 32 };

uint64_t read_fixed(struct bits *bits, uint64_t width)
{
    bits->failed |= !width || width > MAX_WIDTH || bits->at + width > 8 * bits->bytes.size;
    if (bits->failed)
        return 0;
    uint64_t skip = bits->at % 8;
    uint64_t number = view_number(bits->bytes, bits->at / 8, (skip + width + 7) / 8);
    bits->at += width;
    return number >> skip & ((UINT64_C(1) << width) - 1);
}

uint64_t read_variable(struct bits *bits, uint64_t width)
{
    uint64_t number = 0;
    for (uint64_t shift = 0; shift < 64; shift += width - 1) {
        uint64_t piece = read_fixed(bits, width);
        if (bits->failed)
            break;
        uint64_t more = UINT64_C(1) << (width - 1);
        number |= (piece & ~more) << shift;
        if (!(piece & more))
            return number;
    }
    bits->failed = true;
    return 0;
}

static void align(struct bits *bits)
{
    bits->at = (bits->at + 31) / 32 * 32;
}

static struct view read_bytes(struct bits *bits, uint64_t size)
{
    align(bits);
    struct view bytes = view_slice(bits->bytes, bits->at / 8, size);
    bits->failed |= bytes.size != size;
    bits->at += 8 * bytes.size;
    align(bits);
    return bytes;
}

struct abbreviation *read_abbreviation(struct bits *bits)
{
    struct abbreviation *abbreviation = NEW(struct abbreviation);
    uint64_t count = read_variable(bits, 5);
    bits->failed |= count > MAX_OPERANDS;
    while (!bits->failed && abbreviation->count < count) {
        struct operand *operand = &abbreviation->operands[abbreviation->count++];
        if (read_fixed(bits, 1)) {
            *operand = (struct operand){LITERAL, read_variable(bits, 8)};
            continue;
        }
        operand->encoding = (enum encoding)read_fixed(bits, 3);
        if (operand->encoding != FIXED && operand->encoding != VARIABLE)
            continue;
        operand->value = read_variable(bits, 5);
        if (!operand->value)
            operand->encoding = LITERAL;
    }
    return abbreviation;
}

static void read_field(struct bits *bits, struct operand operand, struct record *record)
{
    uint64_t value = operand.value;
    if (operand.encoding == VARIABLE)
        value = read_variable(bits, operand.value);
    else if (operand.encoding != LITERAL)
        value = read_fixed(bits, operand.encoding == CHAR6 ? 6 : operand.value);
    if (record->count < KEPT_FIELDS)
        record->fields[record->count++] = value;
}

static void read_array(struct bits *bits, struct operand element, struct record *record)
{
    uint64_t count = read_variable(bits, 6);
    while (count-- && !bits->failed && element.encoding != LITERAL)
        read_field(bits, element, record);
}

struct record read_record(struct bits *bits, const struct abbreviation *abbreviation)
{
    struct record record = {.blob = {"", 0}};
    for (size_t i = 0; i < abbreviation->count; i++) {
        struct operand operand = abbreviation->operands[i];
        if (operand.encoding == BLOB)
            record.blob = read_bytes(bits, read_variable(bits, 6));
        else if (operand.encoding == ARRAY && i + 1 < abbreviation->count)
            read_array(bits, abbreviation->operands[++i], &record);
        else
            read_field(bits, operand, &record);
    }
    return record;
}

struct block read_block(struct bits *bits)
{
    struct block block;
    block.kind = read_variable(bits, 8);
    block.width = read_variable(bits, 4);
    align(bits);
    block.content = read_bytes(bits, 4 * read_fixed(bits, 32));
    return block;
}

struct abbreviations first_abbreviations(void)
{
    static const struct abbreviation plain = {{{VARIABLE, 6}, {ARRAY, 0}, {VARIABLE, 6}}, 3};
    struct abbreviations abbreviations = {0};
    vec_push(&abbreviations, &plain);
    return abbreviations;
}

void write_fixed(struct bit_writer *writer, uint64_t number, uint64_t width)
{
    for (uint64_t bit = 0; bit < width; bit++, writer->at++) {
        if (writer->at / 8 == writer->bytes.size)
            buf_char(&writer->bytes, 0);
        unsigned char *byte = (unsigned char *)writer->bytes.data + writer->at / 8;
        unsigned mask = 1U << writer->at % 8;
        *byte = (unsigned char)(number >> bit & 1 ? *byte | mask : *byte & ~mask);
    }
}

void write_variable(struct bit_writer *writer, uint64_t number, uint64_t width)
{
    uint64_t more = UINT64_C(1) << (width - 1);
    for (; number >= more; number >>= width - 1)
        write_fixed(writer, (number & (more - 1)) | more, width);
    write_fixed(writer, number, width);
}

void write_align(struct bit_writer *writer)
{
    write_fixed(writer, 0, -writer->at % 32);
}
