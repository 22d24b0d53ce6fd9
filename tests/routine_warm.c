#include "support/fixture.h"

Test(routine_warm, loop_that_has_run_still_refuses_bad_arguments)
{
    jk_vector *x = new_vector("int", 1, NULL), *foreign;
    assert_ok(jk_vector_create(new_context((jk_options){0}), "int", 1, NULL, &foreign));
    jk_for *loop = new_loop("a, x", "x[i] += a;");
    assert_ok(jk_for_launch_n(loop, 1, JK_ARGS(1, x)));

    jk_arg type_alone = JK_ARG(1);
    type_alone.flags = JK_ARG_TYPE_ONLY;
    assert_fails(jk_for_launch_n(loop, 1, JK_ARGS(1)), JK_ERROR_ARGUMENT, "but got 1");
    assert_fails(jk_for_launch_n(loop, 1, NULL, 2), JK_ERROR_ARGUMENT, "`args` is NULL");
    assert_fails(jk_for_launch_n(loop, 1, JK_ARGS(type_alone, x)), JK_ERROR_ARGUMENT, "type alone");
    assert_fails(jk_for_launch_n(loop, 1, JK_ARGS((jk_arg){0}, x)), JK_ERROR_ARGUMENT,
                 "not made by");
    assert_fails(jk_for_launch_n(loop, 1, JK_ARGS(1, (jk_vector *)NULL)), JK_ERROR_ARGUMENT,
                 "NULL vector");
    assert_fails(jk_for_launch_n(loop, 1, JK_ARGS(1, keep_vector(foreign))), JK_ERROR_ARGUMENT,
                 "another context");
    assert_elements(x, int, 1);
}

Test(routine_warm, alternating_types_each_reach_their_own_code)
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
