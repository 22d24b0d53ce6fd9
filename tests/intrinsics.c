// CUDA's built-in functions and types. Every device must give these results.
#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/array.h"
#include "base/text.h"
#include "support/fixture.h"

#include <criterion/redirect.h> // Only after criterion.h.

struct example {
    const char *expression;
    double expected;
};

// In an expression, v(x) is x but unknown to the compiler.
static void check(const struct example *examples, size_t count, double tolerance)
{
    assert_ok(jk_add_code(test_context(), "template <class Value> __device__ Value v(Value value) {"
                                          " volatile Value hidden = value; return hidden; }"));
    struct text body = {};
    for (size_t at = 0; at < count; at++)
        text_format(&body, "out[%zu] = double(%s);\n", at, examples[at].expression);
    jk_vector *out = new_vector("double", count, NULL);
    run_body("out", text_string(&body), 1, JK_ARGS(out));
    text_free(&body);

    const double *got = read_all(out);
    for (size_t at = 0; at < count; at++) {
        double expected = examples[at].expected;
        cr_expect(got[at] == expected || (isnan(got[at]) && isnan(expected)) ||
                      fabs(got[at] / expected - 1) < tolerance,
                  "%s is %.17g, not %.17g", examples[at].expression, got[at], expected);
    }
}

Test(intrinsics, bits_and_integers)
{
    const struct example examples[] = {
        {"char(v(200))", -56},
        {"__popc(v(0xf0f0f001u))", 13},
        {"__popcll(v(~0ull))", 64},
        {"__clz(v(0))", 32},
        {"__clz(v(255))", 24},
        {"__clzll(v(0ll))", 64},
        {"__ffs(v(0))", 0},
        {"__ffsll(v(1ll << 40))", 41},
        {"__brev(v(0x12345678u))", 0x1e6a2c48},
        {"__brevll(v(3ull << 61))", 6},
        {"__fns(v(0xaaaau), 0, 3)", 5},
        {"__fns(v(0xaaaau), 8, -2)", 5},
        {"__fns(v(0xaaaau), 0, 9)", UINT32_MAX},
        {"__byte_perm(v(0x33221100u), 0x77665544u, v(0x0752u))", 0x00775522},
        {"__funnelshift_l(v(0x12345678u), 0x9abcdef0u, v(40))", 0xbcdef012},
        {"__funnelshift_r(v(0x12345678u), 0x9abcdef0u, v(8))", 0xf0123456},
        {"__funnelshift_lc(v(1u), 2u, v(40))", 1},
        {"__funnelshift_rc(v(1u), 2u, v(40))", 2},
        {"__mulhi(v(-(1 << 30)), 16)", -4},
        {"__umulhi(v(~0u), ~0u)", UINT32_MAX - 1},
        {"__mul64hi(v(-(1ll << 62)), 16)", -4},
        {"__umul64hi(v(1ull << 63), 10)", 5},
        {"__mul24(v(0x1ffffff), 3)", -3},
        {"__umul24(v(0x1000002u), 3)", 6},
        {"__hadd(v(2147483647), 2147483644)", 2147483645},
        {"__rhadd(v(-3), -4)", -3},
        {"__urhadd(v(~0u), ~0u - 1)", UINT32_MAX},
        {"__sad(v(-5), 7, 100)", 112},
        {"min(v(-1), 1u)", 1},
        {"ullmax(v(3), 9)", 9},
        {"abs(v(-(1ll << 40)))", 0x1p40},
    };
    check(examples, COUNT_OF(examples), 0);
}

// NVRTC 12.2 lacks it, and a context that names its device is not also compiled for a GPU.
Test(intrinsics, dot_product_of_bytes)
{
    use_options((jk_options){.device = "auto"});
    check(&(struct example){"__dp4a(v(0x01ff0203), 0x04050607, 1000)", 1000 + 4 - 5 + 12 + 21}, 1,
          0);
}

Test(intrinsics, rounding_and_conversions)
{
    const struct example examples[] = {
        {"__fadd_ru(v(1.0f), 1e-20f)", nextafterf(1, 2)},
        {"__fadd_rn(v(1.0f), 1e-20f)", 1},
        {"__fsub_rd(v(1.0f), 1e-20f)", nextafterf(1, 0)},
        {"__fsub_rz(v(1e-20f), 1.0f)", nextafterf(-1, 0)},
        {"__fdiv_rd(1.0f, 3.0f)", nextafterf(1.0F / 3, 0)},
        {"__frcp_ru(v(3.0f))", 1.0F / 3},
        {"__fsqrt_ru(v(2.0f))", nextafterf(sqrtf(2), 2)},
        {"__fmul_rz(v(3e38f), 2.0f)", FLT_MAX},
        {"__fmaf_ru(v(1e-20f), 1e-10f, 1.0f)", nextafterf(1, 2)},
        {"__fmul_rn(v(1 + 0x1p-13f), 1 + 0x1p-13f) - (1 + 0x1p-12f)", 0},
        {"fmaf(v(1 + 0x1p-13f), 1 + 0x1p-13f, -(1 + 0x1p-12f))", 0x1p-26},
        {"__dadd_ru(v(1.0), 1e-200)", nextafter(1, 2)},
        {"__dsqrt_rd(v(2.0))", nextafter(sqrt(2), 0)},
        {"v(1e-20f) * 1e-20f", 1e-20F * 1e-20F},
        {"__float2int_rn(v(2.5f))", 2},
        {"__float2int_rd(v(-0.1f))", -1},
        {"__float2int_ru(v(0.1f))", 1},
        {"__float2int_rz(v(1e20f))", INT32_MAX},
        {"__float2int_rz(v(-1e20f))", INT32_MIN},
        {"__float2int_rn(v(NAN))", 0},
        {"__float2uint_rn(v(-3.0f))", 0},
        {"__double2ll_rn(v(-3.5))", -4},
        {"__double2uint_ru(v(1e10))", UINT32_MAX},
        {"__int2float_rn(v(16777217))", 16777216},
        {"__int2float_ru(v(16777217))", 16777218},
        {"__int2float_rd(v(-16777217))", -16777218},
        {"__ull2float_rz(v(~0ull))", nextafterf(0x1p64F, 0)},
        {"__ll2double_ru(v((1ll << 60) + 1))", nextafter(0x1p60, INFINITY)},
        {"__double2float_rz(v(1e300))", FLT_MAX},
        {"__double2float_ru(v(1e-300))", FLT_TRUE_MIN},
        {"__float_as_uint(v(-2.0f))", 0xc0000000},
        {"__int_as_float(v(0x3fc00000))", 1.5},
        {"__hiloint2double(__double2hiint(v(-0.1)), __double2loint(v(-0.1)))", -0.1},
        {"__saturatef(v(NAN)) + __saturatef(v(7.0f)) + __saturatef(v(0.25f))", 1.25},
        {"fminf(v(NAN), 2.0f) + fmax(1.0, v(double(NAN)))", 3},
        {"1 / fminf(v(0.0f), v(-0.0f))", -INFINITY},
        {"1 / fmaxf(v(0.0f), v(-0.0f))", INFINITY},
        {"isnan(v(NAN)) && isinf(v(-INFINITY)) && isfinite(v(1.0)) && signbit(v(-0.0f))", 1},
    };
    check(examples, COUNT_OF(examples), 0);
}

Test(intrinsics, math_in_double)
{
    const struct example examples[] = {
        {"sin(v(1.0)) + atan2(v(1.0), 2.0)", sin(1) + atan2(1, 2)},
        {"pow(v(1.5), 3) + exp10(v(2.0))", 103.375},
        {"tgamma(v(5.0)) + ldexp(v(1.0), 4) + llround(v(2.5))", 43},
        {"rsqrt(v(16.0)) + rcbrt(v(8.0))", 0.75},
        {"sinpi(v(1e15 + 1.5))", -1},
        {"sinpi(v(3.0)) + cospi(v(0.5))", 0},
        {"cospi(v(-2.0 / 3))", -0.5},
        {"erfinv(v(0.3))", 0.2724627147267544},
        {"erfinv(v(-1.0))", -INFINITY},
        {"erfinv(v(2.0))", NAN},
        {"erf(erfinv(v(-0.9)))", -0.9},
        {"erfcinv(erfc(v(20.0)))", 20},
        {"erfcinv(erfc(v(0.48)))", 0.48},
        {"erfcinv(erfc(v(-1.0)))", -1},
        {"erfcx(v(3.0))", exp(9) * erfc(3)},
        {"erfcx(v(30.0))", (double)(expl(900) * erfcl(30))},
        {"normcdf(v(1.0))", 0.8413447460685429},
        {"normcdfinv(v(0.975))", 1.959963984540054},
        {"norm3d(v(2e200), 3e200, 6e200)", 7e200},
        {"rnorm4d(v(1.0), 1.0, 1.0, 1.0) + rhypot(v(3.0), 4.0)", 0.7},
        {"cyl_bessel_i0(v(1.0))", 1.2660658777520084},
        {"cyl_bessel_i1(v(-1.0))", -0.565159103992485},
    };
    check(examples, COUNT_OF(examples), 1e-14);
}

Test(intrinsics, math_in_float_and_complex)
{
    const char *headers[] = {"cuda_runtime.h", "vector_types.h", "math_constants.h", "cuComplex.h"};
    for (size_t at = 0; at < COUNT_OF(headers); at++)
        assert_ok(jk_add_include(test_context(), headers[at]));
    const struct example examples[] = {
        {"sizeof(sqrt(1.0f)) + sizeof(pow(1.0f, 2.0f)) + sizeof(abs(1.0f)) + sizeof(min(1.f, 1.))",
         20},
        {"CUDART_PI_F * CUDART_SQRT_HALF / CUDART_L2E_F", M_PI * M_SQRT1_2 / M_LOG2E},
        {"__expf(v(1.0f)) + __logf(v(3.0f)) + __sinf(v(1.0f))", exp(1) + log(3) + sin(1)},
        {"__fdividef(v(1.0f), 3.0f) + __powf(v(2.0f), 0.5f)", 1.0 / 3 + sqrt(2)},
        {"rsqrtf(v(2.0f)) + sinpif(v(0.25f)) + erfinvf(v(0.3f))", sqrt(2) + 0.2724627147267544},
        {"[] { float s, c; sincosf(v(1.0f), &s, &c); return s / c; }()", tan(1)},
        {"cuCimagf(cuCmulf(make_cuComplex(v(1), 2), cuConjf(make_cuComplex(3, 4))))", 2},
        {"cuCreal(cuCdiv(make_cuDoubleComplex(v(1e200), 2e200), make_cuDoubleComplex(3e200, "
         "4e200)))",
         0.44},
        {"cuCabsf(make_cuFloatComplex(v(3e30f), 4e30f))", 5e30},
    };
    check(examples, COUNT_OF(examples), 1e-5);
}

Test(intrinsics, types_and_language)
{
    assert_ok(jk_add_code(test_context(),
                          "#define SHAPE(Type) (sizeof(Type) * 100 + alignof(Type))\n"
                          "struct shape { virtual int sides() const = 0; virtual ~shape() {} };\n"
                          "struct square : shape { int sides() const override { return 4; } };"));
    const struct example examples[] = {
        {"SHAPE(char3)", 301},
        {"SHAPE(uchar4)", 404},
        {"SHAPE(short4)", 808},
        {"SHAPE(uint3)", 1204},
        {"SHAPE(float2)", 808},
        {"SHAPE(float4)", 1616},
        {"SHAPE(double3)", 2408},
        {"SHAPE(longlong2)", 1616},
        {"SHAPE(ulong1)", 808},
        {"make_int4(1, 2, 3, v(4)).w + make_char2(v(-1), 0).x + dim3(7).z + warpSize", 36},
        {"[] { int sum = 0; for (int x : {1, 2, v(3)}) sum += x; return sum; }()", 6},
        {"[] { shape *s = new square; int sides = s->sides(); delete s; return sides; }()", 4},
        {"[] { int *p = (int *)malloc(8); memset(p, 1, 8); int x = p[1]; free(p); return x; }()",
         0x01010101},
        {"[] { long long before = clock64(); return clock64() >= before; }()", 1},
    };
    check(examples, COUNT_OF(examples), 0);
}

Test(intrinsics, atomics_lose_no_update)
{
    enum { COUNT = 100000 };
    jk_vector *ints = new_vector("int", 7, (int[]){0, 0, 0, 0, -1, 0, 0});
    jk_vector *wraps = new_vector("unsigned", 2, NULL), *longs = new_vector("int64_t", 3, NULL);
    jk_vector *floats = new_vector("float", 3, NULL), *doubles = new_vector("double", 1, NULL);
    run_body("ints, wraps, longs, floats, doubles",
             "atomicAdd(&ints[0], 3); atomicSub_system(&ints[1], 2);\n"
             "atomicMin(&ints[2], int(5 - i)); atomicOr(&ints[3], 1 << i % 20);\n"
             "atomicAnd(&ints[4], ~(1 << i % 20)); atomicXor(&ints[5], int(i + 1));\n"
             "if (i < 1000) for (int seen = 0, old; (old = atomicCAS(&ints[6], seen, seen + 2)) != "
             "seen;) seen = old;\n"
             "atomicInc(&wraps[0], 6u); atomicDec(&wraps[1], 6u);\n"
             "atomicAdd(&longs[0], i << 20); atomicMax(&longs[1], i << 33);\n"
             "atomicMin(&longs[2], -i);\n"
             "atomicAdd(&floats[0], 0.5f); atomicAdd(&floats[1], atomicExch(&floats[2], 1.0f));\n"
             "atomicAdd(&doubles[0], double(i));",
             COUNT, JK_ARGS(ints, wraps, longs, floats, doubles));
    const int64_t sum = (int64_t)COUNT * (COUNT - 1) / 2;
    assert_elements(ints, int, 3 * COUNT, -2 * COUNT, 6 - COUNT, 0xfffff, ~0xfffff, COUNT, 2000);
    assert_elements(wraps, unsigned, COUNT % 7, 7 - COUNT % 7);
    assert_elements(longs, int64_t, sum << 20, (int64_t)(COUNT - 1) << 33, 1 - COUNT);
    assert_elements(floats, float, COUNT * 0.5F, COUNT - 1, 1);
    assert_elements(doubles, double, (double)sum);
}

Test(intrinsics, printf_reaches_standard_output, .init = cr_redirect_stdout)
{
    jk_kernel *kernel = new_kernel("x", "__syncthreads();\n"
                                        "if (threadIdx.x == 40) printf(\"%s %u %.2f %lld\\n\", "
                                        "\"thread\", threadIdx.x, x, 1ll << 40);");
    assert_ok(jk_kernel_launch(kernel, &(jk_launch){.grid.x = 1, .block.x = 64}, JK_ARGS(2.5F)));
    assert_ok(jk_wait(test_context()));
    cr_assert_eq(fflush(stdout), 0);
    cr_assert_stdout_eq_str("thread 40 2.50 1099511627776\n");
}
