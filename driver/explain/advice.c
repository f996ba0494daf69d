#include "explain/advice.h"

#include "base/fs.h"
#include "base/regex.h"
#include "base/template.h"
#include "config/layout.h"

/* This distribution, then those that it is like. */
static struct strs distributions(void)
{
    const char *release = fs_text("/etc/os-release");
    struct strs names = {0}, keys = STRS("^ID=(.*)", "^ID_LIKE=(.*)");
    STR_EACH (key, &keys)
        strs_append(&names, strs_split(release ? regex_first(key, release) : NULL, "\"' "));
    return names;
}

/* The phrase for each package, from the first of the distributions NAMES that has one. */
static struct map install_values(struct strs names)
{
    static const struct yaml *packages;
    struct diags faults = {0};
    struct map values = {0};
    if (!packages && (packages = yaml_load(data_path("configs/packages.yaml"), &faults)) &&
        packages->kind != NODE_MAP)
        yaml_error(packages, &faults, "expected 'key: value' lines here");
    data_stop_on_fault(&faults);
    vec_push(&names, "default");
    if (!packages)
        BUG("a shipped file is missing without a fault");
    VEC_EACH (const struct yaml, package, &packages->items) {
        const char *key = yaml_key(packages, package_at), *phrase = NULL;
        if (str_after(key, "x-"))
            continue;
        struct table phrases =
            table_read(&(struct field){.key = key, .type = VALUE_TABLE}, package, &faults);
        STR_EACH (name, &names)
            phrase = phrase ? phrase : table_get(&phrases, name);
        if (!table_get(&phrases, "default"))
            yaml_error(package, &faults, "key 'default' is missing");
        map_put(&values, str_format("install:%s", key), phrase);
    }
    data_stop_on_fault(&faults);
    return values;
}

/* Turns each placeholder that VALUES cannot fill into its fallback, or into its name in angle
 * brackets.
 */
static const char *fill_in_general(const char *text, const struct map *values)
{
    struct strs placeholders = regex_all("\\{\\{|\\{([^}]*)\\}", text, strlen(text));
    STR_EACH (placeholder, &placeholders) {
        const char *fallback = strchr(placeholder, '|'), *field = str_until(placeholder, "|");
        if (map_get(values, field))
            continue;
        const char *name = str_format(
            "<%s>", str_replace(strchr(field, ':') ? strchr(field, ':') + 1 : field, "_", " "));
        bool is_condition = str_after(field, "if:") || str_after(field, "unless:");
        text = str_replace(text, str_format("{%s}", placeholder),
                           is_condition ? ""
                           : fallback   ? fallback + 1
                                        : name);
    }
    const char *filled = template_fill(text, values);
    return str_trim(filled ? filled : text);
}

struct advice advice_for(const struct rule *rule, const struct map *values)
{
    struct map all = install_values(distributions());
    map_merge(&all, values);
    if (!map_get(&all, WITH_STEP))
        map_put(&all, WITHOUT_STEP, "");
    const char *summary = template_fill(rule->summary, &all);
    return (struct advice){
        .summary = summary ? summary : fill_in_general(rule->summary, &all),
        .cause = rule->cause ? template_fill(rule->cause, &all) : NULL,
        .fixes = template_fill_all(rule->fixes, &all),
    };
}

struct advice advice_in_general(const struct rule *rule, bool portable)
{
    struct map values = install_values(portable ? (struct strs){0} : distributions());
    map_put(&values, WITHOUT_STEP, "");
    struct advice advice = {
        .summary = fill_in_general(rule->summary, &values),
        .cause = rule->cause ? fill_in_general(rule->cause, &values) : NULL,
    };
    STR_EACH (fix, &rule->fixes)
        if (!strstr(fix, "{" WITH_STEP "}"))
            vec_push(&advice.fixes, fill_in_general(fix, &values));
    return advice;
}
