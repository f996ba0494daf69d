/* Looks a SYCL name up in the compiler's installed headers. */
#ifndef EXPLAIN_HEADERS_H
#define EXPLAIN_HEADERS_H

#include "base/map.h"

/* NAME is an identifier or the path of a header, and FOLDER the one that holds sycl/. Adds to
 * FACTS, as far as they hold: `api-now`, its name or path there; `api-header`; `api-template`; and
 * `api-deprecated`, the words of its deprecation. With the fact `scope`, which is where the code
 * has looked for it, `api-now` is set only if it lies elsewhere. */
void headers_look_up(const char *folder, const char *name, struct map *facts);

#endif
