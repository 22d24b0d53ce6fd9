// The part of scalar.h that fills gaps between CUDA's own overloads. To save time, NVRTC gets it
// only for a program that may call one of them: src/compile/nvrtc/survey.c lists their names.
//
// All are templates, so that a user's own function of the same name is the better match; most
// also end in an empty pack, so that a user's own template is the more specialised.
#pragma once

// The type that a number counts as in arithmetic. Never defined. They are global so that
// argument-dependent lookup finds those that narrow.h adds.
__device__ int jk_promote(int);
__device__ unsigned jk_promote(unsigned);
__device__ int64_t jk_promote(long);
__device__ uint64_t jk_promote(unsigned long);
__device__ int64_t jk_promote(int64_t);
__device__ uint64_t jk_promote(uint64_t);
__device__ float jk_promote(float);
__device__ double jk_promote(double);

namespace jk
{

template <bool first, class First, class Second>
struct choose {
    using type = First;
};

template <class First, class Second>
struct choose<false, First, Second> {
    using type = Second;
};

template <bool condition, class Type>
struct only_if {
};

template <class Type>
struct only_if<true, Type> {
    using type = Type;
};

template <class Number>
using promoted_t = decltype(jk_promote(*(Number *)0));

// How two numbers combine, given their promoted types.
template <class Left, class Right>
struct mix {
    using common = decltype(Left() + Right());
    using floating = typename choose<(common(0.5) > 0), common, double>::type;

    // C's conversions would turn a negative operand into a large one.
    static constexpr bool wraps = common(-1) > 0 && !(Left(-1) > 0 && Right(-1) > 0);
    using least = typename choose<wraps, int64_t, common>::type;

    static __device__ least lesser(Left left, Right right)
    {
        if (wraps && (double(left) < 0 || double(right) < 0))
            return double(left) < 0 ? least(left) : least(right);
        return ::min(common(left), common(right));
    }

    static __device__ common greater(Left left, Right right)
    {
        if (wraps && (double(left) < 0 || double(right) < 0))
            return double(left) < 0 ? common(right) : common(left);
        return ::max(common(left), common(right));
    }
};

template <class Left, class Right = Left>
using mix_of = mix<promoted_t<Left>, promoted_t<Right>>;

// Word, if it is a 64-bit integer.
template <class Word>
using word_t = typename only_if<sizeof(Word) == 8, decltype(Word() % 1)>::type;

} // namespace jk

template <class Left, class Right, class... None>
__device__ typename jk::mix_of<Left, Right>::least min(Left left, Right right, None... none)
{
    return jk::mix_of<Left, Right>::lesser(left, right, none...);
}

template <class Left, class Right, class... None>
__device__ typename jk::mix_of<Left, Right>::common max(Left left, Right right, None... none)
{
    return jk::mix_of<Left, Right>::greater(left, right, none...);
}

// Math functions of integers and of mixed types: sin(i), pow(x[i], 0.5), fmax(x[i], 0).
#define JK_UNARY_AS(Result, name)                                                                  \
    template <class Number, class Float = typename jk::mix_of<Number>::floating, class... None,    \
              class = typename jk::only_if<!sizeof...(None), void>::type>                          \
    __device__ Result name(Number number, None...)                                                 \
    {                                                                                              \
        return name(Float(number));                                                                \
    }
#define JK_UNARY(name) JK_UNARY_AS(Float, name)
#define JK_TEST(name) JK_UNARY_AS(bool, name)
#define JK_BINARY(name)                                                                            \
    template <class Left, class Right, class Float = typename jk::mix_of<Left, Right>::floating,   \
              class... None, class = typename jk::only_if<!sizeof...(None), void>::type>           \
    __device__ Float name(Left left, Right right, None...)                                         \
    {                                                                                              \
        return name(Float(left), Float(right));                                                    \
    }
// clang-format off
JK_UNARY(sqrt) JK_UNARY(rsqrt) JK_UNARY(cbrt) JK_UNARY(exp) JK_UNARY(exp2)
JK_UNARY(exp10) JK_UNARY(expm1) JK_UNARY(log) JK_UNARY(log2) JK_UNARY(log10)
JK_UNARY(log1p) JK_UNARY(sin) JK_UNARY(cos) JK_UNARY(tan) JK_UNARY(asin)
JK_UNARY(acos) JK_UNARY(atan) JK_UNARY(sinh) JK_UNARY(cosh) JK_UNARY(tanh)
JK_UNARY(asinh) JK_UNARY(acosh) JK_UNARY(atanh) JK_UNARY(erf) JK_UNARY(erfc)
JK_UNARY(lgamma) JK_UNARY(tgamma) JK_UNARY(fabs) JK_UNARY(floor) JK_UNARY(ceil)
JK_UNARY(round) JK_UNARY(trunc) JK_UNARY(rint) JK_UNARY(nearbyint)
JK_BINARY(pow) JK_BINARY(fmin) JK_BINARY(fmax) JK_BINARY(fmod) JK_BINARY(atan2)
JK_BINARY(hypot) JK_BINARY(copysign) JK_BINARY(fdim) JK_BINARY(remainder)
JK_TEST(isnan) JK_TEST(isinf) JK_TEST(isfinite) JK_TEST(signbit);
// clang-format on
#undef JK_UNARY_AS
#undef JK_UNARY
#undef JK_BINARY
#undef JK_TEST

template <
    class Left, class Right, class Addend,
    class Float = typename jk::mix_of<typename jk::mix_of<Left, Right>::common, Addend>::floating>
__device__ Float fma(Left left, Right right, Addend addend)
{
    return fma(Float(left), Float(right), Float(addend));
}

// Atomics on every spelling of a 64-bit integer. CUDA has most only for unsigned long long.
#define JK_ATOMIC(name, operation, Native, operand)                                                \
    template <class Word>                                                                          \
    __device__ Word name(Word *address, jk::word_t<Word> value)                                    \
    {                                                                                              \
        return operation((Native *)address, operand);                                              \
    }
JK_ATOMIC(atomicAdd, atomicAdd, uint64_t, value)
JK_ATOMIC(atomicSub, atomicAdd, uint64_t, -uint64_t(value))
JK_ATOMIC(atomicExch, atomicExch, uint64_t, uint64_t(value))
JK_ATOMIC(atomicAnd, atomicAnd, uint64_t, value)
JK_ATOMIC(atomicOr, atomicOr, uint64_t, value)
JK_ATOMIC(atomicXor, atomicXor, uint64_t, value)
JK_ATOMIC(atomicMin, atomicMin, jk::promoted_t<Word>, value)
JK_ATOMIC(atomicMax, atomicMax, jk::promoted_t<Word>, value)
#undef JK_ATOMIC

template <class Word>
__device__ Word atomicCAS(Word *address, jk::word_t<Word> expected, jk::word_t<Word> value)
{
    return atomicCAS((uint64_t *)address, uint64_t(expected), uint64_t(value));
}
