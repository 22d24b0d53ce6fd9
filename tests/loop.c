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

Test(loop, range_may_begin_below_zero)
{
    jk_vector *out = new_vector("int64_t", 5, NULL);
    assert_ok(
        jk_for_launch(new_loop("out", "out[i + 3] = i - 1 >= 0 ? 100 : i;"), -3, 2, JK_ARGS(out)));
    assert_elements(out, int64_t, -3, -2, -1, 0, 100);
}

Test(loop, range_may_touch_the_limits_of_int64)
{
    jk_vector *out = new_vector("int", 4, NULL);
    jk_for *loop = new_loop("first, out", "atomicAdd(&out[i - first], 1);");
    for (jk_shape shape = JK_SHAPE_PLAIN; shape <= JK_SHAPE_PACKED; shape++) {
        assert_ok(jk_for_set_shape(loop, shape));
        assert_ok(jk_for_launch(loop, INT64_MAX - 3, INT64_MAX, JK_ARGS(INT64_MAX - 3, out)));
        assert_ok(jk_for_launch(loop, INT64_MIN, INT64_MIN + 2, JK_ARGS(INT64_MIN, out)));
    }
    assert_elements(out, int, 6, 6, 3, 0);
}

Test(loop, return_ends_one_iteration)
{
    jk_vector *out = new_vector("int", 4, NULL);
    run_body("out", "if (i % 2) return; out[i] = 7;", 4, JK_ARGS(out));
    assert_elements(out, int, 7, 0, 7, 0);
}

Test(loop, empty_range_launches_nothing_and_empty_vector_is_an_argument)
{
    jk_vector *out = new_vector("int64_t", 1, (int64_t[]){-1}),
              *empty = new_vector("float", 0, NULL);
    jk_for *loop = new_loop("out, empty", "out[0] = empty.size();");
    assert_ok(jk_for_launch(loop, 5, 5, JK_ARGS(out, empty)));
    assert_elements(out, int64_t, -1);
    assert_ok(jk_for_launch_n(loop, 1, JK_ARGS(out, empty)));
    assert_elements(out, int64_t, 0);
}

Test(loop, each_of_more_than_2_to_the_32_iterations_runs_once)
{
    // The CPU is given less to do in each.
    int64_t n = (1LL << 32) + 1027;
    jk_vector *counts = new_vector("uint8_t", on_gpu() ? (size_t)n : 2048, NULL);
    int64_t skipped = n - (int64_t)jk_vector_count(counts);
    jk_for *count = new_loop(
        "counts, skipped", on_gpu() ? "counts[i]++;" : "if (i >= skipped) counts[i - skipped]++;");
    jk_shape last = on_gpu() ? JK_SHAPE_PACKED : JK_SHAPE_PLAIN;
    for (jk_shape shape = JK_SHAPE_PLAIN; shape <= last; shape++) {
        assert_ok(jk_for_set_shape(count, shape));
        assert_ok(jk_for_launch_n(count, n, JK_ARGS(counts, skipped)));
    }

    jk_vector *wrong = new_vector("int", 1, NULL);
    run_body("counts, runs, wrong", "if (counts[i] != runs) wrong[0] = 1;", n - skipped,
             JK_ARGS(counts, (int)last, wrong));
    assert_elements(wrong, int, 0);
}

Test(loop, range_past_one_grid_is_split)
{
    skip_without_gpu();
    jk_vector *marks = new_vector("int", 5, NULL);
    run_body("marks", "if (i % (1ll << 39) == 0) atomicAdd(&marks[i >> 39], 1);", (1LL << 41) + 1,
             JK_ARGS(marks));
    assert_elements(marks, int, 1, 1, 1, 1, 1);
}

Test(loop, bad_launches_are_refused_before_compiling)
{
    jk_vector *x = new_vector("float", 1, NULL);
    jk_for *loop = new_loop("a, x, y", "y[i] = a * x[i];");
    cr_assert_eq(jk_for_param_count(loop), 3);
    assert_fails(jk_for_launch_n(loop, 1, JK_ARGS(1, x)), JK_ERROR_ARGUMENT,
                 "jk_for_launch_n: the loop takes 3 arguments (a, x, y) but got 2");
    assert_fails(jk_for_launch_n(loop, -1, JK_ARGS(1, x, x)), JK_ERROR_ARGUMENT, "negative");
    assert_fails(jk_for_launch(loop, 2, 1, JK_ARGS(1, x, x)), JK_ERROR_ARGUMENT, "after its end");
    assert_fails(jk_for_launch_n(loop, 1, JK_ARGS(1, (jk_vector *)NULL, x)), JK_ERROR_ARGUMENT,
                 "argument 2 (x): it is a NULL vector");
    assert_fails(jk_for_launch_n(loop, 1, JK_ARGS((jk_arg){}, x, x)), JK_ERROR_ARGUMENT,
                 "not made by");
    assert_fails(jk_for_launch_n(loop, 1, JK_ARGS(jk_arg_type("float"), x, x)), JK_ERROR_ARGUMENT,
                 "type alone");
    cr_assert_eq(stats_of(test_context()).compiles, 0);
}

Test(loop, vector_of_another_context_is_refused)
{
    jk_vector *foreign;
    assert_ok(jk_vector_create(new_context((jk_options){}), "int", 1, NULL, &foreign));
    assert_fails(jk_for_launch_n(new_loop("x", "x[i] = 1;"), 1, JK_ARGS(keep_vector(foreign))),
                 JK_ERROR_ARGUMENT, "another context");
}

Test(loop, parameters_may_have_the_names_that_generated_code_would)
{
    jk_vector *out = new_vector("int", 1, NULL);
    run_body("n, begin, end, tid, size, jk_index, jk_type0, jk, int64_t, min, out",
             "out[i] = n + begin + end + tid + size + jk_index + jk_type0 + jk + int64_t + min;", 1,
             JK_ARGS(1, 2, 4, 8, 16, 32, 64, 128, 256, 512, out));
    assert_elements(out, int, 1023);
}

Test(loop, body_sees_size_data_and_value_type)
{
    jk_vector *x = new_vector("short", 3, (short[]){5, 6, 7}), *out = new_vector("int", 3, NULL);
    run_body("x, out",
             "out[0] = x.size(); out[1] = x.data()[2]; out[2] = sizeof(decltype(x)::value_t);", 1,
             JK_ARGS(x, out));
    assert_elements(out, int, 3, 7, 2);
}

Test(loop, read_only_vector_cannot_be_written)
{
    jk_vector *x = new_vector("int", 1, (int[]){4});
    jk_for *loop = new_loop("from, to", "to[i] = from[i] + 1;");
    assert_fails(jk_for_launch_n(loop, 1, JK_ARGS(x, jk_arg_read_only(JK_ARG(x)))),
                 JK_ERROR_COMPILE, "to: read-only vector of int");
    assert_ok(jk_for_launch_n(loop, 1, JK_ARGS(jk_arg_read_only(JK_ARG(x)), x)));
    assert_elements(x, int, 5);
}

Test(loop, typo_is_reported_at_its_line_and_the_loop_is_named)
{
    jk_vector *x = new_vector("float", 1, NULL);
    jk_for *loop = new_loop("a, x", "float first = a;\n\nx[i] = b * first;");
    assert_ok(jk_for_set_name(loop, "my \"saxpy\""));
    assert_fails(jk_for_launch_n(loop, 1, JK_ARGS(1.0f, x)), JK_ERROR_COMPILE,
                 "my \"saxpy\":3:8: error");
    assert_contains(jk_last_error(), "with a: float, x: vector of float");
    assert_fails(jk_for_set_name(loop, "late"), JK_ERROR_ARGUMENT, "name it first");

    char *source;
    assert_ok(jk_for_source(loop, 1, JK_ARGS(1.0f, x), &source));
    assert_contains(source, "x[i] = b * first;");
    jk_free(source);
}

Test(loop, unfinished_text_is_reported_in_the_body)
{
    jk_vector *x = new_vector("int", 1, NULL);
    const char *cases[][2] = {
        {"x[i] = 1;\nx[i] = 2 // no semicolon", "loop:2:"},
        {"x[i] = 1;\nif (i) {\nx[i] = 2;", "loop:2:8: error: this brace is never closed"},
        {"x[i] = 1; }\nx[i] = 2;", "loop:1:11: error: this brace closes nothing"},
        {"x[i] = 1;\n/* and then", "loop:2:1: error: this comment is never closed"}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
        assert_fails(jk_for_launch_n(new_loop("x", cases[i][0]), 1, JK_ARGS(x)), JK_ERROR_COMPILE,
                     cases[i][1]);
}

Test(loop, text_from_a_windows_editor_is_the_same_program)
{
    jk_vector *x = new_vector("int", 1, NULL);
    run_body("x", "#define STEP \\\n 2\nx[i] += STEP; // café", 1, JK_ARGS(x));
    run_body("\xEF\xBB\xBF x \r\n", "\xEF\xBB\xBF#define STEP \\\r\n 2\r\nx[i] += STEP; // café", 1,
             JK_ARGS(x));
    assert_elements(x, int, 4);
    cr_assert_eq(stats_of(test_context()).compiles, 1);
}

Test(loop, static_variable_is_one_variable_at_every_size)
{
    jk_vector *seen = new_vector("unsigned", 1, NULL);
    jk_for *loop = new_loop("seen", "static unsigned runs; if (i == 0) seen[0] = ++runs;");
    const int64_t sizes[] = {1, 1 << 22, 1, 1 << 23};
    for (unsigned i = 0; i < 4; i++) {
        assert_ok(jk_for_launch_n(loop, sizes[i], JK_ARGS(seen)));
        assert_elements(seen, unsigned, i + 1);
    }
}

Test(loop, register_heavy_body_launches)
{
    jk_vector *x = new_vector("double", 3000, NULL);
    run_body("x",
             "double r[100];\n"
             "#pragma unroll\n"
             "for (int k = 0; k < 100; k++) r[k] = ((volatile double *)x.data())[i] + k;\n"
             "double sum = 0;\n"
             "#pragma unroll\n"
             "for (int k = 0; k < 100; k++) sum += r[k] * r[99 - k];\n"
             "x[i] = sum;",
             3000, JK_ARGS(x));
    cr_assert_eq(((double *)read_all(x))[2999], 161700);
}

Test(loop, objects_outlive_their_context_and_queued_work_its_objects)
{
    jk_context *context;
    jk_vector *x, *slice;
    jk_for *loop;
    assert_ok(jk_context_create(&(jk_options){.device = on_gpu() ? "cuda" : "cpu", .cache_dir = ""},
                                &context));
    assert_ok(jk_set_constant(context, "step", JK_ARG(3)));
    assert_ok(jk_vector_create(context, "int", 1 << 22, NULL, &x));
    assert_ok(jk_vector_slice(x, (1 << 22) - 2, 2, &slice));
    assert_ok(jk_for_create(context, "x", "i", "x[i] += step;", &loop));
    jk_context_destroy(context);

    for (int i = 0; i < 20; i++)
        assert_ok(jk_for_launch_n(loop, 1 << 22, JK_ARGS(x)));
    cr_assert_neq(jk_for_launch_n(loop, -1, JK_ARGS(x)), JK_OK);
    jk_for_destroy(loop);
    jk_vector_destroy(x);
    assert_contains(jk_last_error(), "negative");
    assert_elements(slice, int, 60, 60);
    jk_vector_destroy(slice);
}
