/* The tokens of a preprocessor's output. */
#ifndef PASS_TOKENS_H
#define PASS_TOKENS_H

#include "pass/origin.h"

enum token_kind {
    TOKEN_END,
    TOKEN_WORD,
    TOKEN_LITERAL,
    TOKEN_SIGN,      /* one byte */
    TOKEN_DIRECTIVE, /* a whole line, such as a #pragma, or a #define under -dD */
};

struct token {
    enum token_kind kind;
    struct view text;
    enum origin origin;
    size_t line;
};

/* The caller sets the first group of members. Line markers are followed, and are no tokens. */
struct tokens {
    struct view text;
    const struct strs *folders; /* from origin_folders; with NULL, all is ORIGIN_USER */

    size_t at, line;
    struct buf origins; /* of the open headers */
};

struct token tokens_next(struct tokens *tokens);
bool is_word_byte(char byte);
const char *token_string(struct token token);
/* The name in a #define or an #undef; empty for any other token. */
struct view token_macro_name(struct token token);

/* Inline, since it runs several times for each of a million tokens. */
static inline bool token_is(struct token token, const char *text)
{
    return token.text.size == strlen(text) && memcmp(token.text.data, text, token.text.size) == 0;
}

#endif
