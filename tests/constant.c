#include "support/fixture.h"

Test(constant, each_launch_sees_the_value_set_before_it_and_updates_compile_nothing)
{
    jk_context *context = test_context();
    assert_ok(jk_add_code(context, "float scaled(float x) { return gain * x; }"));
    assert_ok(jk_set_constant(context, "gain", JK_ARG(0.0f)));
    jk_vector *out = new_vector("float", 4, NULL);
    jk_for *loop = new_loop("out", "out[i] = scaled(10);");
    for (int i = 0; i < 4; i++) {
        assert_ok(jk_set_constant(context, "gain", JK_ARG((float)i + 1)));
        assert_ok(jk_for_launch(loop, i, i + 1, JK_ARGS(out)));
    }
    assert_elements(out, float, 10, 20, 30, 40);
    cr_assert_eq(stats_of(context).compiles, 1);
}

Test(constant, may_be_a_struct_or_a_vector_that_it_keeps_alive)
{
    jk_context *context = test_context();
    struct line {
        double slope, offset, unused;
    } line = {2, 0.5, 0};
    jk_vector *table;
    assert_ok(jk_add_code(context, "struct line { double slope, offset, unused; };"));
    assert_ok(jk_set_constant(context, "fit", jk_arg_value("line", &line, sizeof line)));
    assert_ok(jk_vector_create(context, "int", 2, (int[]){3, 4}, &table));
    assert_ok(jk_set_constant(context, "table", JK_ARG(table)));
    jk_vector_destroy(table);
    line.slope = -1;

    jk_vector *out = new_vector("double", 2, NULL);
    jk_for *loop = new_loop("out", "out[i] = fit.slope * table[i] + fit.offset + table.size();");
    assert_ok(jk_for_launch_n(loop, 2, JK_ARGS(out)));
    assert_elements(out, double, 8.5, 10.5);
    assert_ok(jk_set_constant(context, "table", JK_ARG(new_vector("int", 3, NULL))));
    assert_ok(jk_for_launch_n(loop, 2, JK_ARGS(out)));
    assert_elements(out, double, 3.5, 3.5);
}

Test(constant, update_waits_for_launches_on_other_streams)
{
    enum { ROUNDS = 12 };
    jk_stream *streams[] = {new_stream(), new_stream(), NULL};
    jk_vector *out = new_vector("int", ROUNDS, NULL);
    assert_ok(jk_set_constant(test_context(), "step", JK_ARG(0)));
    jk_for *slow = new_loop(
        "out", "for (int k = 0; k < 20000; k++) atomicAdd(&out[i], *(volatile int *)&step);");
    for (int round = 0; round < ROUNDS; round++) {
        assert_ok(jk_set_constant(test_context(), "step", JK_ARG(round / 2)));
        assert_ok(jk_for_launch_on(slow, streams[round % 3], round, round + 1, JK_ARGS(out)));
    }
    assert_ok(jk_wait(test_context()));
    const int *sums = read_all(out);
    for (int round = 0; round < ROUNDS; round++)
        cr_assert_eq(sums[round], round / 2 * 20000);
}

Test(constant, bad_declarations_are_refused_and_change_nothing)
{
    jk_context *context = test_context();
    assert_ok(jk_set_constant(context, "gain", JK_ARG(2.0f)));
    assert_fails(jk_set_constant(context, "gain", JK_ARG(3.0)), JK_ERROR_ARGUMENT,
                 "as float, and cannot become double");
    assert_fails(jk_set_constant(context, "a; int b", JK_ARG(1)), JK_ERROR_ARGUMENT,
                 "not an identifier");
    assert_fails(jk_set_constant(context, "jk_fault", JK_ARG(1)), JK_ERROR_ARGUMENT,
                 "library's own");
    assert_fails(jk_set_constant(context, "größe", JK_ARG(1)), JK_ERROR_ARGUMENT, "outside ASCII");
    assert_ok(jk_add_code(context, "struct huge { char bytes[65533]; };"));
    assert_fails(jk_set_constant(context, "table", jk_arg_value("huge", test_memory(65533), 65533)),
                 JK_ERROR_LIMIT, "65536");

    jk_vector *out = new_vector("float", 1, NULL);
    run_body("out", "out[i] = gain;", 1, JK_ARGS(out));
    assert_elements(out, float, 2);
}
