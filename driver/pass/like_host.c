#include "pass/like_host.h"

#include "base/map.h"
#include "pass/tokens.h"

/* The -W options that turn on no warning. */
static const struct strs quiet_options = LIST("-Wno-*", "-Werror", "-Wfatal-errors");
/* Those that the driver itself gives to device passes. */
static const struct strs device_warning_options =
    LIST("-Wspir-compat", "-Wno-sycl-strict", "-Werror=atomic-alignment");
/* The options that the host pass must have alike. */
static const struct strs checking_patterns =
    LIST("-W*", "-w", "-pedantic*", "-std=*", "-f*exceptions", "-f*rtti", "-f*char*",
         "-fconstexpr-*", "-ftemplate-*", "-f*operator-names", "-f*extensions");

/* Words whose meaning may depend on the target. One that is missing here can cost a message of a
 * skipped pass. */
static const struct strs target_words =
    LIST("__*", "_Float*", "_BitInt", "static_assert", "_Static_assert", "register", "va_list");
/* Those among them that do not. */
static const struct strs portable_words = LIST(
    "__null", "__func__", "__FUNCTION__", "__PRETTY_FUNCTION__", "__extension__", "__restrict",
    "__restrict__", "__attribute__", "__errno_location", "__assert_fail", "__builtin_expect",
    "__builtin_offsetof", "__builtin_unreachable", "__builtin_printf", "__builtin_puts",
    "__builtin_inff", "__builtin_nanf", "__builtin_huge_val", "__builtin_FILE", "__builtin_LINE");

static const char *checking_options(const struct step *pass)
{
    struct strs options = {0};
    STR_EACH (word, &pass->argv)
        if (strs_match(checking_patterns, word) && !strs_has(&device_warning_options, word))
            vec_push(&options, word);
    return strs_join(&options, " ");
}

bool options_like_host(const struct step *device, const struct step *host)
{
    STR_EACH (word, &device->argv)
        if (strs_match(STRS("-W*", "-pedantic*"), word) && !strs_match(quiet_options, word) &&
            !strs_has(&device_warning_options, word) && !strs_has(&device->argv, "-w"))
            return false;
    return str_equal(checking_options(device), checking_options(host));
}

struct digest {
    struct buf user_tokens;
    struct strs user_words;
    struct map functions;         /* that the other files name before a parenthesis */
    const char *device_dependent; /* the first such thing among the user's tokens */
};

static bool is_long_double_literal(struct token token)
{
    return token.kind == TOKEN_LITERAL && (token.text.data[token.text.size - 1] | 0x20) == 'l' &&
           strpbrk(token_string(token), view_starts(token.text, "0x") ? ".pP" : ".eE");
}

static void read_user_token(struct digest *digest, struct token token, struct token previous)
{
    buf_add(&digest->user_tokens, token.text.data, token.text.size);
    buf_char(&digest->user_tokens, ' ');
    if ((token_is(token, "double") && token_is(previous, "long")) ||
        (token_is(token, "long") && token_is(previous, "double")) || is_long_double_literal(token))
        digest->device_dependent = "long double";
    struct view name = token.kind == TOKEN_WORD ? token.text : token_macro_name(token);
    if (!name.size)
        return;
    const char *word = mem_copy(name.data, name.size);
    vec_push(&digest->user_words, word);
    if (token.kind == TOKEN_WORD && strs_match(target_words, word) &&
        !strs_match(portable_words, word))
        digest->device_dependent = word;
}

static struct digest digest_of(struct view text, const struct strs *folders)
{
    struct tokens tokens = {.text = text, .folders = folders};
    struct digest digest = {0};
    struct token previous = {.text = {"", 0}};
    for (struct token token; (token = tokens_next(&tokens)).kind != TOKEN_END; previous = token) {
        if (token.origin == ORIGIN_USER)
            read_user_token(&digest, token, previous);
        else if (previous.kind == TOKEN_WORD && token_is(token, "("))
            map_add(&digest.functions, token_string(previous));
    }
    return digest;
}

const char *text_unlike_host(struct view device, struct view host, const struct strs *folders)
{
    struct digest ours = digest_of(device, folders), theirs = digest_of(host, folders);
    if (!view_equal((struct view){buf_string(&ours.user_tokens), ours.user_tokens.size},
                    (struct view){buf_string(&theirs.user_tokens), theirs.user_tokens.size}))
        return "the source reads differently there";
    if (ours.device_dependent)
        return str_format("%s may mean something else there", ours.device_dependent);
    STR_EACH (word, &ours.user_words)
        if (map_get(&ours.functions, word) && !map_get(&theirs.functions, word))
            return str_format("%s is declared only for devices", word);
    return NULL;
}
