#include "base/regex.h"

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>

enum { MATCH_LIMIT = 1000000, HEAP_LIMIT_KIB = 8192, BYTES_BEFORE_JIT = 4096 };

struct regex {
    pcre2_code *code;
    pcre2_match_data *match;
    pcre2_match_context *limits;
    size_t searched; /* bytes, until it is worth compiling to machine code */
};

/* Also for one that is used once, whose memory need not wait for the arena. */
static void release(void *object)
{
    struct regex *regex = object;
    pcre2_match_context_free(regex->limits);
    pcre2_match_data_free(regex->match);
    pcre2_code_free(regex->code);
    *regex = (struct regex){0};
}

struct regex *regex_compile(const char *pattern, const char **error)
{
    int cause;
    PCRE2_SIZE offset;
    pcre2_code *code = pcre2_compile((PCRE2_SPTR)pattern, PCRE2_ZERO_TERMINATED,
                                     PCRE2_MULTILINE | PCRE2_DUPNAMES, &cause, &offset, NULL);
    if (!code) {
        PCRE2_UCHAR message[200];
        pcre2_get_error_message(cause, message, sizeof message);
        *error = str_format("%s at offset %zu", (const char *)message, offset);
        return NULL;
    }
    struct regex *regex = NEW(struct regex);
    regex->code = code;
    regex->match = pcre2_match_data_create_from_pattern(code, NULL);
    regex->limits = pcre2_match_context_create(NULL);
    pcre2_set_match_limit(regex->limits, MATCH_LIMIT);
    pcre2_set_heap_limit(regex->limits, HEAP_LIMIT_KIB);
    mem_adopt(regex, release);
    return regex;
}

static bool search_from(struct regex *regex, const char *text, size_t size, size_t start)
{
    if (regex->searched < BYTES_BEFORE_JIT && (regex->searched += size) >= BYTES_BEFORE_JIT)
        pcre2_jit_compile(regex->code, PCRE2_JIT_COMPLETE);
    return pcre2_match(regex->code, (PCRE2_SPTR)text, size, start, 0, regex->match, regex->limits) >
           0;
}

bool regex_search(struct regex *regex, const char *text, size_t size)
{
    return search_from(regex, text, size, 0);
}

size_t regex_find(struct regex *regex, const char *text, size_t size, size_t from)
{
    return search_from(regex, text, size, from) ? *pcre2_get_ovector_pointer(regex->match) : size;
}

static const char *group(const struct regex *regex, const char *text, size_t number)
{
    const PCRE2_SIZE *span = pcre2_get_ovector_pointer(regex->match) + 2 * number;
    if (number >= pcre2_get_ovector_count(regex->match) || span[0] == PCRE2_UNSET)
        return NULL;
    return mem_copy(text + span[0], span[1] - span[0]);
}

void regex_captures(const struct regex *regex, const char *text, struct map *captures)
{
    uint32_t count, entry_size;
    PCRE2_SPTR entry;
    pcre2_pattern_info(regex->code, PCRE2_INFO_NAMECOUNT, &count);
    pcre2_pattern_info(regex->code, PCRE2_INFO_NAMEENTRYSIZE, &entry_size);
    pcre2_pattern_info(regex->code, PCRE2_INFO_NAMETABLE, &entry);
    for (; count--; entry += entry_size) {
        const char *value = group(regex, text, (size_t)entry[0] << 8 | entry[1]);
        if (value)
            map_put(captures, str_copy((const char *)entry + 2), value);
    }
}

bool regex_test(const char *pattern, const char *text, struct map *captures)
{
    const char *error;
    struct regex *regex = pattern ? regex_compile(pattern, &error) : NULL;
    bool matches = regex && regex_search(regex, text, strlen(text));
    if (matches && captures)
        regex_captures(regex, text, captures);
    if (regex)
        release(regex);
    return matches;
}

struct strs regex_all(const char *pattern, const char *text, size_t size)
{
    const char *error;
    struct strs found = {0};
    struct regex *regex = pattern ? regex_compile(pattern, &error) : NULL;
    for (size_t at = 0; regex && at < size && search_from(regex, text, size, at);) {
        const char *value = group(regex, text, 1);
        if (value)
            vec_push(&found, value);
        size_t end = pcre2_get_ovector_pointer(regex->match)[1];
        at = end > at ? end : at + 1;
    }
    if (regex)
        release(regex);
    return found;
}

const char *regex_first(const char *pattern, const char *text)
{
    struct strs found = regex_all(pattern, text, strlen(text));
    return strs_at(&found, 0);
}
