/* Where kernels are written. The integration header tells, and an object keeps that in a section
 * which is never loaded, and which the linker passes on. sycl-cc(5) gives its format. */
#ifndef KERNELS_PLACES_H
#define KERNELS_PLACES_H

#include "base/str.h"

#define PLACES_SECTION ".sycl_cc.places"

/* The section's text for the SOURCE with this integration HEADER; "" if it has no kernel. */
const char *places_of_header(const char *header, const char *source);

/* These keep one table for the process, which lives in the arena. TEXT may be NULL. */
void places_learn(const char *text);
void places_forget(void);
/* FILE:LINE, and the name of the source that was compiled; NULL if they are not known. */
const char *place_of_kernel(const char *identity);
const char *source_of_kernel(const char *identity);
/* The text that would teach another process the same of IDENTITIES. */
const char *places_text(const struct strs *identities);

#endif
