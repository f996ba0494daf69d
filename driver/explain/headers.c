#include "explain/headers.h"

#include "base/fs.h"
#include "base/regex.h"

#include <string.h>

/* Comments and directives are passed over. A token is a string, a word or one sign. */
static const char token_pattern[] =
    "(?://.*|/\\*(?s:.*?)\\*/|^[ "
    "\\t]*#(?:.*\\\\\\n)*.*)(*SKIP)(*FAIL)|(\"(?:[^\"\\\\\\n]|\\\\.)*\"|'\\\\?.'|\\w+|::|\\S)";

struct declaration {
    const char *scope, *header, *deprecation;
    bool is_template;
};
struct declarations VEC(struct declaration);

/* What the tokens so far say. */
struct walk {
    struct strs
        scopes; /* for each open brace, its namespace; "" if that is inline, "?" if it is none */
    struct strs clause; /* since the last end of a declaration */
    size_t others;      /* open braces that are no namespace */
};

static const char *scope_of(const struct walk *walk)
{
    struct strs named = {0};
    STR_EACH (scope, &walk->scopes)
        if (*scope)
            vec_push(&named, scope);
    return strs_join(&named, "::");
}

static void open_brace(struct walk *walk)
{
    const struct strs *clause = &walk->clause;
    bool is_namespace = strs_has(clause, "namespace");
    struct strs path = {0};
    bool has_begun = false;
    STR_EACH (token, clause) {
        if (has_begun && regex_test("^[a-zA-Z]\\w*$", token, NULL))
            vec_push(&path, token);
        has_begun |= str_equal(token, "namespace");
    }
    vec_push(&walk->scopes, !is_namespace                ? "?"
                            : strs_has(clause, "inline") ? ""
                                                         : strs_join(&path, "::"));
    walk->others += !is_namespace;
}

static const char *deprecation_in(const struct strs *clause)
{
    struct buf words = {0};
    bool is_inside = false, is_deprecated = false;
    STR_EACH (token, clause) {
        if (is_inside && *token == '"')
            buf_add(&words, token + 1, strlen(token) - 2);
        is_inside = (is_inside && *token != ')') || strcasestr(token, "deprecated") == token ||
                    strstr(token, "_DEPRECATED");
        is_deprecated |= is_inside;
    }
    return !is_deprecated ? NULL : words.size ? words.data : "it will be removed";
}

/* Whether NEXT, after a name, and the CLAUSE before it make a declaration of that name. */
static bool declares(const struct strs *clause, const char *next)
{
    int depth = 0;
    STR_EACH (token, clause) {
        depth += (*token == '(' || *token == '<') - (*token == ')' || *token == '>');
        if (!depth && (*token == '=' || str_equal(token, ":") || str_equal(token, "friend")))
            return false;
    }
    return clause->count && !depth && next && !str_equal(next, "::") && strchr("({;=:", *next) &&
           !str_equal(clause->items[clause->count - 1], "::");
}

static void find_in(const char *text, const char *name, const char *header,
                    struct declarations *found)
{
    struct strs tokens = regex_all(token_pattern, text, strlen(text));
    struct walk walk = {0};
    STR_EACH (token, &tokens) {
        if (!walk.others && str_equal(token, name) &&
            declares(&walk.clause, strs_at(&tokens, token_at + 1))) {
            struct declaration one = {scope_of(&walk), header, deprecation_in(&walk.clause),
                                      strs_has(&walk.clause, "template")};
            vec_push(found, (struct declaration *)mem_copy(&one, sizeof one));
        }
        if (*token == '{')
            open_brace(&walk);
        if (*token == '}' && walk.scopes.count)
            walk.others -= *walk.scopes.items[--walk.scopes.count] == '?';
        if (strchr("{};", *token))
            walk.clause.count = 0;
        else
            vec_push(&walk.clause, token);
    }
}

static void list_headers(const char *folder, const char *below, struct strs *paths)
{
    struct strs names = fs_list(path_join(folder, below));
    STR_EACH (name, &names) {
        const char *path = path_join(below, name);
        if (strs_match(STRS("*.hpp", "*.h"), name))
            vec_push(paths, path);
        else if (fs_is_dir(path_join(folder, path)))
            list_headers(folder, path, paths);
    }
}

static struct declarations declarations_of(const char *folder, const struct strs *headers,
                                           const char *name)
{
    struct declarations found = {0};
    STR_EACH (header, headers) {
        struct view text;
        view_open(&text, path_join(folder, header));
        if (memmem(text.data, text.size, name, strlen(name)))
            find_in(view_string(text, 0), name, header, &found);
        view_close(&text);
    }
    return found;
}

static void note_header(const struct strs *headers, const char *name, struct map *facts)
{
    struct strs same = {0};
    STR_EACH (header, headers)
        if (str_equal(path_base(header), path_base(name)) && !strstr(header, "/detail/"))
            vec_push(&same, str_format("<%s>", header));
    if (same.count)
        map_put(facts, "api-now", strs_join(&same, " or "));
}

void headers_look_up(const char *folder, const char *name, struct map *facts)
{
    struct strs headers = {0}, elsewhere = {0};
    list_headers(folder, "sycl", &headers);
    if (strchr(name, '/')) {
        note_header(&headers, name, facts);
        return;
    }
    const char *scope = map_get(facts, "scope");
    struct declarations found = declarations_of(folder, &headers, name);
    const struct declaration *own = NULL;
    VEC_EACH (const struct declaration, one, &found) {
        if (!scope ||
            str_equal(one->scope, str_replace(str_replace(scope, "::_V1", ""), "cl::", "")))
            own = own ? own : one;
        else if (str_after(one->scope, "sycl") && !strstr(one->scope, "detail") &&
                 !one->deprecation)
            strs_add(&elsewhere, str_format("%s::%s", one->scope, name));
    }
    if (own) {
        map_put(facts, "api-header", own->header);
        map_put(facts, "api-template", own->is_template ? "" : NULL);
        map_put(facts, "api-deprecated", own->deprecation);
    } else if (elsewhere.count) {
        elsewhere.count = elsewhere.count < 3 ? elsewhere.count : 3;
        map_put(facts, "api-now", strs_join(&elsewhere, " or "));
    }
}
