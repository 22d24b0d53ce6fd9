#include <math.h>

#include "support/fixture.h"

Test(tuple, tuple_holds_scalars_vectors_and_tuples_by_name)
{
    jk_object *inner, *outer;
    jk_vector *x;
    jk_vector *out = new_vector("double", 2, NULL);
    assert_ok(jk_vector_create(test_context(), "float", 2, (float[]){1, 2}, &x));
    assert_ok(jk_tuple_create(test_context(), "letter, size", JK_ARGS((char)'a', 0.5), &inner));
    assert_ok(jk_tuple_create(test_context(), "x, more, out", JK_ARGS(x, inner, out), &outer));
    jk_object_destroy(inner);
    jk_vector_destroy(x);
    run_body("t", "t.out[i] = t.x[i] * t.more.size + t.more.letter;", 2,
             JK_ARGS(keep_value(outer)));
    assert_elements(out, double, 97.5, 98);
}

Test(tuple, functor_sees_its_captures_the_contexts_code_and_other_functors)
{
    jk_object *scale, *clamp;
    jk_vector *out = new_vector("float", 3, NULL);
    assert_ok(jk_add_code(test_context(), "float limit() { return 5; }"));
    assert_ok(jk_functor_create(test_context(), NULL, "k", "return gain * table[k];", "gain, table",
                                JK_ARGS(2.0f, new_vector("int", 3, (int[]){-1, 2, 3})), &scale));
    assert_ok(jk_functor_create(test_context(), "float", "k",
                                "if (f(k) < 0) return 0;\nreturn least(f(k), limit());", "f, least",
                                JK_ARGS(keep_value(scale), jk_arg_operator(JK_MIN)), &clamp));
    run_body("f, out", "out[i] = f(i);", 3, JK_ARGS(keep_value(clamp), out));
    assert_elements(out, float, 0, 4, 5);
}

Test(tuple, built_in_operators_do_what_they_are_named_for)
{
    jk_arg args[JK_BIT_NOT + 2] = {JK_ARG(new_vector("int", JK_BIT_NOT + 1, NULL))};
    for (int which = JK_PLUS; which <= JK_BIT_NOT; which++)
        args[which + 1] = jk_arg_operator((jk_operator)which);
    run_body("out, a, b, c, d, e, f, g, h, j, k, l, m, n, o, p, q, r, s, t, u, v, w",
             "int at = 0;"
             "auto two = [&](auto... each) { ((out[at++] = each(14, 4)), ...); };"
             "auto one = [&](auto... each) { ((out[at++] = each(14)), ...); };"
             "two(a, b, c, d, e, f, g, h, j, k, l, m, n, o, p, q, r, s); one(t, u, v, w);",
             1, args, JK_BIT_NOT + 2);
    assert_elements(args[0].as.vector, int, 18, 10, 56, 3, 2, 4, 14, 0, 1, 0, 0, 1, 1, 1, 1, 4, 14,
                    10, 14, -14, 0, -15);
}

Test(tuple, min_and_max_treat_nan_and_zeroes_alike_in_either_order)
{
    jk_vector *out = new_vector("float", 8, NULL);
    run_body(
        "least, most, x, out",
        "out[4 * i] = least(x[i], x[1 - i]); out[4 * i + 1] = most(x[i], x[1 - i]);"
        "out[4 * i + 2] = least(x[2 + i], x[3 - i]); out[4 * i + 3] = most(x[2 + i], x[3 - i]);",
        2,
        JK_ARGS(jk_arg_operator(JK_MIN), jk_arg_operator(JK_MAX),
                new_vector("float", 4, (float[]){0.0f, -0.0f, NAN, 1}), out));
    for (const float *got = read_all(out), *end = got + 8; got < end; got += 4)
        cr_assert(signbit(got[0]) && !signbit(got[1]) && isnan(got[2]) && isnan(got[3]));
}

Test(tuple, bad_functors_are_refused_or_reported_in_their_own_text)
{
    jk_object *functor;
    jk_context *context = test_context();
    assert_fails(jk_functor_create(context, NULL, "x", "return x;", "x", JK_ARGS(1), &functor),
                 JK_ERROR_ARGUMENT, "both");
    assert_fails(jk_functor_create(context, "int; int", "x", "", NULL, NULL, 0, &functor),
                 JK_ERROR_ARGUMENT, "type");
    assert_fails(jk_functor_create(context, NULL, "x", "} };", NULL, NULL, 0, &functor),
                 JK_ERROR_COMPILE, "functor:1:1");
    assert_fails(
        jk_for_launch_n(new_loop("f", "f(i);"), 1, JK_ARGS(new_functor("x", "\n\nreturn x.oops;"))),
        JK_ERROR_COMPILE, "functor:3:");
}
