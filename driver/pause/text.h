/* What a pause needs to know of a source's text. */
#ifndef PAUSE_TEXT_H
#define PAUSE_TEXT_H

#include "base/fs.h"

/* The size up to the end of the last #include before any code; 0 if there is none. It need only be
 * a good guess, since a pause is exact wherever it falls. */
size_t text_preamble_size(struct view text);

/* Whether line ends after TEXT would add no token, and join no lines. */
bool text_takes_padding(struct view text);

/* The integration header holds each kernel's line and column, but under #ifndef NDEBUG. This puts
 * an #error in the place of those lines. A pass that does not meet the error has skipped them, and
 * so would have read the same tokens with any numbers there. */
const char *text_masked(const char *header);
#define MASK_WORDS "masked by sycl-cc"
/* Whether the pass with these arguments will probably skip them. */
bool text_is_maskable(const struct strs *argv);

/* A source is padded with at least so many line ends. */
enum { LEAST_PADDING = 1000000 };

/* Whether MESSAGES hold a number so large that the padding may have changed it. */
bool text_may_show_padding(const char *messages);
/* The same for a name in BYTES, unless the number is also in KNOWN. */
bool name_may_show_padding(struct view bytes, const char *known);

#endif
