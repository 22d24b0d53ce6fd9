// The bits of half and bfloat16. The conversions have no branches, so loops over them vectorise.
#pragma once

#include <jitkiln/cpu/rounding.h>

namespace jk
{
namespace cpu
{

constexpr unsigned narrow_nan = 0x7fff, float_infinity = 0x7f800000;

struct half_format {
    static constexpr unsigned rebias = (127 - 15) << 23;

    static float widen(unsigned bits)
    {
        const unsigned size = bits & 0x7fff;
        const unsigned subnormal = bit_cast<unsigned>(int(size) / 16777216.0f);
        const unsigned normal = (size << 13) + (size < 0x7c00 ? rebias : 2 * rebias);
        return bit_cast<float>((bits & 0x8000) << 16 | (size < 0x400 ? subnormal : normal));
    }

    static unsigned short nearest(float value)
    {
        const unsigned bits = bit_cast<unsigned>(value), size = bits & 0x7fffffff;
        // Next to 0.5, a float's last place is that of a subnormal half, so the addition rounds.
        const unsigned subnormal = bit_cast<unsigned>(bit_cast<float>(size) + 0.5f) & 0x7ff;
        const unsigned normal = min((size - rebias + 0xfff + (size >> 13 & 1)) >> 13, 0x7c00u);
        const unsigned rounded = size < rebias + (1 << 23) ? subnormal : normal;
        return size > float_infinity ? narrow_nan : (bits >> 16 & 0x8000) | rounded;
    }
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
