#include "support/fixture.h"

static jk_vector *ints(size_t count)
{
    int *host = test_memory(count * sizeof *host);
    for (size_t i = 0; i < count; i++)
        host[i] = (int)i;
    return new_vector("int", count, host);
}

Test(view, rearranging_views_nest_and_write_through)
{
    jk_vector *x = ints(10);
    jk_vector *odd_down =
        new_slice(NEW_VIEW(jk_view_strided, NEW_VIEW(jk_view_reverse, x), 2), 1, 3);
    cr_assert_null(jk_vector_address(odd_down));
    assert_elements(odd_down, int, 7, 5, 3);

    jk_vector *picked =
        NEW_VIEW(jk_view_permutation, odd_down, new_vector("uint8_t", 2, (uint8_t[]){2, 0}));
    run_body("v", "v[i] += 100 * v.size();", 2, JK_ARGS(picked));
    assert_ok(jk_vector_write(odd_down, 1, 1, &(int){-1}));
    assert_elements(x, int, 0, 1, 2, 203, 4, -1, 6, 207, 8, 9);
}

Test(view, computed_views_give_their_elements_and_refuse_writes)
{
    jk_context *context = test_context();
    jk_vector *counter = NEW_VIEW(jk_view_counter, context, 4, JK_ARG(0.5), JK_ARG(-2));
    assert_elements(counter, double, 0.5, -1.5, -3.5, -5.5);
    assert_elements(NEW_VIEW(jk_view_constant, context, 2, JK_ARG((short)7)), short, 7, 7);
    assert_elements(NEW_VIEW(jk_view_transform, counter, "int", new_functor("x", "return x * x;")),
                    int, 0, 2, 12, 30);
    assert_elements(NEW_VIEW(jk_view_transform, ints(2), NULL, jk_arg_operator(JK_NEGATE)), int, 0,
                    -1);

    jk_vector *discard = NEW_VIEW(jk_view_discard, context, "float", 2);
    run_body("v", "v[i] = 5; v[i] += 1;", 2, JK_ARGS(discard));
    assert_elements(discard, float, 0, 0);

    jk_vector *pairs =
        NEW_VIEW(jk_view_constant, context, 1, jk_arg_value("int2", (int[]){1, 2}, 8));
    assert_fails(jk_for_launch_n(new_loop("v", "v[i] = int2{};"), 1, JK_ARGS(pairs)),
                 JK_ERROR_COMPILE, "v: view of int2");
}

Test(view, zip_has_named_members_and_reads_back_as_c_structs)
{
    struct row {
        char flag;
        double value;
    };
    jk_vector *flags = new_vector("char", 3, "abc"),
              *values = new_vector("double", 3, (double[]){1, 2, 3});
    jk_vector *rows = NEW_VIEW(jk_view_zip, test_context(), "flag, value", JK_ARGS(flags, values));
    jk_vector *copies = new_vector(jk_vector_type(rows), 3, NULL);
    run_body("rows, copies", "rows[i].value *= 2; copies[i] = rows[i];", 3, JK_ARGS(rows, copies));
    const struct row *host = read_all(copies);
    cr_assert(host[2].flag == 'c' && host[2].value == 6);

    jk_vector *other = NEW_VIEW(jk_view_zip, test_context(), "a, b", JK_ARGS(ints(3), ints(3)));
    run_body("rows, other", "rows[0] = {'x', 0.5}; rows[1] = rows[2]; rows[2] = other[1];", 1,
             JK_ARGS(rows, other));
    assert_elements(flags, char, 'x', 'c', 1);
    host = read_all(NEW_VIEW(jk_view_reverse, rows));
    cr_assert(host[0].value == 1 && host[1].value == 6 && host[2].value == 0.5);
}

Test(view, zips_nest_hold_any_view_and_compare_in_member_order)
{
    jk_context *context = test_context();
    jk_vector *out = new_vector("int", 3, NULL);
    jk_vector *inner = NEW_VIEW(jk_view_zip, context, "low, none",
                                JK_ARGS(new_vector("int", 3, (int[]){9, 1, 1}),
                                        NEW_VIEW(jk_view_discard, context, "int", 3)));
    jk_vector *outer = NEW_VIEW(jk_view_zip, context, "high, rest",
                                JK_ARGS(new_vector("int", 3, (int[]){1, 2, 2}), inner));
    run_body("v, out",
             "decltype(v)::value_t first = v[0];"
             "out[0] = first < v[1]; out[1] = v[1] == v[2]; v[2] = first; out[2] = v[2].rest.low;",
             1, JK_ARGS(outer, out));
    assert_elements(out, int, 1, 1, 9);
}

Test(view, custom_reads_and_writes_through_the_users_bodies)
{
    jk_vector *bits = new_vector("unsigned", 1, NULL);
    const char *read = "return words[i / 32] >> i % 32 & 1;";
    const char *write = "if (value) atomicOr(&words[i / 32], 1u << i % 32);";
    jk_vector *flags =
        NEW_VIEW(jk_view_custom, test_context(), "bool", 4, read, write, "words", JK_ARGS(bits));
    run_body("flags", "flags[i] = i != 1;", 4, JK_ARGS(flags));
    assert_elements(bits, unsigned, 13);
    assert_elements(flags, bool, 1, 0, 1, 1);

    jk_vector *typo =
        NEW_VIEW(jk_view_custom, test_context(), "int", 1, "\nreturn oops;", NULL, NULL, NULL, 0);
    assert_fails(jk_vector_read(typo, 0, 1, &(int){0}), JK_ERROR_COMPILE, "read:2:8: error");
}

Test(view, array_indexes_in_either_order_and_with_strides)
{
    jk_vector *x = ints(14), *out = new_vector("int", 3, NULL);
    jk_for *probe = new_loop(
        "a, out", "out[0] = a(1, 2); out[1] = a.extent(0) * 10 + a.rank(); out[2] = a[1];");
    const int64_t extents[] = {3, 4};
    assert_ok(jk_for_launch_n(
        probe, 1, JK_ARGS(NEW_VIEW(jk_view_array, x, 2, extents, NULL, 1, JK_ORDER_C), out)));
    assert_elements(out, int, 7, 32, 2);
    assert_ok(jk_for_launch_n(
        probe, 1, JK_ARGS(NEW_VIEW(jk_view_array, x, 2, extents, NULL, 0, JK_ORDER_FORTRAN), out)));
    assert_elements(out, int, 7, 32, 1);

    jk_vector *flipped =
        NEW_VIEW(jk_view_array, x, 2, (int64_t[]){2, 3}, (int64_t[]){-6, 2}, 7, JK_ORDER_C);
    assert_elements(flipped, int, 7, 9, 11, 1, 3, 5);
}

Test(view, works_in_a_constant_and_a_kernel_and_read_only)
{
    jk_vector *x = ints(3), *out = new_vector("int", 3, NULL),
              *reversed = NEW_VIEW(jk_view_reverse, x);
    jk_vector *zipped = NEW_VIEW(jk_view_zip, test_context(), "up, down", JK_ARGS(x, reversed));
    assert_ok(jk_set_constant(test_context(), "table", JK_ARG(zipped)));
    jk_kernel *kernel =
        new_kernel("v", "JK_GRID_STRIDE(i, v.size()) v[i] = 10 * table[i].up + table[i].down;");
    jk_vector *backwards = NEW_VIEW(jk_view_reverse, out);
    assert_ok(jk_kernel_launch_n(kernel, 3, JK_ARGS(backwards)));
    assert_elements(out, int, 20, 11, 2);
    assert_fails(jk_kernel_launch_n(kernel, 3, JK_ARGS(jk_arg_read_only(JK_ARG(backwards)))),
                 JK_ERROR_COMPILE, "kernel:1:");
}

Test(view, every_shape_sees_through_views_to_overlaps)
{
    enum { N = 5000 };
    jk_context *context = test_context();
    jk_vector *x = new_vector("short", N + 1, NULL);
    jk_vector *apart = NEW_VIEW(jk_view_zip, context, "to, from",
                                JK_ARGS(new_slice(x, 0, N), new_vector("short", N, NULL)));
    jk_vector *shifted =
        NEW_VIEW(jk_view_zip, context, "to, from", JK_ARGS(new_slice(x, 1, N), new_slice(x, 0, N)));
    jk_for *apart_loop = new_loop("v", "v[i].to = v[i].from + 1;");
    jk_for *shifted_loop = new_loop("v", "v[i].to = 3; v[i].to = v[i + 1].from + 1;");
    for (jk_shape shape = JK_SHAPE_PLAIN; shape <= JK_SHAPE_PACKED; shape++) {
        jk_shape got;
        assert_ok(jk_for_set_shape(apart_loop, shape));
        assert_ok(jk_for_set_shape(shifted_loop, shape));
        assert_ok(jk_for_shape(apart_loop, N, JK_ARGS(apart), &got));
        cr_assert_eq(got, on_gpu() ? shape : JK_SHAPE_PLAIN);
        assert_ok(jk_for_launch_n(apart_loop, N, JK_ARGS(apart)));
        assert_ok(jk_for_launch_n(shifted_loop, N - 1, JK_ARGS(shifted)));
        const short *host = read_all(x);
        int wrong = 0;
        for (int i = 0; i <= N; i++)
            wrong += host[i] != (i == 0 ? 1 : i < N ? 4 : 0);
        cr_assert_eq(wrong, 0);
    }
}

Test(view, making_one_compiles_nothing_and_equal_ones_share_a_build)
{
    jk_for *loop = new_loop("v, out", "out[i] = v[i].a + v[i].b;");
    jk_vector *out = new_vector("int", 2, NULL);
    for (int step = 1; step <= 2; step++) {
        jk_vector *counter = NEW_VIEW(jk_view_counter, test_context(), 2, JK_ARG(0), JK_ARG(step));
        jk_vector *doubled =
            NEW_VIEW(jk_view_transform, ints(2), NULL, new_functor("x", "return 2 * x;"));
        assert_ok(jk_for_launch_n(
            loop, 2,
            JK_ARGS(NEW_VIEW(jk_view_zip, test_context(), "a, b", JK_ARGS(counter, doubled)),
                    out)));
        assert_elements(out, int, 0, 2 + step);
    }
    cr_assert_eq(stats_of(test_context()).compiles, 1);
}

Test(view, debug_mode_checks_the_views_own_range_and_the_sources)
{
    use_options((jk_options){.debug = JK_ON});
    jk_vector *x = new_vector("int", 8, NULL);
    jk_for *store = new_loop("v", "v[i] = 1;");
    jk_vector *front = new_slice(NEW_VIEW(jk_view_reverse, x), 0, 2);
    jk_vector *picked = NEW_VIEW(jk_view_permutation, x, new_vector("int", 1, (int[]){8}));
    jk_vector *custom = NEW_VIEW(jk_view_custom, test_context(), "int", 2, "return 0;",
                                 "x[i] = value;", "x", JK_ARGS(x));
    assert_fails(jk_for_launch(store, 2, 3, JK_ARGS(front)), JK_ERROR_DEVICE,
                 "index 2 is out of range for v, whose size is 2");
    assert_fails(jk_for_launch(store, 0, 1, JK_ARGS(picked)), JK_ERROR_DEVICE,
                 "index 8 is out of range for v, whose size is 8");
    assert_fails(jk_for_launch(store, 1, 2, JK_ARGS(picked)), JK_ERROR_DEVICE,
                 "index 1 is out of range for v, whose size is 1");
    assert_fails(jk_for_launch(store, 2, 3, JK_ARGS(custom)), JK_ERROR_DEVICE, "index 2 is out");

    jk_for *corner;
    assert_ok(jk_set_constant(
        test_context(), "grid",
        JK_ARG(NEW_VIEW(jk_view_array, x, 2, (int64_t[]){2, 4}, NULL, 0, JK_ORDER_C))));
    assert_ok(jk_for_create(test_context(), "", "i, j", "grid(i, j) = 1;", &corner));
    assert_fails(
        jk_for_launch_nd(keep_loop(corner), NULL, 2, (int64_t[]){0, 4}, (int64_t[]){1, 5}, NULL, 0),
        JK_ERROR_DEVICE, "index 4 is out of range for grid, whose size is 4, in iteration (0, 4)");
    assert_elements(x, int, 0, 0, 0, 0, 0, 0, 0, 0);
}

Test(view, bad_views_are_refused)
{
    jk_context *context = test_context();
    jk_vector *x = ints(6), *view;
    assert_fails(jk_view_strided(x, 0, &view), JK_ERROR_ARGUMENT, "at least 1");
    assert_fails(jk_view_permutation(x, new_vector("float", 1, NULL), &view), JK_ERROR_ARGUMENT,
                 "integers");
    assert_fails(jk_view_constant(context, 1, JK_ARG(x), &view), JK_ERROR_ARGUMENT, "a vector");
    assert_fails(jk_view_constant(context, SIZE_MAX, JK_ARG(1), &view), JK_ERROR_ARGUMENT,
                 "negative");
    assert_fails(jk_view_transform(x, NULL, JK_ARG(JK_NEGATE), &view), JK_ERROR_ARGUMENT,
                 "jk_arg_operator");
    assert_fails(jk_view_zip(context, "a, b", JK_ARGS(x, ints(5)), &view), JK_ERROR_ARGUMENT,
                 "has 5 elements, and the first has 6");
    assert_fails(jk_view_zip(context, "a, b", JK_ARGS(x, 1), &view), JK_ERROR_ARGUMENT,
                 "not a vector");
    assert_fails(jk_view_zip(context, "a", JK_ARGS(x, x), &view), JK_ERROR_ARGUMENT,
                 "1 names but 2");
    assert_fails(jk_view_array(x, 2, (int64_t[]){2, 4}, NULL, 0, JK_ORDER_C, &view),
                 JK_ERROR_ARGUMENT, "0 to 7 of a vector of 6");
    assert_fails(jk_view_array(x, 1, (int64_t[]){2}, (int64_t[]){-1}, 0, JK_ORDER_C, &view),
                 JK_ERROR_ARGUMENT, "element -1");
    assert_fails(jk_view_array(x, 2, (int64_t[]){1LL << 40, 1LL << 40}, NULL, 0, JK_ORDER_C, &view),
                 JK_ERROR_ARGUMENT, "overflows");
}

Test(view, nesting_works_up_to_its_limit_and_is_refused_past_it)
{
    jk_vector *deep = ints(2), *wide = deep, *next;
    for (int depth = 0; depth < 64; depth++)
        deep = NEW_VIEW(jk_view_reverse, deep);
    assert_elements(deep, int, 0, 1);
    assert_fails(jk_view_reverse(deep, &next), JK_ERROR_LIMIT, "64 deep");

    while (jk_view_permutation(wide, wide, &next) == JK_OK)
        wide = keep_vector(next);
    assert_contains(jk_last_error(), "2048 parts");
}
