/* Reads a journal (journal/writer.h) line by line. */
#ifndef JOURNAL_READER_H
#define JOURNAL_READER_H

#include "base/json.h"
#include "base/str.h"
#include "journal/writer.h"

#include <stdio.h>

/* One line. It and its texts are valid during the visit only; an absent text is NULL. */
struct journal_line {
    const char *id, *within, *kind, *tool, *target, *device, *source, *output;
    const char *missed, *changed, *kernel_ids;
    const json *kernels, *kernel_sources, *declined; /* may be NULL */
    uint64_t kernel_count, start_us, wall_us, cpu_us, peak_kib, cores, saved_us;
    bool failed, is_interrupted;
    enum served served;
    uint64_t remote_bytes, waited_us;
};

typedef void line_visitor(const struct journal_line *line, void *context);

/* Returns the number of lines that were torn, foreign or of another version. A failure to read
 * shows in ferror(JOURNAL). */
uint64_t journal_read(FILE *journal, line_visitor *visit, void *context);

#endif
