#include "support/fixture.h"

Test(binding, loop_that_has_run_still_refuses_bad_arguments)
{
    jk_vector *x = new_vector("int", 1, NULL), *foreign;
    assert_ok(jk_vector_create(new_context((jk_options){}), "int", 1, NULL, &foreign));
    jk_for *loop = new_loop("a, x", "x[i] += a;");
    assert_ok(jk_for_launch_n(loop, 1, JK_ARGS(1, x)));

    jk_arg type_alone = JK_ARG(1);
    type_alone.flags = JK_ARG_TYPE_ONLY;
    assert_fails(jk_for_launch_n(loop, 1, JK_ARGS(1)), JK_ERROR_ARGUMENT, "but got 1");
    assert_fails(jk_for_launch_n(loop, 1, NULL, 2), JK_ERROR_ARGUMENT, "`args` is NULL");
    assert_fails(jk_for_launch_n(loop, 1, JK_ARGS(type_alone, x)), JK_ERROR_ARGUMENT, "type alone");
    assert_fails(jk_for_launch_n(loop, 1, JK_ARGS((jk_arg){}, x)), JK_ERROR_ARGUMENT,
                 "not made by");
    assert_fails(jk_for_launch_n(loop, 1, JK_ARGS(1, (jk_vector *)NULL)), JK_ERROR_ARGUMENT,
                 "NULL vector");
    assert_fails(jk_for_launch_n(loop, 1, JK_ARGS(1, keep_vector(foreign))), JK_ERROR_ARGUMENT,
                 "another context");
    assert_elements(x, int, 1);
}

Test(binding, alternating_types_each_reach_their_own_code)
{
    jk_vector *whole = new_vector("int", 1, NULL), *real = new_vector("double", 1, NULL);
    jk_kernel *kernel = new_kernel("a, x", "if (!threadIdx.x) x[0] += a * x.size();");
    for (int round = 0; round < 3; round++) {
        assert_ok(jk_kernel_launch_n(kernel, 1, JK_ARGS(2, whole)));
        assert_ok(jk_kernel_launch_n(kernel, 1, JK_ARGS(2, real)));
        assert_ok(jk_kernel_launch_n(kernel, 1, JK_ARGS(0.5f, real)));
    }
    assert_elements(whole, int, 6);
    assert_elements(real, double, 7.5);
}

Test(binding, variants_that_share_leading_types_are_each_found_again)
{
    jk_vector *sum = new_vector("int", 1, NULL);
    jk_for *loop = new_loop("a, b, sum", "sum[0] += 10 * sizeof a + sizeof b;");
    jk_arg values[] = {JK_ARG((char)0), jk_arg_value("float2", (float[2]){}, 8)};
    for (int launch = 0; launch < 8; launch++)
        assert_ok(
            jk_for_launch_n(loop, 1, JK_ARGS(values[launch / 2 % 2], values[launch % 2], sum)));
    assert_elements(sum, int, 2 * (11 + 18 + 81 + 88));
    cr_assert_eq(stats_of(test_context()).compiles, 4);
    cr_assert_eq(stats_of(test_context()).memory_hits, 0);
}
