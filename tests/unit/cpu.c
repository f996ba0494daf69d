/* The part of a cache key that no command line can change: this machine's CPU. */
#include "base/cleanup.h"
#include "base/machine.h"
#include "base/str.h"

#include <setjmp.h>

#include <cmocka.h>

static const char xeon[] = "vendor_id\t: GenuineIntel\ncpu family\t: 6\nmodel\t\t: 143\n"
                           "stepping\t: 8\ncpu MHz\t\t: 2000\nflags\t\t: sse2 avx512f\n";

static void another_model_or_feature_is_another_cpu(void **state)
{
    (void)state;
    struct strs values = STRS("GenuineIntel", ": 6", "143", ": 8", "avx512f");
    STR_EACH (value, &values)
        assert_string_not_equal(cpu_in(xeon),
                                cpu_in(str_replace(xeon, value, str_format("%s0", value))));
}

static void the_clock_speed_does_not_count(void **state)
{
    (void)state;
    assert_string_equal(cpu_in(xeon), cpu_in(str_replace(xeon, "2000", "3100")));
}

static void a_cpu_without_all_fields_is_unknown(void **state)
{
    (void)state;
    assert_null(cpu_in(""));
    assert_null(cpu_in(str_replace(xeon, "flags", "Features")));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(another_model_or_feature_is_another_cpu),
        cmocka_unit_test(the_clock_speed_does_not_count),
        cmocka_unit_test(a_cpu_without_all_fields_is_unknown),
    };
    cleanup_exit(cmocka_run_group_tests(tests, NULL, NULL));
}
