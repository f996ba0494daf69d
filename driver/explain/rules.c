#include "explain/rules.h"

#include "base/fs.h"
#include "base/regex.h"
#include "config/layout.h"

#include <stdlib.h>

enum { DEFAULT_RANK = 50, MAX_RANK = 1000, LONGEST_LITERAL = 1000 };

static const struct field file_fields[] = {{"rules", FIELD_LIST, true}, {0}};
static const struct field rule_fields[] = {
    {"code", FIELD_TEXT, true},       {"summary", FIELD_TEXT, true},
    {"cause", FIELD_TEXT, false},     {"fix", FIELD_TEXTS, false},
    {"explain", FIELD_TEXT, false},   {"severity", FIELD_TEXT, false},
    {"rank", FIELD_TEXT, false},      {"hides", FIELD_TEXTS, false},
    {"not-with", FIELD_TEXTS, false}, {"evidence", FIELD_TEXT, false},
    {"match", FIELD_LIST, false},     {0},
};
static const struct field match_fields[] = {
    {"text", FIELD_TEXT, true},
    {"pattern", FIELD_TEXT, false},
    {"near", FIELD_TEXTS, false},
    {"unless", FIELD_TEXTS, false},
    {"within", FIELD_TEXT, false},
    {"seen", FIELD_TEXTS, false},
    {0},
};

const char *severity_name(enum severity severity)
{
    return severity == SEVERITY_ERROR ? "error" : severity == SEVERITY_WARNING ? "warning" : "note";
}

static size_t read_number(const struct yaml *map, const char *key, size_t usual, size_t most,
                          struct vec *problems)
{
    const char *text = yaml_text(map, key);
    if (!text)
        return usual;
    char *end;
    size_t number = strtoul(text, &end, 10);
    if (end == text || *end || number > most)
        yaml_error(yaml_get(map, key), problems, "'%s' must be a number from 0 to %zu", key, most);
    return number;
}

static enum severity read_severity(const struct yaml *node, struct vec *problems)
{
    const char *text = yaml_text(node, "severity");
    for (enum severity severity = SEVERITY_ERROR; severity <= SEVERITY_NOTE; severity++)
        if (!text || str_equal(text, severity_name(severity)))
            return severity;
    yaml_error(yaml_get(node, "severity"), problems, "'severity' must be error, warning or note");
    return SEVERITY_ERROR;
}

static void check_literals(const struct yaml *map, const char *key, struct vec *problems)
{
    struct vec nodes = yaml_items(map, key);
    VEC_EACH (const struct yaml, node, &nodes) {
        size_t size = node->text ? strlen(node->text) : 0;
        if (size < SHORTEST_LITERAL || size > LONGEST_LITERAL || strchr(node->text, '\n'))
            yaml_error(node, problems, "'%s' must be one line of %d to %d bytes", key,
                       SHORTEST_LITERAL, LONGEST_LITERAL);
    }
}

static void check_patterns(const struct yaml *map, const char *key, struct vec *problems)
{
    struct vec nodes = yaml_items(map, key);
    const char *error;
    VEC_EACH (const struct yaml, node, &nodes)
        if (node->text && !regex_compile(node->text, &error))
            yaml_error(node, problems, "'%s' is not a regular expression: %s", key, error);
}

static struct match *read_match(const struct yaml *node, bool shipped, struct vec *problems)
{
    if (!yaml_check(node, match_fields, problems))
        return NULL;
    check_literals(node, "text", problems);
    check_literals(node, "seen", problems);
    /* The tests compile the shipped patterns, which saves every call the time. */
    if (!shipped) {
        check_patterns(node, "pattern", problems);
        check_patterns(node, "near", problems);
        check_patterns(node, "unless", problems);
    }
    struct match *match = NEW(struct match);
    *match = (struct match){
        .text = yaml_text(node, "text"),
        .pattern = yaml_text(node, "pattern"),
        .near = yaml_strings(node, "near"),
        .unless = yaml_strings(node, "unless"),
        .seen = yaml_strings(node, "seen"),
        .within = read_number(node, "within", DEFAULT_WITHIN, MAX_WITHIN, problems),
    };
    if (!match->text)
        yaml_error(node, problems, "'text' is empty");
    return match;
}

static struct rule *read_rule(const struct yaml *node, bool shipped, struct vec *problems)
{
    size_t before = problems->count;
    if (!yaml_check(node, rule_fields, problems))
        return NULL;
    struct rule *rule = NEW(struct rule);
    *rule = (struct rule){
        .code = yaml_text(node, "code"),
        .summary = yaml_text(node, "summary"),
        .cause = yaml_text(node, "cause"),
        .explain = yaml_text(node, "explain"),
        .evidence = yaml_text(node, "evidence"),
        .fixes = yaml_strings(node, "fix"),
        .hides = yaml_strings(node, "hides"),
        .not_with = yaml_strings(node, "not-with"),
        .severity = read_severity(node, problems),
        .rank = read_number(node, "rank", DEFAULT_RANK, MAX_RANK, problems),
    };
    if (!rule->code || !*rule->code || !rule->summary)
        yaml_error(node, problems, "a rule needs a 'code' and a 'summary'");
    else if (rule->code[strspn(rule->code, "abcdefghijklmnopqrstuvwxyz0123456789-")])
        yaml_error(yaml_get(node, "code"), problems,
                   "'code' must consist of lower-case letters, digits and hyphens");
    struct vec matches = yaml_items(node, "match");
    VEC_EACH (const struct yaml, match, &matches)
        vec_push(&rule->matches, read_match(match, shipped, problems));
    return problems->count == before ? rule : NULL;
}

static void add_file(struct catalogue *catalogue, const char *path, bool shipped,
                     struct vec *problems)
{
    const struct yaml *tree = yaml_load(path, problems);
    if (!tree || tree->kind == NODE_NULL || !yaml_check(tree, file_fields, problems))
        return;
    struct vec nodes = yaml_items(tree, "rules");
    VEC_EACH (const struct yaml, node, &nodes) {
        const struct rule *rule = read_rule(node, shipped, problems);
        if (rule && !map_get(&catalogue->by_code, rule->code)) {
            map_put(&catalogue->by_code, rule->code, rule);
            vec_push(&catalogue->rules, rule);
        }
    }
}

static void add_folder(struct catalogue *catalogue, const char *folder, bool shipped,
                       struct vec *problems)
{
    struct vec names = fs_list(folder);
    STR_EACH (name, &names)
        if (strs_match(STRS("[!.]*.yaml", "[!.]*.yml"), name))
            add_file(catalogue, path_join(folder, name), shipped, problems);
}

struct catalogue *catalogue_load(struct vec folders, struct vec *problems)
{
    struct catalogue *catalogue = NEW(struct catalogue);
    STR_EACH (folder, &folders) {
        if (fs_is_file(folder))
            add_file(catalogue, folder, false, problems);
        else
            add_folder(catalogue, folder, false, problems);
    }
    add_folder(catalogue, data_path("configs/rules"), true, problems);
    return catalogue;
}

struct vec catalogue_codes(const struct catalogue *catalogue)
{
    struct vec codes = {0};
    VEC_EACH (const struct rule, rule, &catalogue->rules)
        vec_push(&codes, rule->code);
    strs_sort(&codes);
    return codes;
}
