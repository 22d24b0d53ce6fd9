// Mistakes that C++ would let through, to give a wrong answer.
#include <jitkiln/algorithms.h>

#include "base/array.h"
#include "support/fixture.h"

static jk_status compile(const char *body, jk_arg arg)
{
    jk_shape shape;
    return jk_for_shape(new_loop("x", body), 1, &arg, 1, &shape);
}

static jk_status compile_functor(const char *result, const char *body)
{
    jk_object *functor;
    jk_status status = jk_functor_create(test_context(), result, "v", body, "", NULL, 0, &functor);
    return status == JK_OK ? compile("printf(\"%d\", x(int(i)));", JK_ARG(keep_value(functor)))
                           : status;
}

static void check_returns(void)
{
    assert_fails(compile_functor("int", "v * 2;"), JK_ERROR_COMPILE, "return");
    assert_fails(compile_functor("int", "if (v > 5) return v;"), JK_ERROR_COMPILE, "non-void");
    assert_fails(compile_functor(NULL, "if (v > 5) return v;"), JK_ERROR_COMPILE, "non-void");
    assert_fails(compile_functor("int", "if (v) return; return v;"), JK_ERROR_COMPILE, "return");
    assert_ok(compile_functor("int", "if constexpr (sizeof v == 4) return 1; else return 2;"));
    assert_ok(compile_functor("int", "for (;; v++) if (v > 5) return v;"));

    // Other code is left as the compiler would have it.
    assert_ok(jk_add_code(test_context(), "int sign(int v) { if (v) return 1; }"));
    assert_ok(compile_functor("int", "return sign(v);"));
}

Test(mistakes, functor_must_return_on_every_path)
{
    check_returns();
    compile_only_context();
    if (compile("static_assert(__CUDACC_VER_MAJOR__ * 100 + __CUDACC_VER_MINOR__ >= 1204);",
                JK_ARG(0)))
        cr_skip_test("this NVRTC does not notice a missing return");
    check_returns();
}

Test(mistakes, reduce_body_must_return_on_every_path)
{
    jk_vector *x = new_vector("int", 2, NULL);
    const char *bodies[] = {"x[i] * 2;", "if (x[i] > 5) return x[i];"};
    for (int sum, i = 0; i < 2; i++)
        assert_fails(jk_for_reduce(new_loop("x", bodies[i]), 0, 2, JK_ARGS(x),
                                   jk_arg_operator(JK_PLUS), JK_ARG(0), &sum, sizeof sum),
                     JK_ERROR_COMPILE, "non-void");
}

Test(mistakes, comma_in_a_subscript_is_refused)
{
    jk_vector *x = new_vector("int", 2, NULL);
    assert_fails(compile("x[0, i] = 1;", JK_ARG(x)), JK_ERROR_COMPILE, ":1:4: error: x[r, c]");
    assert_fails(compile("x[x[min(0, 1)] << 1, i] = 1;", JK_ARG(x)), JK_ERROR_COMPILE, "x(r, c)");
    assert_fails(compile_functor("int", "return v[0][1, 2];"), JK_ERROR_COMPILE, "x(r, c)");
    const char *bodies[] = {"x [0, i] = 1;", "x.data()[0, i] = 1;", "x[i < 2, 0] = 1;",
                            "#pragma unroll\n#if 0\n#endif\nx[x[0], x[1]] = 1;",
                            "#define AT(r, c) x[r, c]\nAT(0, i) = 1;"};
    for (size_t i = 0; i < COUNT_OF(bodies); i++)
        assert_fails(compile(bodies[i], JK_ARG(x)), JK_ERROR_COMPILE, "x(r, c)");
    assert_fails(jk_add_code(test_context(), "int at(int *p) { return p[1, 2]; }"),
                 JK_ERROR_COMPILE, "code block 1:1:28: error: x[r, c]");
}

Test(mistakes, other_commas_in_brackets_are_accepted)
{
    jk_vector *x = new_vector("int", 2, NULL);
    assert_ok(jk_add_code(test_context(), "template <int a, int b> int sum() { return a + b; }"));
    run_body("x",
             "int pair[2] = {3, 4}; auto[a, b] = pair; // x[a, b]\n"
             "[[maybe_unused, deprecated]] auto add = [i, x] { return x[0] + i; };\n"
             "auto const [c, d] = pair; if (c + d) [i, x] {}(); else [i, x] {}();\n"
             "#define CAPTURE(u, v) [u, v] __device__ ()\n"
             "#if 0\nin the range [0, 1]\n#endif\n#pragma unknown [0, 1]\n"
             "x[(void(), 0)] = 0;\n"
             "x[min(0, 1)] = a, x[sum<0, 1>()] = b;",
             1, JK_ARGS(x));
    assert_elements(x, int, 3, 4);
}

Test(mistakes, order_must_be_strict)
{
    jk_vector *x = new_vector("int", 2, (int[]){2, 1}), *out = new_vector("int", 2, NULL);
    jk_vector *half = new_slice(x, 0, 1);
    size_t index;
    for (jk_operator which = JK_PLUS; which <= JK_BIT_NOT; which++) {
        if (which == JK_LESS || which == JK_GREATER)
            continue;
        jk_arg less = jk_arg_operator(which);
        assert_fails(jk_sort(x, less), JK_ERROR_ARGUMENT, "strict order");
        assert_fails(jk_argsort(x, less, out), JK_ERROR_ARGUMENT, "strict order");
        assert_fails(jk_merge(half, half, less, out), JK_ERROR_ARGUMENT, "strict order");
        assert_fails(jk_lower_bound(x, JK_ARG(1), less, &index), JK_ERROR_ARGUMENT, "strict order");
        assert_fails(jk_min_element(x, less, &index), JK_ERROR_ARGUMENT, "strict order");
    }
    assert_elements(x, int, 2, 1);
}

static jk_status compile_transform(const char *type, const char *body)
{
    jk_vector *bytes = NEW_VIEW(jk_view_constant, test_context(), 1, JK_ARG((uint8_t)51));
    return compile("printf(\"%g\", double(x[i]));",
                   JK_ARG(NEW_VIEW(jk_view_transform, bytes, type, new_functor("v", body))));
}

static void check_fractions(void)
{
    assert_fails(compile_transform(NULL, "return v / 255.0f;"), JK_ERROR_COMPILE, "element type");
    assert_fails(compile_transform(NULL, "return __half(1.0f);"), JK_ERROR_COMPILE, "element type");
    assert_fails(compile_transform(NULL, "return typo;"), JK_ERROR_COMPILE, "typo");
    assert_ok(compile_transform("uint8_t", "return v / 255.0f;"));
    assert_ok(compile_transform(NULL, "return v / 2;"));
    assert_ok(compile_transform(NULL, "return v > 2;"));
}

Test(mistakes, transform_drops_fractions_only_if_given_the_type)
{
    check_fractions();
    compile_only_context();
    check_fractions();
}
