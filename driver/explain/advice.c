#include "explain/advice.h"

#include "base/fs.h"
#include "base/regex.h"
#include "base/template.h"
#include "config/layout.h"

#include <ctype.h>

/* This distribution, then those that it is like. */
static struct vec distributions(void)
{
    const char *release = fs_text("/etc/os-release");
    struct vec names = {0}, keys = STRS("^ID=(.*)", "^ID_LIKE=(.*)");
    STR_EACH (key, &keys)
        strs_append(&names, strs_split(release ? regex_first(key, release) : NULL, "\"' "));
    return names;
}

static struct map install_values(struct vec names)
{
    const struct yaml *packages = data_yaml("configs/packages.yaml");
    struct map values = {0};
    vec_push(&names, "default");
    VEC_EACH (const struct yaml, package, &packages->items) {
        const char *phrase = NULL;
        STR_EACH (name, &names)
            phrase = phrase ? phrase : yaml_text(package, name);
        map_put(&values, str_format("install:%s", yaml_key(packages, package_at)), phrase);
    }
    return values;
}

/* Turns each blank that VALUES cannot fill into its fallback, or into its name in capitals. */
static const char *fill_in_general(const char *text, const struct map *values)
{
    struct vec blanks = regex_all("\\{\\{|\\{([^}]*)\\}", text, strlen(text));
    STR_EACH (blank, &blanks) {
        const char *fallback = strchr(blank, '|'), *field = str_until(blank, "|");
        if (map_get(values, field))
            continue;
        char *name = str_copy(strchr(field, ':') ? strchr(field, ':') + 1 : field);
        for (char *c = name; *c; c++)
            *c = (char)toupper((unsigned char)*c);
        text = str_replace(text, str_format("{%s}", blank), fallback ? fallback + 1 : name);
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
    struct map values = install_values(portable ? (struct vec){0} : distributions());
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
