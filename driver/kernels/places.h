/* Where kernels are written. Only the integration header tells. Objects and programs must stay the
 * compiler's own, so the store remembers it, under a hash of their device code. */
#ifndef KERNELS_PLACES_H
#define KERNELS_PLACES_H

#include "config/settings.h"

/* The places, as text, of the SOURCE with this integration HEADER; "" if it has no kernel. */
const char *places_of_header(const char *header, const char *source);

/* These keep one table for the process, which lives in the arena. TEXT may be NULL. */
void places_learn(const char *text);
void places_forget(void);
/* Remembers TEXT for the file PATH. NULL stands for all that has been learnt. */
void places_remember(const char *path, const char *text, const struct settings *settings);
/* Learns what is remembered for the code with these HASHES, which lies in PATH. That may be NULL.
 */
void places_recall(const struct strs *hashes, const char *path, const struct settings *settings);
/* FILE:LINE, and the name of the source that was compiled; NULL if they are not known. */
const char *place_of_kernel(const char *identity);
const char *source_of_kernel(const char *identity);
/* The text that would teach another process the same of IDENTITIES. */
const char *places_text(const struct strs *identities);

#endif
