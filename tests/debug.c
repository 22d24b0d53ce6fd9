#include "support/fixture.h"

static void use_debug(void)
{
    use_options((jk_options){.debug = JK_ON});
}

Test(debug, bad_write_is_named_and_not_carried_out, .init = use_debug)
{
    jk_vector *whole = new_vector("int", 6, NULL), *x = new_slice(whole, 1, 4);
    jk_for *loop = new_loop("shift, x", "x[i + shift] = 9;");
    assert_ok(jk_for_set_name(loop, "shifted"));
    assert_fails(jk_for_launch(loop, 2, 4, JK_ARGS(1, x)), JK_ERROR_DEVICE,
                 "shifted: index 4 is out of range for x, whose size is 4, in iteration 3");
    assert_fails(jk_for_launch(loop, -7, -6, JK_ARGS(6, x)), JK_ERROR_DEVICE,
                 "index -1 is out of range for x, whose size is 4, in iteration -7");
    assert_ok(jk_for_launch_n(loop, 1, JK_ARGS(0, x)));
    assert_elements(whole, int, 0, 9, 0, 0, 9, 0);
}

Test(debug, each_launch_over_a_box_names_its_point, .init = use_debug)
{
    jk_vector *x = new_vector("int", 4, NULL);
    jk_for *loop;
    assert_ok(jk_for_create(test_context(), "x", "r, c", "x[r + c] = 1;", &loop));
    keep_loop(loop);
    for (int turn = 0; turn < 2; turn++)
        assert_fails(jk_for_launch_nd(loop, NULL, 2, NULL, (int64_t[]){2, 4}, JK_ARGS(x)),
                     JK_ERROR_DEVICE, "in iteration (1, 3)");
}

Test(debug, kernel_names_the_thread_and_survives_a_wild_index, .init = use_debug)
{
    jk_vector *x = new_vector("double", 1, NULL), *y = new_vector("double", 1, NULL);
    jk_kernel *kernel =
        new_kernel("x, y", "if (threadIdx.y == 2 && blockIdx.x == 5) x[0] = y[1ll << 50];");
    assert_fails(jk_kernel_launch(kernel, &(jk_launch){.grid = {.x = 8}, .block = {.x = 1, .y = 4}},
                                  JK_ARGS(x, y)),
                 JK_ERROR_DEVICE, "for y, whose size is 1, in thread (0, 2, 0) of block (5, 0, 0)");
    assert_ok(jk_wait(test_context()));
}

Test(debug, constant_vector_is_checked_too, .init = use_debug)
{
    assert_ok(jk_set_constant(test_context(), "table", JK_ARG(new_vector("int", 2, NULL))));
    assert_fails(jk_for_launch_n(new_loop("out", "out[i] = table[i];"), 3,
                                 JK_ARGS(new_vector("int", 3, NULL))),
                 JK_ERROR_DEVICE, "index 2 is out of range for table");
}

Test(debug, leaves_no_trace_when_off)
{
    compile_only_context();
    char *ptx;
    assert_ok(jk_for_ptx(new_loop("x", "x[i] = 1;"), 1, JK_ARGS(jk_arg_vector_type("int")), &ptx));
    cr_assert(!strstr(ptx, "jk_fault") && !strstr(ptx, ".loc"));
    jk_free(ptx);
}
