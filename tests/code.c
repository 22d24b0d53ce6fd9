#include <jitkiln/algorithms.h>
#include <stdio.h>
#include <unistd.h>

#include "support/fixture.h"

static int result_of(jk_for *loop)
{
    jk_vector *out = new_vector("int", 1, NULL);
    assert_ok(jk_for_launch_n(loop, 1, JK_ARGS(out)));
    return *(int *)read_all(out);
}

static jk_status try_launch(jk_for *loop)
{
    return jk_for_launch_n(loop, 1, JK_ARGS(new_vector("int", 1, NULL)));
}

Test(code, folders_headers_includes_and_blocks_combine_in_call_order)
{
    jk_context *context = test_context();
    scratch_write("my headers/one.h", "#define ONE 1");
    cr_assert_eq(chdir(scratch_path("")), 0);
    assert_ok(jk_add_include_dir(context, "my headers"));
    cr_assert_eq(chdir("/"), 0);

    assert_ok(jk_add_code(context, "#define TEN 10 // no newline"));
    assert_ok(jk_add_header(context, "sum.h", "#include <one.h>\nint sum() { return TEN + ONE; }"));
    assert_ok(jk_add_include(context, "sum.h"));
    assert_ok(jk_add_include(context, "<sum.h>"));
    assert_ok(jk_add_code(context, "__device__ int twice() { return 2 * sum(); }"));
    cr_assert_eq(result_of(new_loop("out", "out[i] = twice();")), 22);
}

Test(code, existing_loop_sees_the_context_as_it_is_now)
{
    jk_context *context = test_context();
    jk_for *loop = new_loop("out", "#ifdef GAIN\nout[i] = GAIN;\n#endif");
    cr_assert_eq(result_of(loop), 0);
    assert_ok(jk_add_header(context, "gain.h", "#define GAIN 2"));
    assert_ok(jk_add_include(context, "gain.h"));
    cr_assert_eq(result_of(loop), 2);
    assert_ok(jk_add_header(context, "gain.h", "#define GAIN 3"));
    cr_assert_eq(result_of(loop), 3);
    assert_ok(jk_remove_include(context, "gain.h"));
    cr_assert_eq(result_of(loop), 0);
    cr_assert_eq(stats_of(context).compiles, 4);
}

Test(code, header_file_is_read_once_for_a_loop_at_every_size)
{
    enum { N = 1 << 22 };
    scratch_write("gain.h", "#define GAIN 2");
    assert_ok(jk_add_include_dir(test_context(), scratch_path("")));
    assert_ok(jk_add_include(test_context(), "gain.h"));
    jk_for *loop = new_loop("out", "out[i] = GAIN;");
    cr_assert_eq(result_of(loop), 2);

    scratch_write("gain.h", "#define GAIN 3");
    jk_vector *out = new_vector("int", N, NULL);
    assert_ok(jk_for_launch_n(loop, N, JK_ARGS(out)));
    assert_elements(new_slice(out, N / 2, 1), int, 2);
    cr_assert_eq(result_of(new_loop("out", "out[i] = GAIN;")), 3);
}

Test(code, typos_are_reported_in_their_own_text_and_can_be_taken_back)
{
    jk_context *context = test_context();
    jk_for *loop = new_loop("out", "out[i] = 1;");
    const char *typo = "int fine;\n\nint f() { return oops; }";
    assert_ok(jk_add_code(context, "// Nothing."));
    assert_ok(jk_add_code(context, typo));
    assert_fails(try_launch(loop), JK_ERROR_COMPILE, "code block 2:3:18: error");
    assert_ok(jk_remove_code(context, typo));
    assert_fails(jk_remove_code(context, typo), JK_ERROR_ARGUMENT, "never added");

    assert_ok(jk_add_include(context, "mine.h"));
    assert_fails(try_launch(loop), JK_ERROR_COMPILE, "mine.h");
    assert_ok(jk_add_header(context, "mine.h", typo));
    assert_fails(try_launch(loop), JK_ERROR_COMPILE, "mine.h:3:18: error");
    assert_ok(jk_add_header(context, "mine.h", ""));

    assert_fails(jk_add_code(context, "\nnamespace open {"), JK_ERROR_COMPILE,
                 "code block 3:2:16: error");
    cr_assert_eq(result_of(loop), 1);
}

Test(code, options_define_macros_and_add_folders)
{
    scratch_write("inc/first.h", "#define FROM_FILE 30");
    char include[256];
    snprintf(include, sizeof include, "-I%s", scratch_path("inc"));
    const char *options[] = {" -DN=4 ", "-DT=int", include, "--pre-include=first.h"};
    use_options((jk_options){.compiler_options = options, .compiler_option_count = 4});
    cr_assert_eq(result_of(new_loop("out", "out[i] = T(N + FROM_FILE);")), 34);
}

Test(code, options_may_name_the_type_of_reals)
{
    const char *options[] = {"-DReal=float", "-Dreal=double"};
    use_options((jk_options){.compiler_options = options, .compiler_option_count = 2});
    cr_assert_eq(result_of(new_loop("out", "atomicMax(&out[i], int(pow(Real(3), real(2))));")), 9);

    jk_vector *keys = new_vector("float", 3, (float[]){2, 3, 1});
    assert_ok(jk_sort(keys, jk_arg_operator(JK_LESS)));
    assert_elements(keys, float, 1, 2, 3);
}

Test(code, half_is_a_type_where_it_is_used_as_one_and_free_otherwise)
{
    cr_assert_eq(result_of(new_loop("out", "half third = 1 / 3.0f; out[i] = float(third) * 4096;")),
                 1365);
    jk_for *loop = new_loop("out", "int half = 4; out[i] = half * 2;");
    char *source;
    assert_ok(jk_for_source(loop, 1, JK_ARGS(jk_arg_vector_type("int")), &source));
    cr_assert_null(strstr(source, "half.h"));
    jk_free(source);
}

Test(code, complex_is_built_in_unless_the_user_brings_one)
{
    cr_assert_eq(result_of(new_loop("out", "complex<float> z(0, 2); out[i] = (z * z).real();")),
                 -4);
    assert_ok(
        jk_add_code(test_context(), "template <class Part> struct complex { Part re, im; };"));
    cr_assert_eq(result_of(new_loop("out", "out[i] = complex<int>{1, 2}.im;")), 2);
}
