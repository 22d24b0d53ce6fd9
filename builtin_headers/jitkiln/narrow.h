// What half and bfloat16 share. Beside a number of another type, and in math functions, each
// counts as a float. Two of the same type use CUDA's own operators.
#pragma once

#include <jitkiln/scalar.h>

struct __half;
struct __nv_bfloat16;

__device__ float jk_promote(const __half &);
__device__ float jk_promote(const __nv_bfloat16 &);

namespace jk
{

template <class Type>
struct narrow {
    static constexpr int kind = 0;
};

template <>
struct narrow<__half> {
    static constexpr int kind = 1;
};

template <>
struct narrow<__nv_bfloat16> {
    static constexpr int kind = 2;
};

template <class Type>
struct narrow<const Type> : narrow<Type> {
};

// The type in which two numbers of different types combine, if either is narrow. The cast rules out
// __nv_bfloat16_raw, which CUDA 12.2's own header adds to a bfloat16.
template <class Left, class Right>
using widened_t =
    typename only_if<narrow<Left>::kind != narrow<Right>::kind,
                     typename mix_of<Left, decltype(promoted_t<Right>(*(Right *)0))>::common>::type;

} // namespace jk

#define JK_MIXED(Result, symbol)                                                                   \
    template <class Left, class Right, class Wide = jk::widened_t<Left, Right>>                    \
    __device__ Result operator symbol(const Left &left, const Right &right)                        \
    {                                                                                              \
        return Wide(jk::promoted_t<Left>(left)) symbol Wide(jk::promoted_t<Right>(right));         \
    }
// clang-format off
#define JK_ARITHMETIC(symbol)                                                                      \
    JK_MIXED(Wide, symbol)                                                                         \
    template <class Left, class Right, class = jk::widened_t<Left, Right>>                         \
    __device__ Left &operator symbol##=(Left &left, const Right &right)                            \
    {                                                                                              \
        return left = Left(left symbol right);                                                     \
    }
JK_ARITHMETIC(+) JK_ARITHMETIC(-) JK_ARITHMETIC(*) JK_ARITHMETIC(/)
JK_MIXED(bool, ==) JK_MIXED(bool, !=) JK_MIXED(bool, <) JK_MIXED(bool, >) JK_MIXED(bool, <=)
JK_MIXED(bool, >=);
// clang-format on
#undef JK_MIXED
#undef JK_ARITHMETIC

// overloads.h has the other math functions, for every type.
template <class Number,
          class Float = typename jk::only_if<jk::narrow<Number>::kind != 0, float>::type>
__device__ Float abs(Number number)
{
    return abs(Float(number));
}
