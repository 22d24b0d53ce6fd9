// The bits of half and bfloat16. The conversions have no branches, so loops over them vectorise.
#pragma once

#include <jitkiln/cpu/rounding.h>

namespace jk
{
namespace cpu
{

constexpr unsigned narrow_nan = 0x7fff, float_infinity = 0x7f800000;

struct half_format {
    // As the bits of floats: a half's least normal value, and the power of two past its greatest.
    static constexpr unsigned least_normal = (127 - 14) << 23, too_large = (127 + 16) << 23;

    static float widen(short bits)
    {
        const unsigned size = unsigned(bits) << 17 >> 4;
        // Scaling down from a float's largest exponents leaves infinity and NaN as they are.
        const float normal = real(size + ((255 - 31) << 23)) * real((127 - 112) << 23);
        const float subnormal = real(size + least_normal) - real(least_normal);
        return real((bits & 0x80000000) | bit_cast<unsigned>(size < 1 << 23 ? subnormal : normal));
    }

    static unsigned short nearest(float value)
    {
        const unsigned bits = bit_cast<unsigned>(value), size = min(bits & 0x7fffffff, too_large);
        const unsigned power = max(size & float_infinity, least_normal);
        // The last place of `base` is that of the result, so the addition rounds.
        const unsigned base = power + (13 << 23);
        const unsigned places = bit_cast<unsigned>(real(size) + real(base)) - base;
        const unsigned rounded = ((power - least_normal) >> 13) + places;
        return value != value ? narrow_nan : (bits >> 16 & 0x8000) | rounded;
    }

    static float real(unsigned bits) { return bit_cast<float>(bits); }
};

struct bfloat16_format {
    static float widen(unsigned bits) { return bit_cast<float>(bits << 16); }

    static unsigned short nearest(float value)
    {
        const unsigned bits = bit_cast<unsigned>(value);
        return (bits & 0x7fffffff) > float_infinity ? narrow_nan
                                                    : (bits + 0x7fff + (bits >> 16 & 1)) >> 16;
    }
};

// Rounds towards zero and makes an inexact result odd. Rounding that again to a narrower format
// gives the same as rounding only once.
template <class Value>
inline float to_odd(Value value)
{
    using Exact = typename exact<Value>::type;
    const float cut = to_real<float, int>(JK_CPU_ROUND_TO_ZERO, value);
    return bit_cast<float>(bit_cast<unsigned>(cut) | (Exact(cut) != Exact(value)));
}

inline float to_odd(float value)
{
    return value;
}

template <class Format, class Value>
inline unsigned short to_narrow(unsigned mode, Value value)
{
    const float odd = to_odd(value);
    const unsigned short bits = Format::nearest(odd);
    return mode ? redirect(mode, bits, Format::widen(bits), odd) : bits;
}

// x * y + z for narrow operands, whose product is exact. The sum is made odd if it is inexact.
inline double fused_to_odd(double x, double y, double z)
{
    const double product = x * y, sum = product + z, taken = sum - product;
    const double error = (product - (sum - taken)) + (z - taken);
    const long long bits = bit_cast<long long>(sum);
    return fabs(error) > 0 ? bit_cast<double>((bits - (error * sum < 0)) | 1) : sum;
}

} // namespace cpu
} // namespace jk

#define JK_CPU_EITHER_SIGN(DEFINE, Integer) DEFINE(signed Integer) DEFINE(unsigned Integer)
#define JK_CPU_EACH_INTEGER(DEFINE)                                                                \
    JK_CPU_EITHER_SIGN(DEFINE, short)                                                              \
    JK_CPU_EITHER_SIGN(DEFINE, int)                                                                \
    JK_CPU_EITHER_SIGN(DEFINE, long)                                                               \
    JK_CPU_EITHER_SIGN(DEFINE, long long)
#define JK_CPU_TRUNCATE(Integer)                                                                   \
    operator Integer() const                                                                       \
    {                                                                                              \
        return jk::cpu::to_integer<Integer>(JK_CPU_ROUND_TO_ZERO, float(*(const Narrow *)this));   \
    }

// A base of each type. It is global, or argument-dependent lookup would search jk::cpu.
template <class Narrow>
struct jk_narrow_to_integers {
    operator char() const { return operator signed char(); }
    JK_CPU_EITHER_SIGN(JK_CPU_TRUNCATE, char)
    JK_CPU_EACH_INTEGER(JK_CPU_TRUNCATE)
};
