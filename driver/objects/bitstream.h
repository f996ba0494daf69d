/* The container of LLVM bitcode: blocks, abbreviations and records. See LLVM's BitCodeFormat.
 * A read past the end sets `failed`, and gives zeros from then on. */
#ifndef OBJECTS_BITSTREAM_H
#define OBJECTS_BITSTREAM_H

#include "base/fs.h"

enum { END_BLOCK, ENTER_BLOCK, DEFINE_ABBREVIATION, PLAIN_RECORD };
enum encoding { LITERAL, FIXED, VARIABLE, ARRAY, CHAR6, BLOB };
enum { MODULE_BLOCK = 8 };
enum { MAX_OPERANDS = 32, KEPT_FIELDS = 7 };

struct bits {
    struct view bytes;
    uint64_t at;
    bool failed;
};

struct operand {
    enum encoding encoding;
    uint64_t value; /* the literal, or the width */
};

struct abbreviation {
    struct operand operands[MAX_OPERANDS];
    size_t count;
};

struct record {
    uint64_t fields[KEPT_FIELDS]; /* its code, and the first of its values */
    size_t count;
    struct view blob;
};

struct block {
    uint64_t kind, width;
    struct view content;
};

struct abbreviations VEC(const struct abbreviation);

uint64_t read_fixed(struct bits *bits, uint64_t width);
uint64_t read_variable(struct bits *bits, uint64_t width);
/* These three read what follows the id of an entry. */
struct block read_block(struct bits *bits);
struct abbreviation *read_abbreviation(struct bits *bits);
struct record read_record(struct bits *bits, const struct abbreviation *abbreviation);
/* Those that a block starts with, by their id less PLAIN_RECORD. */
struct abbreviations first_abbreviations(void);

/* Zeroed is empty. */
struct bit_writer {
    struct buf bytes;
    uint64_t at;
};

void write_fixed(struct bit_writer *writer, uint64_t number, uint64_t width);
void write_variable(struct bit_writer *writer, uint64_t number, uint64_t width);
/* Pads to a whole word of 32 bits. */
void write_align(struct bit_writer *writer);

#endif
