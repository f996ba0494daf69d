#include "config/exception.h"

#include "base/fs.h"
#include "base/regex.h"

#include <fnmatch.h>

static const struct field fields[] = {
    FIELD(exception, sources, .holds = VALUE_TEXTS, .required = true),
    FIELD(exception, without, .holds = VALUE_TEXTS, .required = true),
    {0},
};

/* fnmatch would take each of these mistakes literally, and match nothing. */
static const char *pattern_mistake(const char *pattern)
{
    if (!*pattern)
        return "it is empty";
    for (const char *at = pattern; *at; at++) {
        if (*at == '\\' && !*++at)
            return "it ends in a backslash";
        if (at > pattern && at[-1] == '\\')
            continue;
        if (*at == '[' && !regex_test("\\A\\[[!^]?+[^/][^/]*?\\]", at, NULL))
            return "a [ is not closed";
        if (*at == '{')
            return "braces are not expanded, so give a list of patterns";
    }
    return NULL;
}

void exceptions_read(struct exceptions *exceptions, const struct yaml *node, struct diags *diags)
{
    struct nodes entries = yaml_items(node);
    VEC_EACH (const struct yaml, entry, &entries) {
        struct exception *exception =
            entry->kind == NODE_NULL ? NULL : schema_read(SCHEMA(exception, fields), entry, diags);
        if (!exception)
            continue;
        struct nodes patterns = yaml_items(exception->sources);
        VEC_EACH (const struct yaml, pattern, &patterns) {
            const char *text = pattern->text ? pattern->text : "", *mistake = pattern_mistake(text);
            if (mistake)
                yaml_error(pattern, diags, "the pattern '%s' is malformed: %s", text, mistake);
        }
        vec_push(exceptions, exception);
    }
}

/* Both are lists of names. ** stands for any number of them, and a folder for all below it. */
static bool names_match(struct strs pattern, struct strs path)
{
    if (!pattern.count)
        return true;
    bool is_any = str_equal(pattern.items[0], "**");
    if (is_any && names_match(strs_from(&pattern, 1), path))
        return true;
    return path.count && fnmatch(pattern.items[0], path.items[0], 0) == 0 &&
           names_match(strs_from(&pattern, is_any ? 0 : 1), strs_from(&path, 1));
}

/* The names of PATH below the place to which the leading part of *PATTERN leads from FOLDER. That
 * part, which has no wildcards, is taken off. False if PATH lies elsewhere. */
static bool below_start(const char *folder, struct strs *pattern, const char *path,
                        struct strs *rest)
{
    while (pattern->count > 1 && !strpbrk(pattern->items[0], "*?[\\")) {
        folder = path_join(folder, pattern->items[0]);
        *pattern = strs_from(pattern, 1);
    }
    const char *start = path_real(folder),
               *below = start ? str_after(path, path_join(start, "")) : NULL;
    *rest = strs_split(below, "/");
    return below;
}

bool exception_covers(const struct exception *exception, const char *source)
{
    const char *folder = path_real(path_dir(source));
    struct strs patterns = yaml_strings(exception->sources), rest;
    STR_EACH (text, &patterns) {
        struct strs pattern = strs_split(text, "/");
        if (folder &&
            below_start(*text == '/' ? "/" : path_dir(exception->sources->file), &pattern,
                        path_join(folder, path_base(source)), &rest) &&
            names_match(pattern, rest))
            return true;
    }
    return false;
}
