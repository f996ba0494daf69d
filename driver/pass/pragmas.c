#include "pass/pragmas.h"

#include "base/map.h"
#include "pass/tokens.h"

/* Takes the next line that starts with PREFIX off *REST. Only these lines are read as tokens. */
static struct token take_directive(struct view *rest, const char *prefix)
{
    const char *at = view_find_rare(*rest, prefix);
    *rest = view_from(*rest, at ? (size_t)(at - rest->data) : rest->size);
    struct token directive = tokens_next(&(struct tokens){.text = *rest});
    *rest = view_from(*rest, directive.text.size);
    return directive;
}

const char *pragma_macro(struct view text)
{
    struct map words = {0};
    struct view rest = text;
    for (struct token line; (line = take_directive(&rest, "#pragma")).kind != TOKEN_END;) {
        struct tokens tokens = {.text = view_from(line.text, strlen("#pragma"))};
        for (struct token token = tokens_next(&tokens), next; token.kind != TOKEN_END;
             token = next) {
            next = tokens_next(&tokens);
            if (view_starts(token.text, "__") && token_is(next, "("))
                return token_string(token);
            map_add(&words, token_string(token));
        }
    }
    for (struct token line; (line = take_directive(&text, "#define ")).kind != TOKEN_END;) {
        struct view name = token_macro_name(line);
        const char *word = mem_copy(name.data, name.size);
        if (map_get(&words, word))
            return word;
    }
    return NULL;
}
