#include "pass/device_code.h"

#include "base/map.h"
#include "pass/tokens.h"

/* Text is plain C++ if it has no other attributes and directives than these. Underscores around an
 * attribute do not count, and a scope such as gnu:: counts as a name. */
static const struct strs plain_attributes = LIST(
    "_Clang", "abi_tag", "access", "aligned", "alloc_align", "alloc_size", "always_inline",
    "artificial", "carries_dependency", "clang", "cold", "const", "convergent", "deprecated",
    "fallthrough", "flatten", "format", "format_arg", "gnu", "gnu_inline", "hot", "leaf",
    "lifetimebound", "likely", "malloc", "may_alias", "maybe_unused", "mode", "no_unique_address",
    "nodebug", "nodiscard", "noinline", "nonnull", "noreturn", "nothrow", "packed", "pure",
    "returns_nonnull", "returns_twice", "sentinel", "unlikely", "unused", "visibility",
    "warn_unused_result", "warning", "error", "ext_vector_type", "externally_visible", "pipe");
static const struct strs plain_directives =
    LIST("#pragma GCC visibility *", "#pragma * diagnostic push", "#pragma * diagnostic pop",
         "#pragma * diagnostic ignored *");
/* The compiler's own headers may also give this one to a function. */
#define DEVICE_ATTRIBUTE "sycl_device"
/* Builtins, and the namespace whose types the compiler knows. The user's files must have none. */
static const struct strs device_words = LIST("sycl", "__*sycl*", "__spirv*", "__builtin_intel*");

/* The tokens since the last brace or semicolon. */
struct statement {
    const char *start;
    size_t tokens, parentheses;
    size_t linkage_tokens; /* `extern`, and literals */
    bool marked, named, is_operator, opens_namespace, is_friend, is_inline;
};

struct reading {
    struct tokens tokens;
    struct token previous;
    struct statement statement;
    struct buf braces;   /* the open ones: whether each is other than a namespace's */
    size_t inner_braces; /* how many of them are */
    struct strs marked;  /* the functions that the compiler's headers mark for devices */
    struct map defined;  /* the names that may have a body which is emitted once it is marked */
    const char *sign;
};

static const char *without_underscores(const char *word)
{
    size_t length = strlen(word);
    return length > 4 && str_after(word, "__") && str_ends(word, "__")
               ? mem_copy(word + 2, length - 4)
               : word;
}

static void note_attribute(struct reading *reading, const char *name, enum origin origin)
{
    if (origin == ORIGIN_COMPILER && str_equal(name, DEVICE_ATTRIBUTE))
        reading->statement.marked = true;
    else if (!strs_has(&plain_attributes, name))
        reading->sign = str_format("the attribute %s", name);
}

/* Reads to the end of an attribute specifier, of which OPEN brackets have been read. Names stand at
 * depth 2, and a scope such as gnu:: counts as a name. */
static void read_attributes(struct reading *reading, size_t open)
{
    for (struct token token; (token = tokens_next(&reading->tokens)).kind != TOKEN_END;) {
        if (token_is(token, "(") || token_is(token, "["))
            open++;
        else if (token_is(token, ")") || token_is(token, "]"))
            open -= open > 0;
        else if (token.kind == TOKEN_WORD && open <= 2)
            note_attribute(reading, without_underscores(token_string(token)), token.origin);
        else if (token.kind == TOKEN_DIRECTIVE || token_is(token, "{") || token_is(token, "%"))
            reading->sign = "code inside an attribute";
        if (!open)
            return;
    }
}

static void read_directive(struct reading *reading, struct token token)
{
    if (token_macro_name(token).size)
        return;
    const char *line = token_string(token);
    if (!strs_match(plain_directives, line))
        reading->sign = str_shorten(line, 60);
}

static void read_word(struct reading *reading, struct token token)
{
    struct statement *statement = &reading->statement;
    bool is_assembly =
        token_is(token, "asm") || token_is(token, "__asm") || token_is(token, "__asm__");
    if (is_assembly && !reading->inner_braces && !statement->tokens)
        reading->sign = "top-level assembly";
    bool may_be_special = *token.text.data == '_' || *token.text.data == 's';
    if (may_be_special && token.origin == ORIGIN_USER &&
        strs_match(device_words, token_string(token)))
        reading->sign = token_string(token);
    if (token_is(token, "__declspec"))
        reading->sign = "__declspec";
    statement->opens_namespace |= token_is(token, "namespace");
    statement->is_operator |= token_is(token, "operator");
    statement->is_friend |= token_is(token, "friend");
    statement->is_inline |= token_is(token, "inline") || token_is(token, "__inline") ||
                            token_is(token, "__inline__") || token_is(token, "constexpr") ||
                            (token_is(token, "template") && !statement->tokens);
}

/* A definition inherits the mark from any declaration. Those of the system's headers are inline, so
 * only device code could ask for them; but a pass still checks the user's for what devices lack. */
static void note_body(struct reading *reading, struct token brace)
{
    const struct statement *statement = &reading->statement;
    bool is_inline = statement->is_inline || reading->inner_braces;
    if ((is_inline && brace.origin != ORIGIN_USER) ||
        (reading->inner_braces && !statement->is_friend && !statement->marked))
        return;
    if (statement->marked)
        reading->sign = "a device function";
    /* Any of its words may be the function's name. */
    struct tokens head = {.text = {statement->start, (size_t)(brace.text.data - statement->start)}};
    for (struct token token; (token = tokens_next(&head)).kind != TOKEN_END;)
        if (token.kind == TOKEN_WORD)
            map_add(&reading->defined, token_string(token));
}

static void end_statement(struct reading *reading)
{
    if (reading->statement.marked && !reading->statement.named)
        reading->sign = "a device declaration that has no plain name";
    reading->statement =
        (struct statement){.start = reading->tokens.text.data + reading->tokens.at};
}

static bool is_digraph(const struct reading *reading, struct token token)
{
    struct view rest =
        view_from(reading->tokens.text, (size_t)(token.text.data - reading->tokens.text.data));
    return view_starts(rest, "<%") || view_starts(rest, "%>") || view_starts(rest, "<:::") ||
           view_starts(rest, ":>") || (view_starts(rest, "<:") && !view_starts(rest, "<::"));
}

/* The name of a marked function stands before its parameters. */
static void note_marked_name(struct reading *reading)
{
    struct statement *statement = &reading->statement;
    if (!statement->marked || statement->parentheses || statement->named)
        return;
    statement->named = reading->previous.kind == TOKEN_WORD &&
                       !token_is(reading->previous, "decltype") && !statement->is_operator;
    if (statement->named)
        vec_push(&reading->marked, token_string(reading->previous));
}

static void read_sign(struct reading *reading, struct token token)
{
    struct statement *statement = &reading->statement;
    char sign = *token.text.data;
    if ((sign == '<' || sign == '%' || sign == ':') && is_digraph(reading, token))
        reading->sign = "a digraph";
    if (sign == '(')
        note_marked_name(reading);
    statement->parentheses += sign == '(';
    statement->parentheses -= sign == ')' && statement->parentheses;
    if (sign == '{') {
        /* The brace after extern "C" opens no scope. */
        bool is_inner =
            !statement->opens_namespace && (reading->previous.kind != TOKEN_LITERAL ||
                                            statement->tokens != statement->linkage_tokens);
        if (is_inner)
            note_body(reading, token);
        buf_char(&reading->braces, (char)is_inner);
        reading->inner_braces += is_inner;
    } else if (sign == '}' && reading->braces.size) {
        reading->inner_braces -= (size_t)reading->braces.data[--reading->braces.size];
    }
    if (sign == '{' || sign == '}' || sign == ';')
        end_statement(reading);
    else
        statement->tokens++;
}

static void read_token(struct reading *reading, struct token token)
{
    if (token.kind == TOKEN_DIRECTIVE) {
        read_directive(reading, token);
        return;
    }
    if (token_is(token, "__attribute__") || token_is(token, "__attribute")) {
        read_attributes(reading, 0);
        return;
    }
    if (token_is(token, "[") && token_is(reading->previous, "[")) {
        read_attributes(reading, 2);
        reading->previous = (struct token){.text = {"", 0}};
        return;
    }
    reading->statement.linkage_tokens += token.kind == TOKEN_LITERAL || token_is(token, "extern");
    if (token.kind == TOKEN_WORD)
        read_word(reading, token);
    if (token.kind == TOKEN_SIGN)
        read_sign(reading, token);
    else if (!token_is(token, "__extension__"))
        reading->statement.tokens++;
    reading->previous = token;
}

const char *device_code_sign(struct view text, const struct strs *folders)
{
    struct reading reading = {.tokens = {.text = text, .folders = folders},
                              .statement.start = text.data};
    for (struct token token;
         !reading.sign && (token = tokens_next(&reading.tokens)).kind != TOKEN_END;)
        read_token(&reading, token);
    STR_EACH (name, &reading.marked)
        if (!reading.sign && map_get(&reading.defined, name))
            reading.sign = str_format("a definition of %s", name);
    return reading.sign;
}
