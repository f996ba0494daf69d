/* SHA-256 in hex: the one module that calls Nettle. */
#ifndef BASE_DIGEST_H
#define BASE_DIGEST_H

#include "base/str.h"

enum { DIGEST_LENGTH = 64 };

const char *digest_bytes(const void *data, size_t size);
/* Boundaries count: {"ab","c"} and {"a","bc"} differ. */
const char *digest_strings(const struct strs *strs);
/* NULL when the file cannot be read. */
const char *digest_file(const char *path);
/* The XXH3 hash of a regular file, or 0. It is many times as fast, and detects accidents only. */
uint64_t hash_file(const char *path);

#endif
