// A 16-bit floating-point type, its pair, and its operators. cuda_fp16.h and cuda_bf16.h each
// include this once, having defined:
//
//     JK_ONE, JK_TWO          the two types
//     JK_FORMAT               their format, from narrow_formats.h
//     JK_NAME(before, after)  pastes the type's word, such as `half`, between two others
//
// Arithmetic goes through float, which is wide enough that rounding twice changes nothing.

#include <jitkiln/cpu/narrow_formats.h>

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

// A template, as are the conversions to integers, so that only a program that uses one compiles it.
#define JK_NARROW_FROM_INTEGER(Integer)                                                            \
    template <class Value = Integer>                                                               \
    JK_ONE(Integer value) : jk_bits(jk::cpu::to_narrow<JK_FORMAT>(0, Value(value)))                \
    {                                                                                              \
    }

struct JK_ONE : jk_narrow_to_integers<JK_ONE> {
    unsigned short jk_bits;

    JK_ONE() = default;
    constexpr JK_ONE(JK_ONE_RAW raw) : jk_bits(raw.x) {}
    JK_ONE(float value) : jk_bits(JK_FORMAT::nearest(value)) {}
    JK_ONE(double value) : jk_bits(jk::cpu::to_narrow<JK_FORMAT>(0, value)) {}

    JK_CPU_EACH_INTEGER(JK_NARROW_FROM_INTEGER)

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
};

struct alignas(4) JK_TWO {
    JK_ONE x, y;

    JK_TWO() = default;
    constexpr JK_TWO(const JK_ONE &x, const JK_ONE &y) : x(x), y(y) {}
    JK_TWO(JK_TWO_RAW raw) { x.jk_bits = raw.x, y.jk_bits = raw.y; }
    operator JK_TWO_RAW() const { return {x.jk_bits, y.jk_bits}; }
};

// ---- Operators ----------------------------------------------------------------------------------

// They are plain functions, as in CUDA, so that overloading works out alike on both devices.
// They call each other by name, or the compiler would weigh every pair of conversions first.
// `apply(sign, function)` is the result for x and y.
#define JK_NARROW_OPERATOR(Result, sign, Operand, apply, function)                                 \
    inline Result operator sign(const Operand &x, const Operand &y)                                \
    {                                                                                              \
        return apply(sign, function);                                                              \
    }
// clang-format off
#define JK_NARROW_ASSIGNING_OPERATOR(sign, Operand, apply, function)                               \
    JK_NARROW_OPERATOR(Operand, sign, Operand, apply, function)                                    \
    inline Operand &operator sign##=(Operand &x, const Operand &y)                                 \
    {                                                                                              \
        return x = operator sign(x, y);                                                            \
    }
// clang-format on
#define JK_NARROW_STEP(sign, Operand, one)                                                         \
    inline Operand &operator sign##sign(Operand &x)                                                \
    {                                                                                              \
        return x = operator sign(x, one);                                                          \
    }                                                                                              \
    inline Operand operator sign##sign(Operand &x, int)                                            \
    {                                                                                              \
        const Operand before = x;                                                                  \
        operator sign##sign(x);                                                                    \
        return before;                                                                             \
    }
#define JK_NARROW_OPERATORS(Operand, apply, negated, one)                                          \
    JK_NARROW_ASSIGNING_OPERATOR(+, Operand, apply, __hadd2)                                       \
    JK_NARROW_ASSIGNING_OPERATOR(-, Operand, apply, __hsub2)                                       \
    JK_NARROW_ASSIGNING_OPERATOR(*, Operand, apply, __hmul2)                                       \
    JK_NARROW_ASSIGNING_OPERATOR(/, Operand, apply, __h2div)                                       \
    JK_NARROW_OPERATOR(bool, ==, Operand, apply, __hbeq2)                                          \
    JK_NARROW_OPERATOR(bool, !=, Operand, apply, __hbneu2)                                         \
    JK_NARROW_OPERATOR(bool, <, Operand, apply, __hblt2)                                           \
    JK_NARROW_OPERATOR(bool, <=, Operand, apply, __hble2)                                          \
    JK_NARROW_OPERATOR(bool, >, Operand, apply, __hbgt2)                                           \
    JK_NARROW_OPERATOR(bool, >=, Operand, apply, __hbge2)                                          \
    JK_NARROW_STEP(+, Operand, one)                                                                \
    JK_NARROW_STEP(-, Operand, one)                                                                \
    inline Operand operator+(const Operand &x)                                                     \
    {                                                                                              \
        return x;                                                                                  \
    }                                                                                              \
    inline Operand operator-(const Operand &x)                                                     \
    {                                                                                              \
        return negated;                                                                            \
    }
#define JK_NARROW_AS_FLOATS(sign, function) float(x) sign float(y)
JK_NARROW_OPERATORS(JK_ONE, JK_NARROW_AS_FLOATS, -float(x), JK_ONE(1.0f))

#ifdef JK_CPU_NARROW_FUNCTIONS
#include <jitkiln/cpu/narrow_functions.h>
#endif

#undef JK_ONE
#undef JK_TWO
#undef JK_FORMAT
#undef JK_NAME
