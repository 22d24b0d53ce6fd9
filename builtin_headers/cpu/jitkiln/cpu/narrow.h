// A 16-bit floating-point type, its pair, and their functions. cuda_fp16.h and cuda_bf16.h each
// include this once, having defined:
//
//     JK_ONE, JK_TWO          the two types
//     JK_FORMAT               their format, from narrow_formats.h
//     JK_NAME(before, after)  pastes the type's word, such as `half`, between two others
//
// Arithmetic goes through float, which is wide enough that rounding twice changes nothing.

#include <jitkiln/cpu/narrow_formats.h>
#include <jitkiln/cpu/vector_types.h>

#define JK_CPU_PASTE_NOW(left, right) left##right
#define JK_CPU_PASTE(left, right) JK_CPU_PASTE_NOW(left, right)
#define JK_ONE_RAW JK_CPU_PASTE(JK_ONE, _raw)
#define JK_TWO_RAW JK_CPU_PASTE(JK_TWO, _raw)

struct alignas(2) JK_ONE_RAW {
    unsigned short x;
};

struct alignas(4) JK_TWO_RAW {
    unsigned short x, y;
};

#define JK_NARROW_INTEGER(Integer)                                                                 \
    JK_ONE(Integer value) : jk_bits(jk::cpu::to_narrow<JK_FORMAT>(0, value)) {}                    \
    operator Integer() const                                                                       \
    {                                                                                              \
        return jk::cpu::to_integer<Integer>(JK_CPU_ROUND_TO_ZERO, float(*this));                   \
    }

struct JK_ONE {
    unsigned short jk_bits;

    JK_ONE() = default;
    constexpr JK_ONE(JK_ONE_RAW raw) : jk_bits(raw.x) {}
    JK_ONE(float value) : jk_bits(JK_FORMAT::nearest(value)) {}
    JK_ONE(double value) : jk_bits(jk::cpu::to_narrow<JK_FORMAT>(0, value)) {}

    template <class Narrow, class = decltype(Narrow::jk_bits)>
    explicit JK_ONE(Narrow other) : JK_ONE(float(other))
    {
    }

    // A volatile one is read and written through its raw form.
    JK_ONE &operator=(JK_ONE_RAW raw) { return *this = JK_ONE(raw); }
    void operator=(JK_ONE_RAW raw) volatile { jk_bits = raw.x; }
    operator JK_ONE_RAW() const volatile { return {jk_bits}; }

    operator float() const { return JK_FORMAT::widen(jk_bits); }
    constexpr operator bool() const { return jk_bits & 0x7fff; }
    operator char() const { return operator signed char(); }
    operator signed char() const { return max(-128, min(int(*this), 127)); }
    operator unsigned char() const { return max(0, min(int(*this), 255)); }
    JK_NARROW_INTEGER(short)
    JK_NARROW_INTEGER(unsigned short)
    JK_NARROW_INTEGER(int)
    JK_NARROW_INTEGER(unsigned)
    JK_NARROW_INTEGER(long)
    JK_NARROW_INTEGER(unsigned long)
    JK_NARROW_INTEGER(long long)
    JK_NARROW_INTEGER(unsigned long long)
};

struct alignas(4) JK_TWO {
    JK_ONE x, y;

    JK_TWO() = default;
    constexpr JK_TWO(const JK_ONE &x, const JK_ONE &y) : x(x), y(y) {}
    JK_TWO(JK_TWO_RAW raw) { x.jk_bits = raw.x, y.jk_bits = raw.y; }
    operator JK_TWO_RAW() const { return {x.jk_bits, y.jk_bits}; }
};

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

// ---- Operators ----------------------------------------------------------------------------------

// They are plain functions, as in CUDA, so that overloading works out alike on both devices.
#define JK_NARROW_OPERATOR(Result, sign, Operand, function)                                        \
    inline Result operator sign(const Operand &x, const Operand &y)                                \
    {                                                                                              \
        return function(x, y);                                                                     \
    }
#define JK_NARROW_ASSIGNING_OPERATOR(sign, Operand, function)                                      \
    JK_NARROW_OPERATOR(Operand, sign, Operand, function)                                           \
    inline Operand &operator sign##=(Operand &x, const Operand &y)                                 \
    {                                                                                              \
        return x = function(x, y);                                                                 \
    }
#define JK_NARROW_STEP(sign, Operand, function, ...)                                               \
    inline Operand &operator sign(Operand &x)                                                      \
    {                                                                                              \
        return x = function(x, __VA_ARGS__);                                                       \
    }                                                                                              \
    inline Operand operator sign(Operand &x, int)                                                  \
    {                                                                                              \
        const Operand before = x;                                                                  \
        return sign x, before;                                                                     \
    }
#define JK_NARROW_OPERATORS(Operand, width, divide, compare, ...)                                  \
    JK_NARROW_ASSIGNING_OPERATOR(+, Operand, __hadd##width)                                        \
    JK_NARROW_ASSIGNING_OPERATOR(-, Operand, __hsub##width)                                        \
    JK_NARROW_ASSIGNING_OPERATOR(*, Operand, __hmul##width)                                        \
    JK_NARROW_ASSIGNING_OPERATOR(/, Operand, divide)                                               \
    JK_NARROW_OPERATOR(bool, ==, Operand, compare##eq##width)                                      \
    JK_NARROW_OPERATOR(bool, !=, Operand, compare##neu##width)                                     \
    JK_NARROW_OPERATOR(bool, <, Operand, compare##lt##width)                                       \
    JK_NARROW_OPERATOR(bool, <=, Operand, compare##le##width)                                      \
    JK_NARROW_OPERATOR(bool, >, Operand, compare##gt##width)                                       \
    JK_NARROW_OPERATOR(bool, >=, Operand, compare##ge##width)                                      \
    JK_NARROW_STEP(++, Operand, __hadd##width, __VA_ARGS__)                                        \
    JK_NARROW_STEP(--, Operand, __hsub##width, __VA_ARGS__)                                        \
    inline Operand operator+(const Operand &x)                                                     \
    {                                                                                              \
        return x;                                                                                  \
    }                                                                                              \
    inline Operand operator-(const Operand &x)                                                     \
    {                                                                                              \
        return __hneg##width(x);                                                                   \
    }
JK_NARROW_OPERATORS(JK_ONE, , __hdiv, __h, JK_ONE(1.0f))
JK_NARROW_OPERATORS(JK_TWO, 2, __h2div, __hb, JK_TWO(1.0f, 1.0f))

#undef JK_ONE
#undef JK_TWO
#undef JK_FORMAT
#undef JK_NAME
