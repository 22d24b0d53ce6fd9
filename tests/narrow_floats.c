// half and bfloat16, against rounding done in long double. Every device must give these results.
#include <math.h>

#include "base/array.h"
#include "support/fixture.h"

enum { COUNT = 1 << 16 };

struct format {
    const char *header, *code;
    int fraction_bits, least_exponent, greatest_exponent;
};

static const struct format half = {
    "cuda_fp16.h", "typedef __half one; typedef __half2 two;\n#define NAME(a, b) a##half##b", 10,
    -14, 15};
static const struct format bfloat16 = {
    "cuda_bf16.h",
    "typedef __nv_bfloat16 one; typedef __nv_bfloat162 two;\n#define NAME(a, b) a##bfloat16##b", 7,
    -126, 127};

static double decode(const struct format *format, unsigned bits)
{
    unsigned unit = 1U << format->fraction_bits, fraction = bits % unit;
    int field = (int)((bits & 0x7fff) / unit), exponent = field - 1 + format->least_exponent;
    double size = exponent > format->greatest_exponent ? (fraction ? NAN : INFINITY)
                  : field ? ldexp(unit + fraction, exponent - format->fraction_bits)
                          : ldexp(fraction, format->least_exponent - format->fraction_bits);
    return bits & 0x8000 ? -size : size;
}

static double round_to(const struct format *format, long double value,
                       long double (*to_whole)(long double))
{
    if (!isfinite(value) || value == 0)
        return (double)value;
    int exponent = ilogbl(value) > format->least_exponent ? ilogbl(value) : format->least_exponent;
    long double unit = ldexpl(1, exponent - format->fraction_bits);
    long double rounded = to_whole(value / unit) * unit;
    double largest = ldexp(2 - ldexp(1, -format->fraction_bits), format->greatest_exponent);
    if (fabsl(rounded) <= largest)
        return (double)rounded;
    bool goes_outward = to_whole(copysignl(0.75L, value)) != 0;
    return copysign(goes_outward ? INFINITY : largest, (double)value);
}

// `x` takes every value of the type, `y` and `z` random ones, and `wide` lies at or beside a tie.
static const char body[] =
    "one x = NAME(__ushort_as_, )(i), y = NAME(__ushort_as_, )(bits[i]), z = NAME(__ushort_as_, "
    ")(bits[i ^ 1]);\n"
    "two pair = two(x, y) * two(z, x);\n"
    "one results[] = {x, NAME(__double2, )(wide[i]), NAME(__float2, )(wide[i]),\n"
    "    NAME(__float2, _rz)(wide[i]), NAME(__float2, _ru)(wide[i]), NAME(__float2, "
    "_rd)(wide[i]),\n"
    "    NAME(__int2, _rn)(i * 33 - 99999), NAME(__ll2, _ru)(i * i), __hadd_rn(x, y), x - y, "
    "pair.x,\n"
    "    NAME(__high2, )(pair), __hfma(x, y, z), __hmax(x, y), hfloor(x)};\n"
    "double *row = &out[i * 18];\n"
    "for (one result : results) *row++ = NAME(__, 2float)(result);\n"
    "*row++ = NAME(__, 2int_rn)(x);\n"
    "*row++ = (x < y) + 2 * (x != y) + 4 * __hgeu(x, y) + 8 * __hne(x, y) + 16 * __hisnan(x);\n"
    "*row++ = NAME(__, 2ushort_rz)(x);\n"
    "if (i < 200) atomicAdd((one *)&total[0], one(1.0f));";

static void check_row(const struct format *format, int i, const uint16_t *bits, double wide,
                      const double *got)
{
    long double x = decode(format, (unsigned)i), y = decode(format, bits[i]);
    long double z = decode(format, bits[i ^ 1]), single = (float)wide;
    // Where long double cannot hold the sum, a tie in the product is broken by the sign of z.
    long double product = x * y, fused = product + z;
    if (fused == product && z != 0 && isfinite(product))
        fused = nextafterl(product, copysignl(INFINITY, z));
    const double expected[] = {
        (double)x,
        round_to(format, wide, rintl),
        round_to(format, single, rintl),
        round_to(format, single, truncl),
        round_to(format, single, ceill),
        round_to(format, single, floorl),
        round_to(format, i * 33 - 99999, rintl),
        round_to(format, (long double)i * i, ceill),
        round_to(format, x + y, rintl),
        round_to(format, x - y, rintl),
        round_to(format, x * z, rintl),
        round_to(format, product, rintl),
        round_to(format, fused, rintl),
        (double)fmaxl(x, y),
        (double)floorl(x),
        isnan(x) ? 0 : fmin(fmax((double)rintl(x), INT32_MIN), INT32_MAX),
        (x < y) + 2 * (x != y) + 4 * !(x < y) + 8 * islessgreater(x, y) + 16 * !!isnan(x),
        isnan(x) ? 0 : fmin(fmax((double)truncl(x), 0), UINT16_MAX),
    };
    for (size_t at = 0; at < COUNT_OF(expected); at++)
        if (got[at] != expected[at] && !(isnan(got[at]) && isnan(expected[at])))
            cr_assert_fail("result %zu for 0x%04x is %a, not %a", at, i, got[at], expected[at]);
}

static void check_format(const struct format *format)
{
    uint64_t seed = 7;
    uint16_t *bits = test_memory(COUNT * sizeof *bits);
    double *wide = test_memory(COUNT * sizeof *wide);
    for (unsigned i = 0; i < COUNT; i++) {
        const double nudges[] = {0, 0x1p-40, -0x1p-40, 0x1p-20, -0x1p-20, 0.3};
        bits[i] = (uint16_t)random_below(&seed, COUNT);
        wide[i] = (decode(format, i) + decode(format, i + 1)) / 2 *
                  (1 + nudges[random_below(&seed, COUNT_OF(nudges))]);
    }

    assert_ok(jk_add_include(test_context(), format->header));
    assert_ok(jk_add_code(test_context(), format->code));
    jk_vector *out = new_vector("double", 18 * COUNT, NULL),
              *total = new_vector("uint16_t", 2, NULL);
    run_body("bits, wide, out, total", body, COUNT,
             JK_ARGS(new_vector("uint16_t", COUNT, bits), new_vector("double", COUNT, wide), out,
                     total));
    const double *got = read_all(out);
    for (int i = 0; i < COUNT; i++)
        check_row(format, i, bits, wide[i], got + 18L * i);
    cr_assert_eq(decode(format, *(uint16_t *)read_all(total)), 200);
}

Test(narrow_floats, convert_to_each_other_and_through_volatile)
{
    jk_vector *halves = new_vector("half", 2, (uint16_t[]){0x3e00, 0}); // 1.5
    jk_vector *bfloats = new_vector("bfloat16", 1, NULL);
    run_body("halves, bfloats",
             "bfloats[0] = bfloat16(halves[0]);\n"
             "volatile half *shared = &halves[1];\n"
             "*shared = -half(bfloats[0]);\n"
             "halves[0] = *shared;",
             1, JK_ARGS(halves, bfloats));
    assert_elements(bfloats, uint16_t, 0x3fc0);
    assert_elements(halves, uint16_t, 0xbe00, 0xbe00);
}

Test(narrow_floats, casts_to_integers_truncate_and_saturate)
{
    jk_vector *out = new_vector("int64_t", 8, NULL);
    run_body("out",
             "half small = -2.75f + i, large = 40000 + i;\n"
             "int64_t all[] = {int(small), long(small), unsigned(small), short(large), "
             "uint16_t(large),\n"
             "    int8_t(-large), uint8_t(large), int(bfloat16(uint8_t(3)) + bfloat16(4ull))};\n"
             "memcpy(out.data(), all, sizeof all);",
             1, JK_ARGS(out));
    assert_elements(out, int64_t, -2, -2, 0, INT16_MAX, 40000, INT8_MIN, UINT8_MAX, 7);
}

Test(narrow_floats, every_half_converts_and_rounds_exactly)
{
    check_format(&half);
}

Test(narrow_floats, every_bfloat16_converts_and_rounds_exactly)
{
    check_format(&bfloat16);
}
