#include "base/str.h"

#include <ctype.h>
#include <fnmatch.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

char *str_vformat(const char *format, va_list args)
{
    va_list again;
    va_copy(again, args);
    char usual[512];
    int length = vsnprintf(usual, sizeof usual, format, args);
    if (length < 0)
        BUG("cannot format '%s'", format);
    char *text = mem_alloc((size_t)length + 1);
    if ((size_t)length < sizeof usual)
        memcpy(text, usual, (size_t)length);
    else
        vsnprintf(text, (size_t)length + 1, format, again);
    va_end(again);
    return text;
}

char *str_format(const char *format, ...)
{
    va_list args;
    va_start(args, format);
    char *text = str_vformat(format, args);
    va_end(args);
    return text;
}

char *str_copy(const char *text)
{
    return mem_copy(text, strlen(text));
}

bool str_equal(const char *a, const char *b)
{
    return a && b && strcmp(a, b) == 0;
}

const char *str_after(const char *text, const char *prefix)
{
    size_t length = strlen(prefix);
    return strncmp(text, prefix, length) == 0 ? text + length : NULL;
}

bool str_ends(const char *text, const char *suffix)
{
    size_t length = strlen(text), tail = strlen(suffix);
    return length >= tail && strcmp(text + length - tail, suffix) == 0;
}

char *str_until(const char *text, const char *stops)
{
    return mem_copy(text, strcspn(text, stops));
}

char *str_trim(const char *text)
{
    while (isspace((unsigned char)*text))
        text++;
    size_t length = strlen(text);
    while (length && isspace((unsigned char)text[length - 1]))
        length--;
    return mem_copy(text, length);
}

static char *map_bytes(const char *text, int (*change)(int))
{
    char *changed = str_copy(text);
    for (char *c = changed; *c; c++)
        *c = (char)change((unsigned char)*c);
    return changed;
}

char *str_lower(const char *text)
{
    return map_bytes(text, tolower);
}

char *str_upper(const char *text)
{
    return map_bytes(text, toupper);
}

char *str_replace(const char *text, const char *from, const char *to)
{
    struct buf out = {0};
    for (const char *hit; *from && (hit = strstr(text, from)); text = hit + strlen(from)) {
        buf_add(&out, text, (size_t)(hit - text));
        buf_text(&out, to);
    }
    buf_text(&out, text);
    return out.data;
}

const char *str_shorten(const char *text, size_t limit)
{
    size_t length = strlen(text), tail = limit / 3;
    if (length <= limit)
        return text;
    return str_format("%.*s...%s", (int)(limit - tail), text, text + length - tail);
}

char *str_bytes(uint64_t count)
{
    static const char *const units[] = {"bytes", "KiB", "MiB", "GiB", "TiB"};
    size_t unit = 0;
    while (unit + 1 < COUNT(units) && count >> (10 * (unit + 1)))
        unit++;
    uint64_t scale = UINT64_C(1) << (10 * unit);
    return str_format("%.*f %s", count % scale ? 1 : 0, (double)count / (double)scale, units[unit]);
}

const char *env_get(const char *name)
{
    const char *value = getenv(name);
    return value && *value ? value : NULL;
}

struct strs env_with(const struct strs *changes)
{
    struct strs all = {0};
    for (char **entry = environ; *entry; entry++) {
        bool changed = false;
        size_t length = strcspn(*entry, "=");
        STR_EACH (change, changes)
            changed |= strcspn(change, "=") == length && strncmp(change, *entry, length) == 0;
        if (!changed)
            vec_push(&all, *entry);
    }
    STR_EACH (change, changes)
        if (strchr(change, '='))
            vec_push(&all, change);
    return all;
}

struct strs env_change(const struct strs *changes)
{
    struct strs undo = {0};
    STR_EACH (change, changes) {
        const char *name = str_until(change, "="), *old = getenv(name),
                   *equals = strchr(change, '=');
        vec_push(&undo, old ? str_format("%s=%s", name, old) : name);
        if (equals)
            setenv(name, equals + 1, 1);
        else
            unsetenv(name);
    }
    return undo;
}

bool env_name_matches(struct strs patterns, const char *entry)
{
    const void *mark = mem_mark();
    bool matches = strs_match(patterns, str_until(entry, "="));
    mem_rewind(mark);
    return matches;
}

struct strs env_matching(struct strs patterns)
{
    struct strs found = {0};
    for (char **entry = environ; *entry; entry++)
        if (env_name_matches(patterns, *entry))
            vec_push(&found, *entry);
    strs_sort(&found);
    return found;
}

void buf_add(struct buf *buf, const void *data, size_t size)
{
    if (!buf->data || buf->size + size >= buf->capacity) {
        buf->capacity = buf->size + size + buf->size + 32;
        char *grown = mem_alloc(buf->capacity);
        if (buf->data)
            memcpy(grown, buf->data, buf->size);
        buf->data = grown;
    }
    if (size)
        memcpy(buf->data + buf->size, data, size);
    buf->size += size;
    buf->data[buf->size] = '\0';
}

void buf_text(struct buf *buf, const char *text)
{
    buf_add(buf, text, strlen(text));
}

void buf_char(struct buf *buf, char c)
{
    buf_add(buf, &c, 1);
}

void buf_format(struct buf *buf, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    buf_text(buf, str_vformat(format, args));
    va_end(args);
}

char *buf_string(const struct buf *buf)
{
    return buf->data ? buf->data : str_copy("");
}

struct strs strs_of(const char *const *items)
{
    struct strs strs = {0};
    for (; *items; items++)
        vec_push(&strs, *items);
    return strs;
}

const char *strs_at(const struct strs *strs, size_t index)
{
    return index < strs->count ? strs->items[index] : NULL;
}

void strs_append(struct strs *strs, struct strs more)
{
    STR_EACH (text, &more)
        vec_push(strs, text);
}

struct strs strs_from(const struct strs *strs, size_t first)
{
    struct strs rest = {0};
    for (size_t i = first; i < strs->count; i++)
        vec_push(&rest, strs->items[i]);
    return rest;
}

bool strs_has(const struct strs *strs, const char *text)
{
    STR_EACH (item, strs)
        if (str_equal(item, text))
            return true;
    return false;
}

void strs_add(struct strs *strs, const char *text)
{
    if (!strs_has(strs, text))
        vec_push(strs, text);
}

bool strs_match(struct strs patterns, const char *text)
{
    STR_EACH (pattern, &patterns)
        if (fnmatch(pattern, text, 0) == 0)
            return true;
    return false;
}

char *strs_join(const struct strs *strs, const char *separator)
{
    struct buf out = {0};
    STR_EACH (text, strs) {
        buf_text(&out, text_at ? separator : "");
        buf_text(&out, text);
    }
    return buf_string(&out);
}

char *strs_summary(const struct strs *strs, size_t limit)
{
    if (strs->count <= limit)
        return strs_join(strs, ", ");
    struct strs head = {.items = strs->items, .count = limit};
    return str_format("%s and %zu more", strs_join(&head, ", "), strs->count - limit);
}

static int compare_strings(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

void strs_sort(struct strs *strs)
{
    vec_sort(strs, compare_strings);
}

struct strs strs_split(const char *text, const char *separators)
{
    struct strs pieces = {0};
    while (text && *(text += strspn(text, separators))) {
        const char *piece = str_until(text, separators);
        vec_push(&pieces, piece);
        text += strlen(piece);
    }
    return pieces;
}

struct strs strs_commas(const char *text)
{
    struct strs pieces = strs_split(text, ","), items = {0};
    STR_EACH (piece, &pieces) {
        const char *item = str_trim(piece);
        if (*item)
            vec_push(&items, item);
    }
    return items;
}

enum { LONGEST_NAME = 64 };

static size_t edit_distance(const char *a, const char *b)
{
    size_t length = strlen(b), row[LONGEST_NAME + 1];
    if (length > LONGEST_NAME)
        return SIZE_MAX;
    for (size_t j = 0; j <= length; j++)
        row[j] = j;
    for (; *a; a++) {
        size_t diagonal = row[0]++;
        for (size_t j = 1; j <= length; j++) {
            size_t best =
                diagonal + (tolower((unsigned char)*a) != tolower((unsigned char)b[j - 1]));
            diagonal = row[j];
            best = row[j] + 1 < best ? row[j] + 1 : best;
            row[j] = row[j - 1] + 1 < best ? row[j - 1] + 1 : best;
        }
    }
    return row[length];
}

const char *strs_nearest(const struct strs *candidates, const char *text)
{
    const char *nearest = NULL;
    size_t limit = strlen(text) / 3 + 2;
    STR_EACH (candidate, candidates) {
        size_t distance = edit_distance(candidate, text);
        if (distance < limit) {
            limit = distance;
            nearest = candidate;
        }
    }
    return nearest;
}
