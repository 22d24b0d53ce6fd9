#include "support/fixture.h"

Test(loop, saxpy_runs_on_each_type_that_it_is_given)
{
    jk_for *saxpy = new_loop("a, x, y", "y[i] = a * x[i] + y[i];");
    jk_vector *x = new_vector("float", 3, (float[]){1, 2, 3});
    jk_vector *y = new_vector("float", 3, (float[]){10, 20, 30});
    assert_ok(jk_for_launch_n(saxpy, 3, JK_ARGS(2.0f, x, y)));
    assert_elements(y, float, 12, 24, 36);

    jk_vector *wide = new_vector("int64_t", 2, (int64_t[]){1LL << 40, -1});
    assert_ok(jk_for_launch_n(saxpy, 2, JK_ARGS(3, wide, wide)));
    assert_elements(wide, int64_t, 1LL << 42, -4);
    cr_assert_eq(stats_of(test_context()).compiles, 2);
}
