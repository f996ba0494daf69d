/* Terminal output as plain text: no escape sequences, and no control characters but tab and
 * newline. A carriage return ends a line, as it does for the eye in a progress display. */
#ifndef EXPLAIN_PLAIN_H
#define EXPLAIN_PLAIN_H

#include "base/str.h"

/* Carries a sequence over from one piece of a stream to the next; zeroed is the start. */
struct plain {
    unsigned char state;
};

/* Writes at most SIZE bytes to OUT, and returns how many. */
size_t plain_filter(struct plain *plain, const char *data, size_t size, char *out);
char *plain_text(const char *text);

#endif
