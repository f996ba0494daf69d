/* Dotted version numbers and ranges of them. */
#ifndef BASE_VERSION_H
#define BASE_VERSION_H

#include <stdbool.h>

/* A range is comparisons joined by commas, all of which must hold: ">=2024.2, <2026".
 * Only the parts that a bound spells out are compared, so 2025.3.2 is within "<=2025.3". */
bool version_range_valid(const char *range);
bool version_within(const char *version, const char *range);

#endif
