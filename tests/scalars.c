// Values from the built-in headers, on whichever device is there, against the host's own C library.
#include <complex.h>
#include <float.h>
#include <limits.h>
#include <math.h>
#include <stdlib.h>

#include "base/array.h"
#include "base/text.h"
#include "support/fixture.h"

struct check {
    const char *expression;
    double complex expected;
};

// For an expression that means the same in C.
#define AS_IN_C(expression) {#expression, expression}

// Evaluates each expression after `setup`, where `one` is an int64_t that is 1 only at run time.
static void assert_values(const char *setup, const struct check *checks, size_t count,
                          double tolerance)
{
    struct text body = {};
    text_format(&body, "%s\n", setup);
    for (size_t i = 0; i < count; i++)
        text_format(&body, "out[%zu] = %s;\n", i, checks[i].expression);
    jk_vector *out = new_vector("complex<double>", count, NULL);
    run_body("out, one", body.data, 1, JK_ARGS(out, (int64_t)1));
    text_free(&body);

    const double complex *got = read_all(out);
    for (size_t i = 0; i < count; i++) {
        double complex expected = checks[i].expected;
        cr_expect(got[i] == expected || cabs(got[i] - expected) < tolerance * cabs(expected),
                  "%s is %.17g%+.17gi, not %.17g%+.17gi", checks[i].expression, creal(got[i]),
                  cimag(got[i]), creal(expected), cimag(expected));
    }
}

Test(scalars, min_and_max_are_right_for_mixed_types)
{
    const struct check checks[] = {
        {"max(one - 2, 0)", 0},
        {"min(one << 40, 7)", 7},
        {"min(-one, sizeof(int))", -1},
        {"max(-one, sizeof(int))", 4},
        {"min(3u, short(-one))", -1},
        {"max(int8_t(-one), 3u)", 3},
        {"max(int(-one), ~0ull)", 0x1p64},
        {"min(int(one), ~0ull)", 1},
        {"max(0.5f, one)", 1},
        {"min(one, 0.5)", 0.5},
        {"max(NAN, one)", 1},
        {"min(uint8_t(200), int8_t(-one))", -1},
        {"max(one, true)", 1},
    };
    assert_values("", checks, COUNT_OF(checks), 0);
}

Test(scalars, math_takes_integers_and_mixed_types)
{
    const struct check checks[] = {
        {"sqrt(2 * one)", M_SQRT2},
        {"sin(one)", sin(1)},
        {"exp(one)", M_E},
        {"pow(3 * one, 30)", pow(3, 30)},
        {"pow(2.0f, 0.5)", M_SQRT2},
        {"fmax(-1.0f, 0)", 0},
        {"atan2(one, -1)", 0.75 * M_PI},
        {"abs(-(one << 40))", 0x1p40},
        {"NAN != NAN", 1},
        AS_IN_C(M_PI),
        AS_IN_C(-INFINITY),
    };
    assert_values("", checks, COUNT_OF(checks), 1e-15);
}

Test(scalars, atomics_work_on_signed_64_bit_integers)
{
    int64_t start[] = {0, 0, 0, 0, 0, -1, 5, 5, 0};
    jk_vector *cells = new_vector("int64_t", COUNT_OF(start), start);
    run_body("cells",
             "atomicAdd(&cells[0], -(1ll << 32)); atomicSub((long *)&cells[1], i);"
             "atomicMin((long *)&cells[2], -i); atomicMax((unsigned long *)&cells[3], -i);"
             "atomicOr((long *)&cells[4], 1ll << i); atomicAnd((long *)&cells[5], ~(1ll << i));"
             "atomicExch(&cells[6], -7);"
             "if (atomicCAS(&cells[7], 5, -9) == 5) atomicAdd(&cells[8], 1);",
             40, JK_ARGS(cells));
    assert_elements(cells, int64_t, -(40LL << 32), -780, -39, -1, (1LL << 40) - 1, -(1LL << 40), -7,
                    -9, 1);
}

// As JK_MIN and JK_MAX choose, which fmin and fmax do not.
static double extreme(double left, double right, bool greatest)
{
    if (isnan(left) || isnan(right))
        return NAN;
    bool left_is_less = left == right ? signbit(left) : left < right;
    return left_is_less == greatest ? right : left;
}

static bool is_same(double got, double expected)
{
    return isnan(expected) ? isnan(got) : got == expected && !signbit(got) == !signbit(expected);
}

Test(scalars, atomic_min_and_max_order_every_kind_of_real)
{
    const double values[] = {-NAN, -INFINITY, -2.5, -1,  -0x1p-140, -0.0,
                             0,    0x1p-140,  1,    2.5, INFINITY,  NAN};
    enum { COUNT = COUNT_OF(values) };
    const char *types[] = {"float", "double"};
    for (size_t type = 0; type < COUNT_OF(types); type++) {
        jk_vector *out = new_vector("double", 4 * COUNT * COUNT, NULL);
        run_body("values, cells, out",
                 "const auto count = values.size();\n"
                 "auto *cell = &cells[2 * i];\n"
                 "cell[0] = cell[1] = values[i / count];\n"
                 "out[4 * i] = atomicMin(cell, values[i % count]);\n"
                 "out[4 * i + 1] = atomicMax(cell + 1, values[i % count]);\n"
                 "out[4 * i + 2] = cell[0];\n"
                 "out[4 * i + 3] = cell[1];",
                 COUNT * COUNT,
                 JK_ARGS(new_vector("double", COUNT, values),
                         new_vector(types[type], 2 * COUNT * COUNT, NULL), out));
        const double *got = read_all(out);
        for (int pair = 0; pair < COUNT * COUNT; pair++, got += 4) {
            double old = values[pair / COUNT], given = values[pair % COUNT];
            cr_assert(is_same(got[0], old) && is_same(got[1], old) &&
                          is_same(got[2], extreme(old, given, false)) &&
                          is_same(got[3], extreme(old, given, true)),
                      "%s %g and %g give %g, %g, %g, %g", types[type], old, given, got[0], got[1],
                      got[2], got[3]);
        }
    }
}

Test(scalars, atomic_min_and_max_of_reals_hold_under_contention)
{
    jk_vector *floats = new_vector("float", 2, (float[]){INFINITY, -INFINITY});
    jk_vector *doubles = new_vector("double", 2, (double[]){INFINITY, -INFINITY});
    run_body("floats, doubles",
             "atomicMin(&floats[0], 1000 - i); atomicMax(&floats[1], i - 1000);\n"
             "atomicMin(&doubles[0], 0.5f - i); atomicMax(&doubles[1], i - 0.5f);",
             1 << 21, JK_ARGS(floats, doubles));
    assert_elements(floats, float, 1001 - (1 << 21), (1 << 21) - 1001);
    assert_elements(doubles, double, 1.5 - (1 << 21), (1 << 21) - 1.5);
}

Test(scalars, users_own_atomic_min_and_max_win)
{
    assert_ok(jk_add_code(
        test_context(),
        "static __device__ float atomicMax(float *, float) { return 11; }\n"
        "inline __device__ double atomicMax(volatile double *, double) { return 12; }\n"
        "template <class Real> __device__ Real atomicMin(Real *, Real) { return 13; }"));
    const struct check checks[] = {{"atomicMax(&single, 1.0f)", 11},
                                   {"atomicMax(&single, one)", 11},
                                   {"atomicMax(&wide, 1.0)", 12},
                                   {"atomicMin(&single, 1.0f)", 13}};
    assert_values("float single = 0; double wide = 0;", checks, COUNT_OF(checks), 0);
}

Test(scalars, users_own_definitions_win)
{
    assert_ok(jk_add_code(
        test_context(), "typedef unsigned int uint32_t; typedef float real;\n"
                        "template <class Type> int min(const Type &, const Type &) { return 11; }\n"
                        "template <class One, class Two> int max(One, Two) { return 12; }\n"
                        "int atomicAdd(long long *, long long) { return 13; }"));
    const struct check checks[] = {{"min(short(1), short(2))", 11},
                                   {"max(one, 0)", 12},
                                   {"atomicAdd((long long *)0, one)", 13},
                                   {"real(one)", 1}};
    assert_values("", checks, COUNT_OF(checks), 0);
}

Test(scalars, half_and_bfloat16_mix_with_other_numbers)
{
    const struct check checks[] = {
        {"2.0f * x", 3},
        {"x * 70000", 105000},
        {"one - x", -0.5},
        {"x / 0.1", 15},
        {"x > 0", 1},
        {"x == 1.5001", 0},
        {"x + x", 3},
        {"-x", -1.5},
        {"sqrt(x * x)", 1.5},
        {"exp(x)", exp(1.5)},
        {"tanh(x)", tanh(1.5)},
        {"abs(-x)", 1.5},
        {"max(x, 2)", 2},
        {"min(x, -x)", -1.5},
        {"pow(x, 2)", 2.25},
        {"isnan(x)", 0},
        {"floor(x) + rint(x) + fabs(-x) + isfinite(x)", 5.5},
        {"sizeof rsqrt(x) + sizeof erf(x)", 8},
        {"half(2) * bfloat16(3)", 6},
        {"sum += x", 1001.75},
        {"x += 1.0f", 2.5},
        {"x *= 2", 5},
        {"x > 0 ? float(x) : 0.0f", 5},
    };
    assert_values("half x = 1.5f * one; float sum = 1000.25f;", checks, COUNT_OF(checks), 1e-6);
    assert_values("bfloat16 x = 1.5f * one; float sum = 1000.25f;", checks, COUNT_OF(checks), 1e-6);
}

Test(scalars, complex_arithmetic_matches_c)
{
    const double complex z = 1.5 - 2 * I, w = -0.25 + 3 * I;
    const struct check checks[] = {
        AS_IN_C(z + w),
        AS_IN_C(z - w),
        AS_IN_C(z * w),
        AS_IN_C(z / w),
        AS_IN_C(w / z),
        AS_IN_C(-z),
        AS_IN_C(2 * z - 0.5f),
        AS_IN_C(3 / z),
        AS_IN_C(z / 3u),
        AS_IN_C(z == w),
        AS_IN_C(z != 1.5),
        AS_IN_C(conj(z)),
        {"abs(z)", 2.5},
        {"norm(z)", 6.25},
        {"arg(w)", carg(w)},
        {"real(z) + w.imag()", 4.5},
        {"exp(z)", cexp(z)},
        {"log(w)", clog(w)},
        {"sqrt(z)", csqrt(z)},
        {"sqrt(w)", csqrt(w)},
        {"sqrt(0 * z)", 0},
        {"sin(z)", csin(z)},
        {"cos(z)", ccos(z)},
        {"pow(z, w)", cpow(z, w)},
        {"pow(z, 3)", z * z * z},
        {"pow(2, z)", cpow(2, z)},
        {"pow(0 * z, 2)", 0},
        {"polar(2, 0.5)", 2 * cexp(0.5 * I)},
        {"z * complex<double>(0, 1)", z * I},
        {"z *= w", z * w},
        {"z += one", z * w + 1},
    };
    assert_values("complex<double> z(1.5 * one, -2), w(-0.25, 3 * one);", checks, COUNT_OF(checks),
                  1e-14);
    assert_values("complex<float> z(1.5 * one, -2), w(-0.25, 3 * one);", checks, COUNT_OF(checks),
                  2e-6);
}

Test(scalars, complex_survives_extreme_magnitudes)
{
    const struct check checks[] = {
        {"z * 1e30f / (w * 1e30f)", (3 + 4 * I) / (1 - 2 * I)},
        {"z * 1e-30f / (w * 1e-30f)", (3 + 4 * I) / (1 - 2 * I)},
        {"abs(z * 1e30f)", 5e30},
        {"sqrt(complex<float>(-4, -0.0f))", -2 * I},
        {"imag(complex<float>(INFINITY, one) * 2)", 2},
        {"sizeof z + alignof(complex<float>) + alignof(complex<double>)", 32},
    };
    assert_values("complex<float> z(3 * one, 4), w(one, -2);", checks, COUNT_OF(checks), 1e-6);
}

Test(scalars, stand_ins_match_the_hosts_headers)
{
    const char *headers[] = {"algorithm", "cfloat", "climits", "cmath", "cstdint", "limits"};
    for (size_t i = 0; i < COUNT_OF(headers); i++)
        assert_ok(jk_add_include(test_context(), headers[i]));
    const struct check checks[] = {
        AS_IN_C(FLT_MAX),
        AS_IN_C(FLT_MIN),
        AS_IN_C(FLT_EPSILON),
        AS_IN_C(FLT_TRUE_MIN),
        AS_IN_C(DBL_MAX),
        AS_IN_C(DBL_MIN),
        AS_IN_C(DBL_EPSILON),
        AS_IN_C(DBL_TRUE_MIN),
        AS_IN_C(INT_MIN),
        AS_IN_C(UINT_MAX),
        AS_IN_C(INT16_MIN),
        AS_IN_C(UINT32_MAX + 1),
        AS_IN_C(M_E),
        AS_IN_C(M_LN2),
        AS_IN_C(M_2_SQRTPI),
        AS_IN_C(HUGE_VAL),
        {"offsetof(float4, z)", 8},
        {"std::numeric_limits<int64_t>::min()", -0x1p63},
        {"std::numeric_limits<const uint8_t>::max()", 255},
        {"std::numeric_limits<int>::digits10", 9},
        {"std::numeric_limits<float>::lowest()", -FLT_MAX},
        {"std::numeric_limits<double>::infinity()", INFINITY},
        {"std::clamp<int64_t>(9 * one, 2, 5)", 5},
        {"(std::swap(pair.first, pair.second), pair.first)", 2},
        {"std::sqrt(4 * one) + std::fabs(-1.0f)", 3},
        {"std::is_same_v<std::common_type_t<char, float, long>, float>", 1},
        {"std::is_same_v<std::decay_t<const int (&)[2]>, const int *>", 1},
        {"std::is_same_v<std::make_unsigned_t<int64_t>, uint64_t>", 1},
        {"std::is_signed_v<float> && std::is_unsigned_v<bool> && !std::is_signed_v<int *>", 1},
        {"std::is_convertible_v<int, float> && !std::is_convertible_v<int *, float>", 1},
    };
    assert_values("auto pair = std::make_pair(1, 2);", checks, COUNT_OF(checks), 0);
}
