// Header files that the two compilers would read differently.
#include "support/fixture.h"

#include <stdio.h>

static int value_of(const char *expression)
{
    jk_vector *out = new_vector("int", 1, NULL);
    char *body;
    cr_assert_gt(asprintf(&body, "out[0] = %s;", expression), 0);
    run_body("out", body, 1, JK_ARGS(out));
    jk_free(body);
    return *(int *)read_all(out);
}

static int gain_in_new_context(void)
{
    use_options((jk_options){.device = "cpu"});
    assert_ok(jk_add_header(test_context(), "gain.h", "#define GAIN 1"));
    assert_ok(jk_add_include(test_context(), scratch_path("outer.h")));
    return value_of("GAIN");
}

Test(header_files, neighbour_that_hides_a_header_in_memory_is_never_stale)
{
    scratch_write("outer.h", "#include \"gain.h\"");
    cr_assert_eq(gain_in_new_context(), 1);
    scratch_write("gain.h", "#include \"inner.h\"");
    scratch_write("inner.h", "#define GAIN 2");
    cr_assert_eq(gain_in_new_context(), 2);
    scratch_write("inner.h", "#define GAIN 3");
    cr_assert_eq(gain_in_new_context(), 3);
    cr_assert_eq(remove(scratch_path("gain.h")), 0);
    cr_assert_eq(gain_in_new_context(), 1);
}

Test(header_files, lone_carriage_return_ends_a_line)
{
    scratch_write("inner.h", "// A comment.\r#undef GAIN\r#define GAIN 4321\r");
    const char *outer = scratch_write("outer.h", "#define GAIN 1\n#include \"inner.h\"\n");
    assert_ok(jk_add_include(test_context(), outer));
    cr_assert_eq(value_of("GAIN"), 4321);

    skip_without_nvrtc();
    assert_ok(jk_add_include(use_options((jk_options){.architecture = "sm_90"}), outer));
    char *ptx;
    assert_ok(jk_kernel_ptx(new_kernel("out", "out[0] = GAIN;"), JK_ARGS(jk_arg_vector_type("int")),
                            &ptx));
    assert_contains(ptx, "4321");
    jk_free(ptx);
}
