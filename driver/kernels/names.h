/* Names of kernels that a person can use. Results live in the arena. */
#ifndef KERNELS_NAMES_H
#define KERNELS_NAMES_H

#include "base/str.h"

/* The NVIDIA and AMD back ends emit a second form of each kernel with this suffix. */
#define OFFSET_SUFFIX "_with_offset"

/* The whole C++ name of the kernel that SYMBOL is a form of. The compiler makes further forms for a
 * rounded range and for a global offset, and all give the same. */
const char *kernel_identity(const char *symbol);
/* A short hash of an identity, by which files and journals refer to the kernel. */
const char *kernel_id(const char *identity);
/* Each of those once, in order. */
struct strs kernel_identities(const struct strs *symbols);

/* A name for each of IDENTITIES, which are distinct, as short as tells it from the others. A lambda
 * is its function and its place (places.h), where that is known. */
struct strs kernel_names(const struct strs *identities);
/* The first LIMIT of those names, each with its place, and how many more there are. */
const char *kernel_list(const struct strs *identities, size_t limit);
/* The same for the one kernel of SYMBOL. Any other symbol is only demangled. */
const char *kernel_title(const char *symbol);
/* What all instances of its template have in common. */
const char *kernel_template(const char *identity);
/* IDENTITY without the numbers of its lambdas, which change as other lambdas come and go. */
const char *kernel_unnumbered(const char *identity);

#endif
