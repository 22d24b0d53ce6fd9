#include <complex.h>
#include <math.h>

#include "support/fixture.h"

Test(arg, every_c_arithmetic_type_keeps_its_size_sign_and_value)
{
    jk_vector *out = new_vector("double", 3, NULL);
    jk_for *loop =
        new_loop("v, out", "out[0] = v; out[1] = sizeof v; out[2] = decltype(v)(-1) < 0;");
    const struct {
        jk_arg arg;
        double value, bytes, is_signed;
    } cases[] = {
        {JK_ARG((bool)true), 1, 1, 0},
        {JK_ARG((char)'x'), 'x', 1, 1},
        {JK_ARG((signed char)-3), -3, 1, 1},
        {JK_ARG((unsigned char)200), 200, 1, 0},
        {JK_ARG((short)-300), -300, 2, 1},
        {JK_ARG((unsigned short)65535), 65535, 2, 0},
        {JK_ARG(-70000), -70000, 4, 1},
        {JK_ARG(4000000000u), 4e9, 4, 0},
        {JK_ARG(-(1L << 40)), -0x1p40, 8, 1},
        {JK_ARG(1UL << 63), 0x1p63, 8, 0},
        {JK_ARG(-(1LL << 41)), -0x1p41, 8, 1},
        {JK_ARG(1ULL << 62), 0x1p62, 8, 0},
        {JK_ARG(0.1f), 0.1f, 4, 1},
        {JK_ARG(0.1), 0.1, 8, 1},
        {JK_ARG(0.25L), 0.25, 8, 1},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        assert_ok(jk_for_launch_n(loop, 1, JK_ARGS(cases[i].arg, out)));
        assert_elements(out, double, cases[i].value, cases[i].bytes, cases[i].is_signed);
    }
}

Test(arg, narrow_and_complex_scalars_arrive)
{
    jk_vector *out = new_vector("double", 6, NULL);
    run_body(
        "h, b, c, z, out",
        "out[0] = float(h); out[1] = float(b); out[2] = c.real(); out[3] = c.imag();"
        "out[4] = (z * z).real(); out[5] = (z * z).imag();",
        1,
        JK_ARGS(jk_arg_half(1.5), jk_arg_bfloat16(-0x1p100), 1.0f + 2.0f * I, 3.0 + 4.0 * I, out));
    assert_elements(out, double, 1.5, -0x1p100, 1, 2, -7, 24);
}

static double half_value(unsigned bits)
{
    return bits < 0x400 ? ldexp(bits, -24) : ldexp(0x400 + bits % 0x400, (int)(bits / 0x400) - 25);
}

Test(arg, half_rounds_to_nearest_with_ties_to_even)
{
    bool right = true;
    for (unsigned bits = 0; bits < 0x7c00; bits++) {
        double value = half_value(bits), middle = (value + half_value(bits + 1)) / 2;
        right &= jk_arg_half(-value).as.words[0] == (bits | 0x8000) &&
                 jk_arg_half(nextafter(middle, 0)).as.words[0] == bits &&
                 jk_arg_half(middle).as.words[0] == bits + bits % 2 &&
                 jk_arg_half(nextafter(middle, INFINITY)).as.words[0] == bits + 1;
    }
    cr_assert(right);
    cr_assert_eq(jk_arg_half(1e300).as.words[0], 0x7c00);
    cr_assert_eq(jk_arg_half(NAN).as.words[0], 0x7fff);
    cr_assert_eq(jk_arg_bfloat16(1 + 0x1p-8).as.words[0], 0x3f80);
    cr_assert_eq(jk_arg_bfloat16(1 + 0x3p-8).as.words[0], 0x3f82);
    cr_assert_eq(jk_arg_bfloat16(-INFINITY).as.words[0], 0xff80);
}

Test(arg, awkwardly_aligned_values_arrive_apart_and_in_a_struct)
{
    struct mixed {
        char letter;
        const int *pointer;
        alignas(16) int four[4];
        double real;
    };
    assert_ok(jk_add_code(
        test_context(), "struct mixed { char letter; const int *pointer; int4 four; double real; };"
                        "struct alignas(64) wide { int last[16]; };"));
    jk_vector *target = new_vector("int", 1, (int[]){42}), *out = new_vector("double", 9, NULL);
    struct mixed mixed = {'q', jk_vector_address(target), {1, 2, 3, 4}, 0.5};
    int wide[16] = {[15] = 9};
    run_body("c, p, f, d, m, w, out",
             "out[0] = c; out[1] = *p; out[2] = f.w; out[3] = d; out[4] = m.letter;"
             "out[5] = *m.pointer; out[6] = m.four.z; out[7] = m.real; out[8] = w.last[15];",
             1,
             JK_ARGS(mixed.letter, jk_arg_pointer("const int*", mixed.pointer),
                     jk_arg_value("int4", mixed.four, 16), mixed.real,
                     jk_arg_value("mixed", &mixed, sizeof mixed),
                     jk_arg_value("wide", wide, sizeof wide), out));
    assert_elements(out, double, 'q', 42, 4, 0.5, 'q', 42, 3, 0.5, 9);
}

Test(arg, value_of_the_wrong_size_is_refused)
{
    assert_fails(
        jk_for_launch_n(new_loop("v", ""), 1, JK_ARGS(jk_arg_value("float3", (float[4]){}, 16))),
        JK_ERROR_ARGUMENT, "has 16 bytes, but on the device float3 has 12");
}

Test(arg, arguments_may_fill_the_parameter_space_but_not_pass_it)
{
    assert_ok(
        jk_add_code(test_context(), "template <int Count> struct blob { int words[Count]; };"));
    int *words = test_memory(40000);
    words[7999] = 5;
    jk_vector *out = new_vector("int", 1, NULL);
    jk_for *loop = new_loop("v, out", "out[0] = v.words[7999];");
    assert_fails(jk_for_launch_n(loop, 1, JK_ARGS(jk_arg_value("blob<10000>", words, 40000), out)),
                 JK_ERROR_LIMIT, "take 40032 bytes, and the device's limit is 32764");
    assert_ok(jk_for_launch_n(loop, 1, JK_ARGS(jk_arg_value("blob<8000>", words, 32000), out)));
    assert_elements(out, int, 5);
}

Test(arg, layouts_known_without_a_compiler_match_the_compiler)
{
    const char *names[] = {"char3",        "uchar4", "short2",         "int3",    "uint2",
                           "float4",       "long1",  "ulong2",         "double3", "longlong2",
                           "const void *", "size_t", "complex<float>", "double2"};
    jk_vector *out = new_vector("size_t", 2, NULL);
    jk_for *loop = new_loop("v, out", "out[0] = sizeof v; out[1] = alignof(decltype(v));");
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        size_t bytes, alignment;
        assert_ok(jk_type_layout(test_context(), names[i], &bytes, &alignment));
        assert_ok(
            jk_for_launch_n(loop, 1, JK_ARGS(jk_arg_value(names[i], (char[32]){}, bytes), out)));
        assert_elements(out, size_t, bytes, alignment);
    }
    cr_assert_eq(stats_of(test_context()).compiles, sizeof names / sizeof *names);
}
