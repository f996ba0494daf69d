/* What a pause needs to know of a source's text. */
#ifndef PAUSE_TEXT_H
#define PAUSE_TEXT_H

#include "base/fs.h"

/* The size up to the end of the last #include before any code; 0 if there is none. It need only be
 * a good guess, since a pause is exact wherever it falls. */
size_t text_preamble_size(struct view text);

/* Whether line ends after TEXT would add no token, and join no lines. */
bool text_takes_padding(struct view text);

/* Whether TEXT may have an #embed, by which a pass could read its padded source as data. */
bool text_may_embed(struct view text);

/* A source is padded with at least so many line ends. */
enum { LEAST_PADDING = 100000 };

/* Whether MESSAGES may point to the end of a padded source. */
bool text_end_is_named(const char *messages);

#endif
