// Arithmetic and conversions in each of the four rounding modes.
#pragma once

#include <jitkiln/cpu/core.h>
#include <jitkiln/cpu/math.h>

// Expands `DEFINE` once for each mode, with its suffix and its setting.
#define JK_CPU_EACH_ROUNDING(DEFINE, ...)                                                          \
    DEFINE(_rn, 0, __VA_ARGS__)                                                                    \
    DEFINE(_rz, JK_CPU_ROUND_TO_ZERO, __VA_ARGS__)                                                 \
    DEFINE(_ru, JK_CPU_ROUND_UP, __VA_ARGS__)                                                      \
    DEFINE(_rd, JK_CPU_ROUND_DOWN, __VA_ARGS__)

namespace jk
{
namespace cpu
{

// While it lives, the processor rounds as `Mode` says. The compiler does not know that, so operands
// and results go through `pin`, which also keeps a multiplication from being fused with an
// addition.
template <unsigned Mode>
struct rounding {
    unsigned before = Mode ? jk_cpu_swap_float_mode(JK_CPU_FLOAT_DEFAULT | Mode) : 0;

    ~rounding()
    {
        if (Mode)
            jk_cpu_swap_float_mode(before);
    }

    template <class Real>
    static Real pin(Real value)
    {
        __asm__ volatile("" : "+" JK_CPU_FLOAT_REGISTER(value));
        return value;
    }
};

// Holds every value of `Value`, and every float.
template <class Value, bool = sizeof(Value) == 8 && Value(0.5) == 0>
struct exact {
    using type = double;
};

template <class Value>
struct exact<Value, true> {
    using type = long double;
};

// Turns the bits of `nearest`, in any format with a sign and a magnitude, into those of `value`
// rounded as `mode` says.
template <class Bits, class Exact>
inline Bits redirect(unsigned mode, Bits bits, Exact nearest, Exact value)
{
    const bool is_negative = value < 0;
    const bool is_larger = is_negative ? nearest < value : nearest > value;
    const bool is_smaller = is_negative ? nearest > value : nearest < value;
    if (mode == (is_negative ? JK_CPU_ROUND_DOWN : JK_CPU_ROUND_UP))
        return bits + is_smaller;
    return bits - (mode && is_larger);
}

template <class Real, class Bits, class Value>
inline Real to_real(unsigned mode, Value value)
{
    using Exact = typename exact<Value>::type;
    const Real nearest = Real(value);
    return mode ? bit_cast<Real>(
                      redirect<Bits, Exact>(mode, bit_cast<Bits>(nearest), nearest, value))
                : nearest;
}

// Saturates, and gives NaN the value that a GPU gives it.
template <class Integer, class Real>
inline Integer to_integer(unsigned mode, Real value)
{
    const Integer top_bit = Integer(1ull << (8 * sizeof(Integer) - 1));
    const Integer lowest = Integer(-1) < 0 ? top_bit : 0, highest = Integer(~lowest);
    const Real whole = mode == JK_CPU_ROUND_UP     ? ceil(value)
                       : mode == JK_CPU_ROUND_DOWN ? floor(value)
                       : mode                      ? value
                                                   : rint(value);
    if (value != value)
        return sizeof(Real) == 8 || sizeof(Integer) == 8 ? top_bit : 0;
    return whole <= Real(lowest) ? lowest : whole >= Real(highest) ? highest : Integer(whole);
}

} // namespace cpu
} // namespace jk
