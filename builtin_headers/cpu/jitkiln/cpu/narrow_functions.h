// The rest of narrow.h: named functions, and operators on pairs. They are slow to parse, so a
// program gets them only if it may use one.

#include <jitkiln/cpu/vector_types.h>

// ---- Conversions --------------------------------------------------------------------------------

#define JK_NARROW_FROM(suffix, mode, word, From)                                                   \
    template <class Format = JK_FORMAT>                                                            \
    inline JK_ONE JK_NAME(__##word##2, suffix)(From x)                                             \
    {                                                                                              \
        return jk::cpu::bit_cast<JK_ONE>(jk::cpu::to_narrow<Format>(mode, x));                     \
    }
#define JK_NARROW_TO(suffix, mode, word, To)                                                       \
    template <class Integer = To>                                                                  \
    inline To JK_NAME(__, 2##word##suffix)(JK_ONE x)                                               \
    {                                                                                              \
        return jk::cpu::to_integer<Integer>(mode, float(x));                                       \
    }
#define JK_NARROW_CONVERSIONS(word, Integer)                                                       \
    JK_CPU_EACH_ROUNDING(JK_NARROW_FROM, word, Integer)                                            \
    JK_CPU_EACH_ROUNDING(JK_NARROW_TO, word, Integer)

JK_CPU_EACH_ROUNDING(JK_NARROW_FROM, float, float)
JK_NARROW_CONVERSIONS(short, short)
JK_NARROW_CONVERSIONS(ushort, unsigned short)
JK_NARROW_CONVERSIONS(int, int)
JK_NARROW_CONVERSIONS(uint, unsigned)
JK_NARROW_CONVERSIONS(ll, long long)
JK_NARROW_CONVERSIONS(ull, unsigned long long)

JK_CPU_DEFINE(JK_ONE JK_NAME(__float2, )(float x), x)
JK_CPU_DEFINE(JK_ONE JK_NAME(__double2, )(double x), x)
JK_CPU_DEFINE(float JK_NAME(__, 2float)(JK_ONE x), x)
JK_CPU_DEFINE(short JK_NAME(__, _as_short)(JK_ONE x), x.jk_bits)
JK_CPU_DEFINE(unsigned short JK_NAME(__, _as_ushort)(JK_ONE x), x.jk_bits)
JK_CPU_DEFINE(JK_ONE JK_NAME(__short_as_, )(short x), jk::cpu::bit_cast<JK_ONE>(x))
JK_CPU_DEFINE(JK_ONE JK_NAME(__ushort_as_, )(unsigned short x), jk::cpu::bit_cast<JK_ONE>(x))

JK_CPU_DEFINE(JK_TWO JK_NAME(make_, 2)(JK_ONE x, JK_ONE y), {x, y})
JK_CPU_DEFINE(JK_TWO JK_NAME(__halves2, 2)(JK_ONE x, JK_ONE y), {x, y})
JK_CPU_DEFINE(JK_TWO JK_CPU_PASTE(JK_NAME(__, 2), JK_NAME(, 2))(JK_ONE x), {x, x})
JK_CPU_DEFINE(JK_TWO JK_NAME(__float2, 2_rn)(float x), {x, x})
JK_CPU_DEFINE(JK_TWO JK_NAME(__floats2, 2_rn)(float x, float y), {x, y})
JK_CPU_DEFINE(JK_TWO JK_NAME(__float22, 2_rn)(float2 pair), {pair.x, pair.y})
JK_CPU_DEFINE(float2 JK_NAME(__, 22float2)(JK_TWO pair), {pair.x, pair.y})
JK_CPU_DEFINE(float __low2float(JK_TWO pair), pair.x)
JK_CPU_DEFINE(float __high2float(JK_TWO pair), pair.y)
JK_CPU_DEFINE(JK_ONE JK_NAME(__low2, )(JK_TWO pair), pair.x)
JK_CPU_DEFINE(JK_ONE JK_NAME(__high2, )(JK_TWO pair), pair.y)
JK_CPU_DEFINE(JK_TWO JK_NAME(__low2, 2)(JK_TWO pair), {pair.x, pair.x})
JK_CPU_DEFINE(JK_TWO JK_NAME(__high2, 2)(JK_TWO pair), {pair.y, pair.y})
JK_CPU_DEFINE(JK_TWO JK_NAME(__lows2, 2)(JK_TWO left, JK_TWO right), {left.x, right.x})
JK_CPU_DEFINE(JK_TWO JK_NAME(__highs2, 2)(JK_TWO left, JK_TWO right), {left.y, right.y})
JK_CPU_DEFINE(JK_TWO __lowhigh2highlow(JK_TWO pair), {pair.y, pair.x})

// ---- Functions ----------------------------------------------------------------------------------

// Each defines a function from an expression in the floats x, y and z, and its form for pairs.
#define JK_NARROW_UNARY(one, two, ...)                                                             \
    template <class Real = float>                                                                  \
    inline JK_ONE one(JK_ONE first)                                                                \
    {                                                                                              \
        const Real x = first;                                                                      \
        return __VA_ARGS__;                                                                        \
    }                                                                                              \
    JK_CPU_DEFINE(JK_TWO two(JK_TWO first), {one(first.x), one(first.y)})
#define JK_NARROW_BINARY_AS(Result, one, two, ...)                                                 \
    template <class Real = float>                                                                  \
    inline Result one(JK_ONE first, JK_ONE second)                                                 \
    {                                                                                              \
        const Real x = first, y = second;                                                          \
        return __VA_ARGS__;                                                                        \
    }                                                                                              \
    JK_CPU_DEFINE(JK_TWO two(JK_TWO first, JK_TWO second),                                         \
                  {one(first.x, second.x), one(first.y, second.y)})
#define JK_NARROW_BINARY(...) JK_NARROW_BINARY_AS(JK_ONE, __VA_ARGS__)
#define JK_NARROW_FUSED(one, two, ...)                                                             \
    template <class Real = float>                                                                  \
    inline JK_ONE one(JK_ONE first, JK_ONE second, JK_ONE third)                                   \
    {                                                                                              \
        const double x = jk::cpu::fused_to_odd(Real(first), Real(second), Real(third));            \
        return __VA_ARGS__;                                                                        \
    }                                                                                              \
    JK_CPU_DEFINE(JK_TWO two(JK_TWO first, JK_TWO second, JK_TWO third),                           \
                  {one(first.x, second.x, third.x), one(first.y, second.y, third.y)})
#define JK_NARROW_SATURATED(value) ((value) > 0 ? ((value) < 1 ? (value) : 1) : 0)

JK_NARROW_UNARY(__hneg, __hneg2, -x)
JK_NARROW_UNARY(__habs, __habs2, fabs(x))
JK_NARROW_UNARY(hrcp, h2rcp, 1 / x)
#define JK_NARROW_MATH(name) JK_NARROW_UNARY(h##name, h2##name, name(x))
// clang-format off
JK_NARROW_MATH(ceil) JK_NARROW_MATH(floor) JK_NARROW_MATH(rint) JK_NARROW_MATH(trunc) JK_NARROW_MATH(sqrt) JK_NARROW_MATH(rsqrt)
JK_NARROW_MATH(sin)  JK_NARROW_MATH(cos)   JK_NARROW_MATH(tanh) JK_NARROW_MATH(exp)   JK_NARROW_MATH(exp2) JK_NARROW_MATH(exp10)
JK_NARROW_MATH(log)  JK_NARROW_MATH(log2)  JK_NARROW_MATH(log10);
// clang-format on

JK_NARROW_BINARY(__hmin, __hmin2, fmin(x, y))
JK_NARROW_BINARY(__hmax, __hmax2, fmax(x, y))
JK_NARROW_BINARY(__hmin_nan, __hmin2_nan, x != x || y != y ? x + y : fmin(x, y))
JK_NARROW_BINARY(__hmax_nan, __hmax2_nan, x != x || y != y ? x + y : fmax(x, y))
JK_NARROW_BINARY(__hdiv, __h2div, x / y)
JK_NARROW_FUSED(__hfma, __hfma2, x)
JK_NARROW_FUSED(__hfma_sat, __hfma2_sat, JK_NARROW_SATURATED(x))
JK_NARROW_FUSED(__hfma_relu, __hfma2_relu, x <= 0 ? 0 : x)

#define JK_NARROW_ARITHMETIC(name, sign)                                                           \
    JK_NARROW_BINARY(name, name##2, x sign y)                                                      \
    JK_NARROW_BINARY(name##_rn, name##2_rn, x sign y)                                              \
    JK_NARROW_BINARY(name##_sat, name##2_sat, JK_NARROW_SATURATED(x sign y))
JK_NARROW_ARITHMETIC(__hadd, +)
JK_NARROW_ARITHMETIC(__hsub, -)
JK_NARROW_ARITHMETIC(__hmul, *)

#define JK_NARROW_COMPARE(name, ...)                                                               \
    JK_NARROW_BINARY_AS(bool, __h##name, __h##name##2, __VA_ARGS__)                                \
    JK_CPU_DEFINE(bool __hb##name##2(JK_TWO first, JK_TWO second),                                 \
                  __h##name(first.x, second.x) && __h##name(first.y, second.y))
#define JK_NARROW_COMPARISONS(name, opposite, ...)                                                 \
    JK_NARROW_COMPARE(name, __VA_ARGS__) JK_NARROW_COMPARE(opposite##u, !(__VA_ARGS__))
JK_NARROW_COMPARISONS(eq, ne, x == y)
JK_NARROW_COMPARISONS(ne, eq, x < y || y < x)
JK_NARROW_COMPARISONS(lt, ge, x < y)
JK_NARROW_COMPARISONS(le, gt, x <= y)
JK_NARROW_COMPARISONS(gt, le, x > y)
JK_NARROW_COMPARISONS(ge, lt, x >= y)

JK_CPU_DEFINE(bool __hisnan(JK_ONE x), isnan(float(x)))
JK_CPU_DEFINE(int __hisinf(JK_ONE x), __builtin_isinf_sign(float(x)))
JK_CPU_DEFINE(JK_TWO __hisnan2(JK_TWO pair), {__hisnan(pair.x), __hisnan(pair.y)})

#define JK_NARROW_ATOMIC_ADD(Value, add)                                                           \
    JK_CPU_DEFINE(Value atomicAdd(Value *address, Value value),                                    \
                  jk::cpu::update_atomically(address, [=](Value old) { return add(old, value); }))
JK_NARROW_ATOMIC_ADD(JK_ONE, __hadd)
JK_NARROW_ATOMIC_ADD(JK_TWO, __hadd2)

#define JK_NARROW_AS_PAIRS(sign, function) function(x, y)
JK_NARROW_OPERATORS(JK_TWO, JK_NARROW_AS_PAIRS, __hneg2(x), JK_TWO(1.0f, 1.0f))
