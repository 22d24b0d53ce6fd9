// Launches after the first, which on a GPU take a shorter way.
#include <stdio.h>

#include "api/routine/kernel.h"
#include "api/routine/loop.h"
#include "support/module.h"

Test(warm, scalars_of_every_size_arrive_between_vectors)
{
    jk_for *loop =
        new_loop("a, b, x, c, d, e, f, y, g",
                 "const double all[] = {double(a), double(b), double(c), d.imag(), double(e),"
                 "                      f.real(), double(g), double(y.size())};"
                 "x[i + 3] = all[i + 3];");
    jk_vector *x = new_vector("double", 8, NULL), *y = new_vector("char", 9, NULL);
    for (int k = 1; k < 4; k++) {
        assert_ok(jk_for_launch(loop, -3, 5,
                                JK_ARGS((uint8_t)k, jk_arg_half(2 * k), x, k % 2 == 1,
                                        jk_arg_complex_double(0, 3 * k), (short)-k,
                                        jk_arg_complex_float((float)k, 0),
                                        new_slice(y, 0, (size_t)k), (float)k / 2)));
        assert_elements(x, double, k, 2 * k, k % 2, 3 * k, -k, k, k / 2.0, k);
    }
    cr_assert_eq(loop->routine.has_warm_builds, on_gpu());
}

// The struct starts at the second byte, where an int could not.
Test(warm, modules_kernel_gets_its_arguments_where_it_expects_them)
{
    jk_kernel *kernel =
        kernel_of(new_module("struct rgba { unsigned char parts[4]; };\n"
                             "__global__ void k(char gain, rgba colour, int *out, short last)\n"
                             "{ out[threadIdx.x] = gain * colour.parts[threadIdx.x] + last; }",
                             (jk_module_options){0}),
                  "k");
    jk_vector *out = new_vector("int", 4, NULL);
    for (int k = 1; k < 4; k++) {
        assert_ok(jk_kernel_launch(kernel, &(jk_launch){.grid.x = 1, .block.x = 4},
                                   JK_ARGS((char)k, 0x04030201, out, (short)-k)));
        assert_elements(out, int, 0, k, 2 * k, 3 * k);
    }
    cr_assert_eq(kernel->routine.has_warm_builds, on_gpu());
}

Test(warm, kernel_gets_each_launchs_own_sizes)
{
    jk_kernel *kernel =
        new_kernel("seen", "seen[0] = gridDim.x * 100 + gridDim.y * 10 + gridDim.z;"
                           "seen[1] = blockDim.x * 100 + blockDim.y * 10 + blockDim.z;");
    jk_vector *seen = new_vector("int", 2, NULL);
    int block;
    assert_ok(jk_kernel_block_size(kernel, NULL, JK_ARGS(seen), &block));
    for (int k = 0; k < 3; k++) {
        assert_ok(jk_kernel_launch(kernel, &(jk_launch){.grid = {2, k, 3}, .block = {4, 5, k}},
                                   JK_ARGS(seen)));
        assert_elements(seen, int, 203 + 10 * MAX(k, 1), 450 + MAX(k, 1));
        assert_ok(jk_kernel_launch_n(kernel, 2 * block + k, JK_ARGS(seen)));
        assert_elements(seen, int, k ? 311 : 211, 100 * block + 11);
    }
}

Test(warm, kernel_that_has_run_still_refuses_bad_sizes)
{
    jk_kernel *kernel = new_kernel("x", "__launch_bounds__(128); if (!threadIdx.x) x[0]++;");
    jk_vector *x = new_vector("int", 1, NULL);
    assert_ok(jk_kernel_launch_n(kernel, 1, JK_ARGS(x)));
    const jk_launch wrong[] = {
        {.grid = {.x = -2}, .block = {.x = 1}},
        {.grid = {.x = (1LL << 32) + 1}, .block = {.x = 1}},
        {.grid = {.x = 1, .z = -1}, .block = {.x = 1}},
        {.grid = {.x = 1}, .block = {.x = 1, .y = (1LL << 32) + 1}},
        {.grid = {.x = 1}, .block = {.x = 1, .z = 65}},
        {.grid = {.x = 1}, .block = {.x = 64, .y = 32}},
        {.grid = {.x = 1}, .block = {.x = 1}, .shared_bytes = 1ULL << 32},
    };
    for (size_t i = 0; i < COUNT_OF(wrong); i++) {
        jk_status status = jk_kernel_launch(kernel, &wrong[i], JK_ARGS(x));
        cr_assert(status == JK_ERROR_ARGUMENT || status == JK_ERROR_LIMIT, "case %zu", i);
    }
    assert_ok(jk_kernel_launch_n(kernel, 0, JK_ARGS(x)));
    assert_elements(x, int, 1);
    cr_assert_eq(kernel->routine.calls, 0);
}

Test(warm, arguments_arrive_on_both_sides_of_the_buffers_limit)
{
    enum { MOST = 128 };
    jk_vector *x = new_vector("int", 1, NULL), *one = new_vector("int", 1, (int[]){1});
    jk_arg args[MOST];
    struct text names = {0};
    text_add(&names, "step");
    args[0] = JK_ARG(one);
    for (size_t count = 1; count < MOST; count++) {
        text_format(&names, ", p%zu", count);
        args[count] = JK_ARG(x);
        char body[64];
        (void)snprintf(body, sizeof body, "p%zu[0] += p%zu.size() + step[0];", count, count);
        jk_for *loop = count >= MOST - 2 ? new_loop(text_string(&names), body) : NULL;
        for (int turn = 0; loop && turn < 2; turn++)
            assert_ok(jk_for_launch_n(loop, 1, args, count + 1));
    }
    text_free(&names);
    assert_elements(x, int, 8);
}
