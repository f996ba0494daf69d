/* Strings, byte buffers and vectors of strings. Results live in the arena (mem.h). */
#ifndef BASE_STR_H
#define BASE_STR_H

#include "base/mem.h"

#include <stdarg.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

#define UTF8_MARK "\xEF\xBB\xBF"

/* A vector of strings, which borrows its items. */
struct strs VEC(const char);

char *str_format(const char *format, ...) PRINTF(1);
char *str_vformat(const char *format, va_list args);
char *str_copy(const char *text);
/* False when either is NULL. */
bool str_equal(const char *a, const char *b);
/* The rest of TEXT if it starts with PREFIX, else NULL. */
const char *str_after(const char *text, const char *prefix);
bool str_ends(const char *text, const char *suffix);
/* TEXT up to the first of the characters in STOPS. */
char *str_until(const char *text, const char *stops);
char *str_trim(const char *text);
char *str_lower(const char *text);
char *str_upper(const char *text);
char *str_replace(const char *text, const char *from, const char *to);
/* TEXT, or its two ends around "..." when it is longer than LIMIT. */
const char *str_shorten(const char *text, size_t limit);
/* "1.5 MiB" */
char *str_bytes(uint64_t count);
/* The variable's value; NULL when it is unset or empty. */
const char *env_get(const char *name);
/* Whether the name in ENTRY, which is NAME=VALUE, matches one of the shell PATTERNS. */
bool env_name_matches(struct strs patterns, const char *entry);
/* NAME=VALUE of each such variable, sorted. */
struct strs env_matching(struct strs patterns);
/* Our environment with CHANGES, each NAME=VALUE, or NAME to unset it. */
struct strs env_with(const struct strs *changes);
/* Makes such CHANGES to our own environment. Returns those that undo them. */
struct strs env_change(const struct strs *changes);

/* Growable bytes, always followed by a NUL once anything was added; zeroed is empty. */
struct buf {
    char *data;
    size_t size, capacity;
};

void buf_add(struct buf *buf, const void *data, size_t size);
void buf_text(struct buf *buf, const char *text);
void buf_char(struct buf *buf, char c);
void buf_format(struct buf *buf, const char *format, ...) PRINTF(2);
/* Never NULL. */
char *buf_string(const struct buf *buf);

#define STRS(...) strs_of((const char *const[]){__VA_ARGS__, NULL})
#define STR_EACH(name, vec) VEC_EACH (const char, name, vec)
/* Initialises a constant vector, outside any function. */
#define LIST(...)                                                                                  \
    {                                                                                              \
        (const char *[]){__VA_ARGS__, NULL}, COUNT(((const char *[]){__VA_ARGS__})), 0             \
    }

/* The strings up to the first NULL. */
struct strs strs_of(const char *const *items);
/* NULL past the end. */
const char *strs_at(const struct strs *strs, size_t index);
void strs_append(struct strs *strs, struct strs more);
struct strs strs_from(const struct strs *strs, size_t first);
bool strs_has(const struct strs *strs, const char *text);
/* Pushes TEXT unless it is there already. */
void strs_add(struct strs *strs, const char *text);
/* Whether TEXT matches one of the shell PATTERNS. */
bool strs_match(struct strs patterns, const char *text);
char *strs_join(const struct strs *strs, const char *separator);
/* The first LIMIT items, then "and N more". */
char *strs_summary(const struct strs *strs, size_t limit);
void strs_sort(struct strs *strs);
/* The non-empty pieces of TEXT, which may be NULL. */
struct strs strs_split(const char *text, const char *separators);
/* The trimmed, non-empty pieces of a comma list. */
struct strs strs_commas(const char *text);
/* The candidate that TEXT is most likely a misspelling of, or NULL. */
const char *strs_nearest(const struct strs *candidates, const char *text);

#endif
