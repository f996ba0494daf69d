#include "pass/tokens.h"

#include <ctype.h>

bool is_word_byte(char byte)
{
    return ((byte | 0x20) >= 'a' && (byte | 0x20) <= 'z') || (byte >= '0' && byte <= '9') ||
           byte == '_' || byte == '$' || byte & 0x80;
}

const char *token_string(struct token token)
{
    return mem_copy(token.text.data, token.text.size);
}

struct view token_macro_name(struct token token)
{
    struct view name = {"", 0};
    if (view_starts(token.text, "#define ") || view_starts(token.text, "#undef "))
        name.data = (const char *)memchr(token.text.data, ' ', token.text.size) + 1;
    else
        return name;
    while (name.data + name.size < token.text.data + token.text.size &&
           is_word_byte(name.data[name.size]))
        name.size++;
    return name;
}

static const char *after_quoted(const char *at, const char *end)
{
    char quote = *at++;
    for (; at < end && *at != quote && *at != '\n'; at++)
        at += *at == '\\' && at + 1 < end;
    return at + (at < end && *at == quote);
}

static const char *after_raw_string(const char *quote, const char *end)
{
    const char *open = memchr(quote, '(', (size_t)(end - quote));
    if (!open)
        return end;
    const char *close = str_format(")%.*s\"", (int)(open - quote - 1), quote + 1),
               *found = memmem(open, (size_t)(end - open), close, strlen(close));
    return found ? found + strlen(close) : end;
}

static bool is_raw_prefix(const char *start, const char *end)
{
    return end[-1] == 'R' &&
           strs_match(STRS("R", "[uUL]R", "u8R"), mem_copy(start, (size_t)(end - start)));
}

static const char *after_token(const char *start, const char *end, enum token_kind *kind)
{
    const char *at = start;
    bool is_number = isdigit((unsigned char)*at);
    *kind = TOKEN_LITERAL;
    if (*at == '"' || *at == '\'')
        return after_quoted(at, end);
    if (!is_word_byte(*at)) {
        *kind = TOKEN_SIGN;
        return at + 1;
    }
    while (at < end && (is_word_byte(*at) || (is_number && *at == '.') ||
                        (is_number && *at == '\'' && at + 1 < end && is_word_byte(at[1]))))
        at++;
    if (at < end && *at == '"' && is_raw_prefix(start, at))
        return after_raw_string(at, end);
    *kind = is_number ? TOKEN_LITERAL : TOKEN_WORD;
    return at;
}

/* By tokens, since a raw string in a macro may span lines. */
static const char *after_directive(const char *at, const char *end)
{
    enum token_kind kind;
    while (at < end && *at != '\n')
        at = after_token(at, end, &kind);
    return at;
}

static void follow(struct tokens *tokens, struct marker marker)
{
    /* The marker's own line end is still to be counted. */
    tokens->line = marker.line - 1;
    if (marker.enters && tokens->folders)
        buf_char(&tokens->origins, (char)origin_of(marker_path(marker), tokens->folders));
    else if (marker.leaves && tokens->origins.size)
        tokens->origins.size--;
}

struct token tokens_next(struct tokens *tokens)
{
    const char *end = tokens->text.data + tokens->text.size;
    while (tokens->at < tokens->text.size) {
        const char *at = tokens->text.data + tokens->at;
        if ((unsigned char)*at <= ' ') {
            tokens->line += *at == '\n';
            tokens->at++;
            continue;
        }
        struct token token = {.kind = TOKEN_DIRECTIVE, .line = tokens->line};
        if (tokens->origins.size)
            token.origin = (enum origin)tokens->origins.data[tokens->origins.size - 1];
        bool is_directive = *at == '#' && (!tokens->at || at[-1] == '\n');
        const char *after =
            is_directive ? after_directive(at, end) : after_token(at, end, &token.kind);
        token.text = (struct view){at, (size_t)(after - at)};
        tokens->at += token.text.size;
        struct marker marker;
        if (!is_directive || !marker_read(token.text, &marker))
            return token;
        follow(tokens, marker);
    }
    return (struct token){.text = {"", 0}};
}
