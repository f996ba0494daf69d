/* SHA-256 in hex: the one module that calls Nettle. */
#ifndef BASE_DIGEST_H
#define BASE_DIGEST_H

#include "base/fs.h"

enum { DIGEST_LENGTH = 64 };

bool is_digest(const char *text);
const char *digest_bytes(const void *data, size_t size);
/* Boundaries count: {"ab","c"} and {"a","bc"} differ. */
const char *digest_strings(const struct strs *strs);
/* NULL when the file cannot be read. */
const char *digest_file(const char *path);
/* The HMAC of TEXT, as bytes; and such bytes in hex. */
struct view digest_keyed(struct view key, const char *text);
const char *digest_spelt(struct view bytes);
/* The XXH3 hash of a regular file, or 0. It is many times as fast, and detects accidents only. */
uint64_t hash_file(const char *path);
/* The same for BYTES, in hex. */
const char *hash_text(struct view bytes);

#endif
