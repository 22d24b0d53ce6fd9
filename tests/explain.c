// Compile errors as a user reads them, from the test's device and from NVRTC.
#include "base/array.h"
#include "support/fixture.h"

static void on_both_compilers(void (*check)(void))
{
    check();
    compile_only_context();
    check();
}

static const char *error_from(const char *body, jk_arg arg)
{
    jk_shape shape;
    cr_assert_eq(jk_for_shape(new_loop("x", body), 1, &arg, 1, &shape), JK_ERROR_COMPILE, "%s",
                 body);
    return jk_last_error();
}

static void assert_plain(const char *error, const char *part)
{
    assert_contains(error, part);
    cr_assert_null(strstr(error + strlen("jk_for_shape"), "jk_"), "%s", error);
}

static void check_names(void)
{
    jk_object *tuple;
    assert_ok(jk_tuple_create(test_context(), "mass, id", JK_ARGS(1.0f, 2), &tuple));
    assert_plain(error_from("x.speed;", JK_ARG(keep_value(tuple))), "x: tuple<float, int>\n");
    assert_plain(error_from("x * 2;", jk_arg_vector_type("int")), "span<int>");
    assert_plain(error_from("x[0];", JK_ARG(1.0f)), "float");
    assert_plain(error_from("x(1);", new_functor("v", "return v.member;")), "functor:1:");
}

Test(explain, generated_names_do_not_show)
{
    on_both_compilers(check_names);
}

static void check_quotes(void)
{
    assert_contains(error_from("if (x) { typo; }", JK_ARG(1)), "\n  if (x) { typo; }\n");
    assert_contains(error_from("x = ijk_params;", JK_ARG(1)), "\n  x = ijk_params;\n");
    assert_ok(jk_add_code(test_context(), "int value = typo;"));
    assert_contains(error_from("", JK_ARG(1)), "\n  int value = typo;\n");
    assert_ok(jk_remove_code(test_context(), "int value = typo;"));
    assert_contains(error_from("#line 40 \"main.c\"\ntypo;", JK_ARG(1)), "\nmain.c:40:1: error: ");
}

Test(explain, quoted_lines_and_places_are_the_users_own)
{
    on_both_compilers(check_quotes);
}

static void check_notes(void)
{
    const char *cases[][2] = {
        {"if (x[i] < 0) continue;", "`return`"},
        {"break;", "`return`"},
        {"__global__ void f(float *y) { *y = 1; }", "jk_module_create"},
        {"extern \"C\" __global__ void f() {}", "jk_module_create"},
        {"float half_of(float v)\n{ return v / 2; }", "jk_add_code"},
        {"float *p = x;", "x.data()"},
        {"x[i] = std::sqrt(2.0f);", "\"cmath\""},
        {"x[i] = rand();", "jk::random"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_contains(error_from(cases[i][0], jk_arg_vector_type("float")), cases[i][1]);
    cr_assert_null(strstr(error_from("if (x) { x = 1 }", JK_ARG(1)), "\nnote: "));

    // clang++ takes it for a space.
    jk_shape shape;
    if (jk_for_shape(new_loop("x", "int\xC2\xA0two = 2;"), 1, JK_ARGS(1), &shape) != JK_OK)
        assert_contains(jk_last_error(), "non-breaking space");
}

Test(explain, common_mistakes_get_a_note)
{
    on_both_compilers(check_notes);
}

Test(explain, nvrtc_errors_that_hide_their_cause_get_a_note)
{
    compile_only_context();
    assert_contains(error_from("x = 2 \xE2\x88\x92 1;", JK_ARG(1)), "typographic");
    assert_ok(jk_add_code(test_context(), "#define x 3"));
    assert_contains(error_from("", JK_ARG(1)), "macro");
}

static void check_types(void)
{
    jk_context *context = test_context();
    cr_assert_eq(jk_type_layout(context, "float32", NULL, NULL), JK_ERROR_COMPILE);
    cr_assert_str_eq(jk_last_error(), "jk_type_layout: there is no type \"float32\"; device code "
                                      "calls it \"float\"");
    assert_fails(jk_type_layout(context, "particle", NULL, NULL), JK_ERROR_COMPILE, "particle");
    cr_assert_null(strchr(jk_last_error(), '\n'), "%s", jk_last_error());

    assert_ok(jk_add_code(context, "using float32 = float;"));
    assert_ok(jk_type_layout(context, "float32", NULL, NULL));
    assert_ok(jk_add_code(context, "typo value;"));
    assert_fails(jk_type_layout(context, "int64", NULL, NULL), JK_ERROR_COMPILE, "code block 2:1");
}

Test(explain, unknown_type_takes_one_line)
{
    on_both_compilers(check_types);
}
