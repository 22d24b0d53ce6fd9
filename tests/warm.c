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

// The last two types are not placed by their alignment alone.
Test(warm, structs_views_and_functors_arrive_between_scalars)
{
    assert_ok(jk_add_code(test_context(), "struct odd { char parts[3]; }; struct empty {};"
                                          "struct alignas(64) line { int parts[16]; };"
                                          "typedef int __attribute__((aligned(16))) padded;"));
    jk_for *loop = new_loop("a, b, v, c, op, t, r, d, e, out, last",
                            "const int all[] = {a, b.parts[2], v[0], op(1, a), t.x, int(t.y[1]),"
                            "                   r[0], d.parts[15], e, last};"
                            "out[i] = all[i];");
    jk_vector *x = new_vector("int", 4, (int[]){10, 11, 12, 13});
    jk_vector *out = new_vector("int", 10, NULL);
    for (int k = 1; k < 4; k++) {
        jk_vector *part = new_slice(x, (size_t)k - 1, 2);
        jk_object *tuple;
        assert_ok(jk_tuple_create(test_context(), "x, y", JK_ARGS((char)-k, part), &tuple));
        assert_ok(jk_for_launch_n(
            loop, 10,
            JK_ARGS((char)k, jk_arg_value("odd", (char[]){0, 0, (char)(2 * k)}, 3),
                    NEW_VIEW(jk_view_reverse, part), jk_arg_value("empty", "", 1),
                    jk_arg_operator(JK_PLUS), keep_value(tuple), jk_arg_read_only(JK_ARG(part)),
                    jk_arg_value("line", (int[16]){[15] = 3 * k}, 64),
                    jk_arg_value("padded", &k, sizeof k), out, (short)-k)));
        assert_elements(out, int, k, 2 * k, 10 + k, 1 + k, -k, 10 + k, 9 + k, 3 * k, k, -k);
    }
    cr_assert_eq(loop->routine.has_warm_builds, on_gpu());
}

Test(warm, loop_with_three_indices_gets_each_launchs_own_box)
{
    jk_for *loop;
    assert_ok(jk_for_create(test_context(), "a, sums", "z, y, x",
                            "atomicAdd(&sums[0], a); atomicAdd(&sums[1], int(z * y * x));", &loop));
    keep_loop(loop);
    for (int k = 1; k < 4; k++) {
        jk_vector *sums = new_vector("int", 2, NULL);
        assert_ok(jk_for_launch_nd(loop, NULL, 3, (int64_t[]){k, -2, 1},
                                   (int64_t[]){k + 2, 0, k + 1}, JK_ARGS(k, sums)));
        assert_elements(sums, int, 4 * k * k, (2 * k + 1) * -3 * k * (k + 1) / 2);
        assert_fails(jk_for_launch_n(loop, 1, JK_ARGS(k, sums)), JK_ERROR_ARGUMENT, "indices");
    }
    cr_assert_eq(loop->routine.has_warm_builds, on_gpu());
}

// All but `step` recurs, and the two boxes have as many points.
Test(warm, long_loop_gets_each_launchs_own_scalars_and_box)
{
    enum { SIDE = 1280, ROWS = 1024 };
    jk_vector *x = new_vector("uint8_t", SIDE * SIDE, NULL);
    jk_for *loop;
    assert_ok(jk_for_create(test_context(), "step, w, x", "r, c", "x[r * w + c] += step;", &loop));
    keep_loop(loop);
    for (int step = 1; step <= 6; step++) {
        int64_t top = step % 2 ? 0 : SIDE - ROWS;
        assert_ok(jk_for_launch_nd(loop, NULL, 2, (int64_t[]){top, 0},
                                   (int64_t[]){top + ROWS, SIDE}, JK_ARGS(step, (int)SIDE, x)));
    }
    const uint8_t *got = read_all(x);
    for (int i = 0; i < SIDE * SIDE; i++)
        if (got[i] != (i / SIDE < ROWS ? 1 + 3 + 5 : 0) + (i / SIDE >= SIDE - ROWS ? 2 + 4 + 6 : 0))
            cr_assert_fail("%d at %d", got[i], i);
}

Test(warm, modules_kernel_that_has_taken_a_value_still_refuses_another_type)
{
    jk_kernel *kernel = kernel_of(
        new_module("__global__ void k(float *out) { *out += 1; }", (jk_module_options){}), "k");
    jk_vector *out = new_vector("float", 1, NULL);
    void *address = jk_vector_address(out);
    for (int turn = 0; turn < 3; turn++) {
        assert_ok(launch_threads(kernel, 1, JK_ARGS(jk_arg_pointer("float *", address))));
        assert_ok(launch_threads(kernel, 1, JK_ARGS(jk_arg_pointer("void*", address))));
        assert_fails(launch_threads(kernel, 1, JK_ARGS(jk_arg_pointer("int *", address))),
                     JK_ERROR_ARGUMENT, "got int *");
        assert_fails(launch_threads(kernel, 1, JK_ARGS(jk_arg_value("float *", &address, 4))),
                     JK_ERROR_ARGUMENT, "4 bytes");
    }
    assert_elements(out, float, 6);
}

Test(warm, value_may_be_spelled_otherwise_but_not_named_or_sized_otherwise)
{
    assert_ok(jk_add_code(test_context(), "struct one { int n; }; struct other { float n; };"));
    jk_for *loop = new_loop("a, out", "out[0] += a.n;");
    jk_vector *out = new_vector("float", 1, NULL);
    for (int turn = 0; turn < 2; turn++) {
        assert_ok(jk_for_launch_n(loop, 1, JK_ARGS(jk_arg_value("one", &(int){1}, 4), out)));
        assert_ok(jk_for_launch_n(loop, 1, JK_ARGS(jk_arg_value(" one ", &(int){10}, 4), out)));
        assert_ok(jk_for_launch_n(loop, 1, JK_ARGS(jk_arg_value("other", &(float){100}, 4), out)));
        assert_fails(jk_for_launch_n(loop, 1, JK_ARGS(jk_arg_value("one", "12345", 5), out)),
                     JK_ERROR_ARGUMENT, "5 bytes");
        assert_fails(jk_for_launch_n(loop, 1, JK_ARGS(jk_arg_value(NULL, &turn, 4), out)),
                     JK_ERROR_ARGUMENT, "NULL");
        assert_fails(jk_for_launch_n(loop, 1, JK_ARGS(jk_arg_type("one"), out)), JK_ERROR_ARGUMENT,
                     "no value");
    }
    assert_elements(out, float, 222);
}

Test(warm, read_only_vector_is_not_taken_for_a_writable_one)
{
    jk_for *loop = new_loop("x", "x[0]++;");
    jk_vector *x = new_vector("int", 1, NULL);
    for (int turn = 0; turn < 2; turn++) {
        assert_ok(jk_for_launch_n(loop, 1, JK_ARGS(x)));
        cr_assert_eq(jk_for_launch_n(loop, 1, JK_ARGS(jk_arg_read_only(JK_ARG(x)))),
                     JK_ERROR_COMPILE);
    }
    assert_elements(x, int, 2);
}

// The struct starts at the second byte, where an int could not.
Test(warm, modules_kernel_gets_its_arguments_where_it_expects_them)
{
    jk_kernel *kernel =
        kernel_of(new_module("struct rgba { unsigned char parts[4]; };\n"
                             "__global__ void k(char gain, rgba colour, int *out, short last)\n"
                             "{ out[threadIdx.x] = gain * colour.parts[threadIdx.x] + last; }",
                             (jk_module_options){}),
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
    struct text names = {};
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
