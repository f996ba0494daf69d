#include "cache/source_text.h"

#include "base/regex.h"
#include "cache/relocation.h"
#include "objects/bitcode.h"

#include <ctype.h>
#include <string.h>

/* Where trigraphs count, this is a backslash. */
#define TRIGRAPH "?\?/"

/* The size of the spaces and the line end at the start of TEXT, or 0 if its line goes on. */
static size_t line_end_size(struct view text)
{
    size_t spaces = 0;
    while (spaces < text.size && text.data[spaces] && strchr(" \t\f\v", text.data[spaces]))
        spaces++;
    text = view_from(text, spaces);
    return view_starts(text, "\r\n") || view_starts(text, "\n\r") ? spaces + 2
           : view_starts(text, "\n") || view_starts(text, "\r")   ? spaces + 1
                                                                  : 0;
}

struct view with_lines_joined(struct view text)
{
    char *joined = mem_alloc(text.size + 1), *end = joined;
    for (const char *slash; (slash = memchr(text.data, '\\', text.size));) {
        size_t size = (size_t)(slash + 1 - text.data), rest = line_end_size(view_from(text, size));
        end = mempcpy(end, text.data, size - (rest != 0));
        text = view_from(text, size + rest);
    }
    return (struct view){joined, (size_t)((char *)mempcpy(end, text.data, text.size) - joined)};
}

/* We cannot tell where the lines of such a text end. */
static bool has_trigraph(struct view text)
{
    return view_find_rare(text, TRIGRAPH);
}

/* Passes over a literal or a comment at AT, or else over one byte. NULL for a raw string, which may
 * hold anything. */
static const char *skip_piece(const char *at, const char *end)
{
    struct view rest = {at, (size_t)(end - at)};
    if (view_starts(rest, "R\""))
        return NULL;
    if (view_starts(rest, "/*")) {
        const char *close = memmem(at + 2, rest.size - 2, "*/", 2);
        return close ? close + 2 : end;
    }
    if (view_starts(rest, "//"))
        return at + view_line(rest).size;
    if (*at != '"' && *at != '\'')
        return at + 1;
    const char *close = at + 1;
    while (close < end && *close != *at && *close != '\n')
        close += *close == '\\' && close + 1 < end ? 2 : 1;
    return close + (close < end && *close == *at);
}

static bool has_only_directives(struct view text)
{
    const char *end = text.data + text.size;
    bool in_directive = false;
    for (const char *at = text.data; at < end;) {
        bool is_comment = *at == '/' && at + 1 < end && (at[1] == '/' || at[1] == '*');
        in_directive = *at == '#' || (in_directive && *at != '\n');
        if (!in_directive && !is_comment && !isspace((unsigned char)*at))
            return false;
        if (!(at = skip_piece(at, end)))
            return false;
    }
    return !has_trigraph(text) && !memchr(text.data, '\r', text.size);
}

#define REST_OF_LINE "\\h*+(?:/\\*(?:(?!\\*/).)*+\\*/\\h*+)?(?://|$)"
#define PLAIN_DIRECTIVE                                                                            \
    "\\h*+(?:(?:define|undef|ifdef|ifndef|else|endif|error)\\b|"                                   \
    "(?:pragma\\h+once|include\\h*(?:\"[^\"\\n]*\"|<[^>\\n]*>)|"                                   \
    "(?:el)?if\\b(?:defined[\\h(]+\\w+|[\\d\\h()!&|])*+)" REST_OF_LINE ")"

bool expands_no_macro(struct view text)
{
    return has_only_directives(text) &&
           !regex_all("(?:^|\\*/)[^\\S\\n]*+(#)(?!" PLAIN_DIRECTIVE ")", text.data, text.size)
                .count;
}

/* Whether TEXT has the first name of FOLDER, outside literals and comments. */
static bool may_begin_path(struct view text, const char *folder)
{
    size_t length = 1 + strcspn(folder + 1, "/");
    const char *end = text.data + text.size;
    if (!memmem(text.data, text.size, folder, length))
        return false;
    for (const char *at = text.data, *next; at < end; at = next ? next : at + 1) {
        bool follows_word = at > text.data && (isalnum((unsigned char)at[-1]) || at[-1] == '_');
        if (!follows_word && (size_t)(end - at) >= length && memcmp(at, folder, length) == 0)
            return true;
        next = skip_piece(at, end);
    }
    return false;
}

bool may_spell_path(struct view text, const char *folder)
{
    const char *stem = folder_stem(folder);
    struct strs forms =
        str_equal(stem, folder) ? STRS(path_join(stem, ""), str_format("%s\"", stem)) : STRS(stem);
    STR_EACH (form, &forms)
        if (memmem(text.data, text.size, form, strlen(form)))
            return true;
    return may_begin_path(text, folder) || has_trigraph(text);
}

/* The sign of a directive in each spelling, and the spaces and comments after it. */
#define DIRECTIVE "(?:#|%:|\\?\\?=)(?:[ \\t\\f\\v]|/\\*(?s:.*?)\\*/)*+"
/* A backslash or a trigraph could become a slash. */
#define RELATIVE_PLACE "\\d++[ \\t]*+(?:\\r?$|\"[^/\\\\?])"

/* A regular expression that started at each line would take several times as long. */
static bool may_start_line(struct view text, size_t at)
{
    while (at && strchr(" \t\f\v", text.data[at - 1]))
        at--;
    return !at || text.data[at - 1] == '\n' || text.data[at - 1] == '\r' ||
           (at > 1 && view_starts(view_from(text, at - 2), "*/")) ||
           (at == strlen(UTF8_MARK) && view_starts(text, UTF8_MARK));
}

bool has_absolute_line(struct view text)
{
    const char *error;
    const void *mark = mem_mark();
    struct regex *directive =
        regex_compile(DIRECTIVE "(?:line\\b[ \\t]*+|(?=\\d))(?!" RELATIVE_PLACE ")", &error);
    size_t at = 0;
    while ((at = regex_find(directive, text.data, text.size, at)) < text.size &&
           !may_start_line(text, at))
        at++;
    mem_rewind(mark);
    return at < text.size || has_trigraph(text);
}

bool may_have_raw_string(struct view text)
{
    struct view lines = with_lines_joined(text);
    return regex_all("(R\"[^\\s()\\\\]{0,16}\\()", lines.data, lines.size).count;
}

bool text_may_embed(struct view text)
{
    /* Only a comment can come between the # and the word, but a backslash may split the word. */
    static const char pattern[] =
        "(?(DEFINE)(?<s>(?:\\\\[ \\t]*\\r?\\n)*+))(?:#|:|\\?=|\\*(?&s)/)(?:[ "
        "\\t\\f\\v]|\\\\\\s)*+(?&s)"
        "e(?&s)m(?&s)b(?&s)e(?&s)d\\b|_embed(?&s)\\s*\\(|\\.incbin";
    static struct regex *regex;
    const char *error;
    regex = regex ? regex : regex_compile(pattern, &error);
    return regex_search(regex, text.data, text.size);
}

const char *file_that_may_embed(const struct accesses *accesses)
{
    VEC_EACH (const struct access, access, &accesses->list) {
        struct view text;
        if (access->kind != ACCESS_READ || !view_open(&text, access->text))
            continue;
        bool may_embed = !bitcode_is(text) && text_may_embed(text);
        view_close(&text);
        if (may_embed)
            return access->text;
    }
    return NULL;
}
