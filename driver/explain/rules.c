#include "explain/rules.h"

#include "base/fs.h"
#include "config/layout.h"

enum { DEFAULT_RANK = 50, MAX_RANK = 1000 };

/* Its rules stay nodes, so that a faulty one does not take the others with it. */
struct rule_file {
    const struct yaml *rules;
};

static const struct field file_fields[] = {FIELD(rule_file, rules, .required = true), {0}};
static const struct field match_fields[] = {
    FIELD(match, text, .required = true, .form = TEXT_LITERAL),
    FIELD(match, pattern, .form = TEXT_PATTERN),
    FIELD(match, near, .form = TEXT_PATTERN),
    FIELD(match, unless, .form = TEXT_PATTERN),
    FIELD(match, generic),
    FIELD(match, within, .most = MAX_WITHIN, .usual = DEFAULT_WITHIN),
    FIELD(match, seen, .form = TEXT_LITERAL),
    FIELD(match, needs, .key = "if", .form = TEXT_PATTERN),
    FIELD(match, excludes, .key = "if-not", .form = TEXT_PATTERN),
    {0},
};

const struct schema match_schema = {sizeof(struct match), match_fields};
static const struct field rule_fields[] = {
    FIELD(rule, code, .required = true, .form = TEXT_CODE),
    FIELD(rule, summary, .required = true),
    FIELD(rule, cause),
    FIELD(rule, fixes, .key = "fix"),
    FIELD(rule, explain),
    FIELD(rule, severity, .choices = "error, warning, note"),
    FIELD(rule, rank, .most = MAX_RANK, .usual = DEFAULT_RANK),
    FIELD(rule, hides),
    FIELD(rule, not_with),
    FIELD(rule, evidence),
    FIELD(rule, last_resort),
    FIELD(rule, narrow),
    FIELD(rule, decide),
    FIELD(rule, matches, .key = "match", .each = &match_schema),
    {0},
};

const char *severity_name(enum severity severity)
{
    return severity == SEVERITY_ERROR ? "error" : severity == SEVERITY_WARNING ? "warning" : "note";
}

static void add_file(struct catalogue *catalogue, const char *path, struct diags *problems)
{
    const struct yaml *tree = yaml_load(path, problems);
    const struct rule_file *file = tree && tree->kind != NODE_NULL
                                       ? schema_read(SCHEMA(rule_file, file_fields), tree, problems)
                                       : NULL;
    struct nodes nodes = yaml_items(file ? file->rules : NULL);
    VEC_EACH (const struct yaml, node, &nodes) {
        const struct rule *rule = schema_read(SCHEMA(rule, rule_fields), node, problems);
        if (rule && !map_get(&catalogue->by_code, rule->code)) {
            map_put(&catalogue->by_code, rule->code, rule);
            vec_push(&catalogue->rules, rule);
        }
    }
}

static void add_folder(struct catalogue *catalogue, const char *folder, struct diags *problems)
{
    struct strs names = fs_list(folder);
    STR_EACH (name, &names)
        if (strs_match(STRS("[!.]*.yaml", "[!.]*.yml"), name))
            add_file(catalogue, path_join(folder, name), problems);
}

struct catalogue *catalogue_load(struct strs folders, struct diags *problems)
{
    struct catalogue *catalogue = NEW(struct catalogue);
    STR_EACH (folder, &folders) {
        if (fs_is_file(folder))
            add_file(catalogue, folder, problems);
        else
            add_folder(catalogue, folder, problems);
    }
    add_folder(catalogue, data_path("configs/rules"), problems);
    return catalogue;
}

struct strs catalogue_codes(const struct catalogue *catalogue)
{
    struct strs codes = {0};
    VEC_EACH (const struct rule, rule, &catalogue->rules)
        vec_push(&codes, rule->code);
    strs_sort(&codes);
    return codes;
}
