#include "pass/declarations.h"

#include "pass/tokens.h"

static bool is_one_of(struct token token, const char *signs)
{
    return token.kind == TOKEN_SIGN && strchr(signs, *token.text.data);
}

/* Whether the declaration goes on after the closing brace that TOKENS has just given. A function
 * ends there, and what follows it starts with a word, a bracket or another closing brace. */
static bool goes_on(struct tokens tokens, bool is_function)
{
    struct token next = tokens_next(&tokens);
    return !is_function || (next.kind == TOKEN_SIGN && !is_one_of(next, "[}:")) ||
           token_is(next, "catch");
}

struct declarations declarations_read(struct view text)
{
    struct declarations all = {0};
    struct tokens tokens = {.text = text};
    struct declaration *open = NULL;
    size_t depth = 0;
    bool is_namespace = false, is_function = false;
    for (struct token token; (token = tokens_next(&tokens)).kind != TOKEN_END;) {
        if (token_macro_name(token).size)
            continue;
        bool is_first = !open;
        if (is_first) {
            vec_push(&all, open = NEW(struct declaration));
            *open = (struct declaration){token.text, token.line};
            is_namespace = is_function = false;
        }
        open->text.size = (size_t)(token.text.data + token.text.size - open->text.data);
        is_namespace |= !depth && token_is(token, "namespace");
        is_function |= !depth && token_is(token, "(");
        bool closes = is_one_of(token, ")]}"), was_outside = !depth;
        depth += is_one_of(token, "([") || (token_is(token, "{") && !is_namespace);
        depth -= closes && depth;
        if (!depth && (is_one_of(token, ";{") || (is_first && token.kind == TOKEN_DIRECTIVE) ||
                       (token_is(token, "}") && (was_outside || !goes_on(tokens, is_function)))))
            open = NULL;
    }
    return all;
}

const char *declaration_inert_name(const struct declaration *declaration)
{
    struct tokens tokens = {.text = declaration->text};
    struct token previous = {.text = {"", 0}};
    const char *name = NULL;
    size_t depth = 0, angles = 0;
    bool is_inert = false;
    for (struct token token; (token = tokens_next(&tokens)).kind != TOKEN_END; previous = token) {
        bool is_outside = !depth && !angles;
        /* Pragmas, enumerators and further declarators have effects under other names. */
        if (token.kind == TOKEN_DIRECTIVE && !token_macro_name(token).size)
            return NULL;
        if (is_outside && (token_is(token, "enum") || token_is(token, ",")))
            return NULL;
        is_inert |= is_outside && !name &&
                    (token_is(token, "constexpr") ||
                     (token_is(token, "<") && token_is(previous, "template")));
        if (is_outside && !name && is_one_of(token, "(={;")) {
            if (previous.kind != TOKEN_WORD || !is_inert)
                return NULL;
            name = token_string(previous);
        }
        depth += is_one_of(token, "([{");
        depth -= is_one_of(token, ")]}") && depth;
        angles += !depth && !name && token_is(token, "<");
        angles -= !depth && angles && token_is(token, ">");
    }
    return name;
}
