/* Every name that the journal can hold has its meaning in the glossary. */
#include "explain/glossary.h"

#include "base/cleanup.h"
#include "base/fs.h"
#include "base/regex.h"
#include "journal/writer.h"

#include <setjmp.h>

#include <cmocka.h>

static void assert_explained(const char *name)
{
    size_t entries = 0;
    for (const struct chapter *chapter = glossary; chapter->title; chapter++)
        for (const struct term *term = chapter->terms; term->name; term++)
            entries += str_equal(term->name, name);
    if (entries != 1)
        fail_msg("%s has %zu entries", name, entries);
}

static void the_names_of_the_enums_are_explained(void **state)
{
    (void)state;
    for (enum reason reason = NO_REASON + 1; reason < REASON_COUNT; reason++)
        assert_explained(reason_name(reason));
    for (enum served served = 0; served < SERVED_COUNT; served++)
        assert_explained(served_name(served));
    for (enum step_kind kind = 0; kind < STEP_KIND_COUNT; kind++)
        if (kind != STEP_LOOP)
            assert_explained(step_kind_name(kind));
}

static void assert_source_explained(const char *path, const char *pattern)
{
    const char *text = fs_text(path);
    struct strs names = regex_all(pattern, text, strlen(text));
    assert_true(names.count > 10);
    STR_EACH (name, &names)
        assert_explained(name);
}

static void causes_of_misses_and_changes_are_explained(void **state)
{
    (void)state;
    assert_source_explained("driver/cache/miss.c", "miss_of\\([^\";]*\"([a-z-]+)\"[, ]");
    assert_source_explained("driver/journal/changes.c", "^    \\{\"([a-z-]+)\",");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_names_of_the_enums_are_explained),
        cmocka_unit_test(causes_of_misses_and_changes_are_explained),
    };
    cleanup_exit(cmocka_run_group_tests(tests, NULL, NULL));
}
