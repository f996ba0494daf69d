#include "explain/evidence.h"

#include "base/regex.h"
#include "base/version.h"
#include "config/layout.h"
#include "explain/headers.h"

const struct evidence_rules *evidence_rules(void)
{
    static const struct field fact_fields[] = {
        FIELD(fact, name, .required = true, .form = TEXT_CODE),
        FIELD(fact, matches, .key = "match", .required = true, .each = &match_schema),
        FIELD(fact, means),
        {0}};
    static const struct schema fact_schema = {sizeof(struct fact), fact_fields};
    static const struct field fields[] = {
        FIELD(evidence_rules, places, .form = TEXT_PATTERN),
        FIELD(evidence_rules, speakers, .form = TEXT_PATTERN),
        FIELD(evidence_rules, echo, .form = TEXT_PATTERN),
        FIELD(evidence_rules, never_echo, .form = TEXT_PATTERN),
        FIELD(evidence_rules, before_echo, .form = TEXT_PATTERN),
        FIELD(evidence_rules, after_echo, .form = TEXT_PATTERN),
        FIELD(evidence_rules, declaration_note, .form = TEXT_PATTERN),
        FIELD(evidence_rules, loader_complaints, .form = TEXT_PATTERN),
        FIELD(evidence_rules, standard_names, .form = TEXT_PATTERN),
        FIELD(evidence_rules, facts, .each = &fact_schema),
        {0}};
    static const struct evidence_rules *rules;
    return rules ? rules
                 : (rules = data_read("configs/evidence.yaml", SCHEMA(evidence_rules, fields)));
}

/* The first key of TABLE whose pattern matches TEXT, or NULL. */
static const char *key_matching(const struct table *table, const char *text)
{
    STR_EACH (pattern, &table->values)
        if (regex_test(pattern, text, NULL))
            return table->keys.items[pattern_at];
    return NULL;
}

const char *evidence_place(const char *line)
{
    const char *path = regex_first("(\\S+?)(?::\\d+(?::\\d+)?|\\(\\d+(?:,\\d+)?\\)): ", line);
    const char *place =
        path ? key_matching(&evidence_rules()->places, str_replace(path, "\\", "/")) : NULL;
    return place ? place : path ? "user" : NULL;
}

void evidence_add(struct map *facts, const struct fact *fact, const struct strs *values)
{
    struct strs distinct = {0};
    STR_EACH (value, values) {
        const char *meant = fact->means.keys.count ? table_get(&fact->means, value) : value;
        if (meant)
            strs_add(&distinct, meant);
    }
    if (distinct.count && !map_get(facts, fact->name))
        map_put(facts, fact->name, distinct.items[0]);
    if (distinct.count > 1)
        map_put(facts, str_format("%ss", fact->name), strs_join(&distinct, " and "));
}

/* The releases that can have NAME, or NULL if all do or none. */
static const char *range_of(const char *name)
{
    static struct table history;
    if (!history.keys.count) {
        struct diags faults = {0};
        const struct yaml *tree = yaml_load(data_path("configs/api-history.yaml"), &faults);
        if (tree)
            history = table_read(
                &(struct field){.key = "history", .type = VALUE_TABLE, .key_form = TEXT_RANGE},
                tree, &faults);
        data_stop_on_fault(&faults);
    }
    STR_EACH (names, &history.values)
        if (strstr(str_format(" %s ", names), str_format(" %s ", name)))
            return history.keys.items[names_at];
    return NULL;
}

void evidence_look_up(struct map *values)
{
    const char *standard = map_get(values, "standard"), *api = map_get(values, "api"),
               *release = map_get(values, "release");
    const char *range = api ? range_of(api) : NULL;
    if (api && map_get(values, "headers"))
        headers_look_up(map_get(values, "headers"), api, values);
    if (standard)
        map_put(values, "standard-header",
                key_matching(&evidence_rules()->standard_names, standard));
    if (!range)
        return;
    const char *after = regex_first(">([\\d.]+)", range),
               *before = regex_first("<([\\d.]+)", range);
    /* A release between two that were compared may lie on either side. */
    if (release && before && !version_within(release, str_format("<%s", before)))
        after = NULL;
    else if (release && after && !version_within(release, str_format(">%s", after)))
        before = NULL;
    map_put(values, "api-after", after);
    map_put(values, "api-before", before);
    map_put(values, "api-changed", "");
}

static bool all_agree(const struct table *tests, bool wanted, const struct map *values,
                      const struct strs *only)
{
    STR_EACH (name, &tests->keys) {
        const char *value = map_get(values, name), *pattern = tests->values.items[name_at];
        if ((!only || strs_has(only, name)) &&
            (value && (!pattern || regex_test(pattern, value, NULL))) != wanted)
            return false;
    }
    return true;
}

bool evidence_agrees(const struct match *match, const struct map *values, const struct strs *only)
{
    return all_agree(&match->needs, true, values, only) &&
           all_agree(&match->excludes, false, values, only);
}
