// atomicMin and atomicMax on float and double, which CUDA lacks. They order values as JK_MIN and
// JK_MAX do: a NaN always wins, and -0 is less than +0.
#pragma once

#include <jitkiln/scalar.h>

namespace jk
{

template <class Float, class Signed, class Unsigned>
struct real_cell {
    Float *jk_address;

    __device__ real_cell(Float *jk_given) : jk_address(jk_given) {}

    // Positive numbers are ordered as their bits are, and negative ones the other way round, so one
    // integer atomic does what would otherwise take a loop of atomicCAS.
    template <bool greatest>
    __device__ Float keep(Float jk_value) const
    {
        Float jk_old = *(volatile Float *)jk_address;
        if (jk_old != jk_old || (greatest ? jk_value < jk_old : jk_value > jk_old))
            return jk_old;

        Signed jk_bits = greatest ? ~Unsigned() >> 1 : -1; // The NaN at that end of the order.
        if (jk_value == jk_value)
            memcpy(&jk_bits, &jk_value, sizeof jk_bits);
        if (jk_bits < 0)
            jk_bits = greatest ? atomicMin((Unsigned *)jk_address, Unsigned(jk_bits))
                               : atomicMax((Unsigned *)jk_address, Unsigned(jk_bits));
        else
            jk_bits = greatest ? atomicMax((Signed *)jk_address, jk_bits)
                               : atomicMin((Signed *)jk_address, jk_bits);
        memcpy(&jk_old, &jk_bits, sizeof jk_old);
        return jk_old;
    }
};

} // namespace jk

// The address has to be converted, so a user's own function or template is the better match.
#define JK_ATOMIC(name, greatest, Float, Signed, Unsigned)                                         \
    template <bool jk_greatest = greatest>                                                         \
    __device__ Float name(jk::real_cell<Float, Signed, Unsigned> jk_cell, Float jk_value)          \
    {                                                                                              \
        return jk_cell.keep<jk_greatest>(jk_value);                                                \
    }
JK_ATOMIC(atomicMin, false, float, int32_t, uint32_t)
JK_ATOMIC(atomicMax, true, float, int32_t, uint32_t)
JK_ATOMIC(atomicMin, false, double, int64_t, uint64_t)
JK_ATOMIC(atomicMax, true, double, int64_t, uint64_t)
#undef JK_ATOMIC
