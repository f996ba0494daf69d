/* The arena, links, and the YAML that is parsed when sycl-cc is built. */
#include "base/cleanup.h"
#include "base/fs.h"
#include "config/layout.h"
#include "config/preparsed.h"

#include <setjmp.h>
#include <unistd.h>

#include <cmocka.h>

static void count_release(void *counter)
{
    ++*(int *)counter;
}

static void a_rewind_undoes_only_what_came_after_the_mark(void **state)
{
    (void)state;
    for (size_t size = 0; size < 40000; size += 997) {
        int before = 0, after = 0;
        const void *outer = mem_mark();
        mem_adopt(&before, count_release);
        const char *kept = str_copy("kept");
        const void *inner = mem_mark();
        mem_adopt(&after, count_release);
        memset(mem_alloc(size), 1, size);
        mem_adopt(&after, count_release);
        mem_rewind(inner);
        assert_true(before == 0 && after == 2);
        assert_null(memchr(mem_alloc(size), 1, size));
        assert_string_equal(kept, "kept");
        mem_rewind(outer);
        assert_true(before == 1 && after == 2);
    }
}

static void formatted_text_may_have_any_length(void **state)
{
    (void)state;
    for (int width = 1; width < 2000; width++)
        assert_int_equal(strchr(str_format("%*s", width, "x"), 'x')[1], '\0');
}

static void links_are_followed_to_their_end(void **state)
{
    (void)state;
    const char *file = temp_path("file"), *near = temp_path("near"), *far = temp_path("far");
    const char *circle = temp_path("circle");
    assert_int_equal(symlink(path_base(file), near) | symlink(near, far) | symlink(circle, circle),
                     0);
    assert_null(path_follow(far));
    assert_true(fs_write(file, "", 0));
    assert_string_equal(path_follow(far), file);
    assert_string_equal(path_follow(file), file);
    assert_null(path_follow(circle));
}

static void assert_same_tree(const struct yaml *a, const struct yaml *b)
{
    assert_int_equal(a->kind, b->kind);
    assert_string_equal(yaml_where(a), yaml_where(b));
    assert_true(a->text == b->text || str_equal(a->text, b->text));
    assert_int_equal(a->keys.count, b->keys.count);
    assert_int_equal(a->items.count, b->items.count);
    VEC_EACH (const struct yaml, key, &a->keys)
        assert_same_tree(key, b->keys.items[key_at]);
    VEC_EACH (const struct yaml, item, &a->items)
        assert_same_tree(item, b->items.items[item_at]);
}

static void preparsed_trees_are_what_the_parser_gives(void **state)
{
    (void)state;
    struct vec files = fs_glob(data_path("targets"), "*/*.yaml"), diags = {0};
    assert_true(files.count > 5);
    strs_append(&files, fs_glob(data_path("configs"), "*.yaml"));
    STR_EACH (file, &files)
        assert_same_tree(preparsed_load(file, &diags), yaml_load(file, &diags));
    /* Only from the table do two loads share their text. */
    assert_ptr_equal(yaml_key(preparsed_load(files.items[0], &diags), 0),
                     yaml_key(preparsed_load(files.items[0], &diags), 0));
}

static void an_edit_that_keeps_the_size_is_read(void **state)
{
    (void)state;
    const char *shipped = fs_text(data_path("targets/families/4-nvptx64.yaml"));
    const char *edited = str_replace(shipped, "NVIDIA", "nvidia"), *copy = temp_path("family.yaml");
    assert_true(fs_write(copy, edited, strlen(edited)));
    assert_string_equal(yaml_text(preparsed_load(copy, &(struct vec){0}), "title"), "nvidia GPUs");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_rewind_undoes_only_what_came_after_the_mark),
        cmocka_unit_test(formatted_text_may_have_any_length),
        cmocka_unit_test(links_are_followed_to_their_end),
        cmocka_unit_test(preparsed_trees_are_what_the_parser_gives),
        cmocka_unit_test(an_edit_that_keeps_the_size_is_read),
    };
    cleanup_exit(cmocka_run_group_tests(tests, NULL, NULL));
}
