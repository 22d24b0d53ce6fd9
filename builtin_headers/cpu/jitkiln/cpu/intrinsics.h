// CUDA's intrinsics for bits, integers, rounding, memory and time.
#pragma once

#include <jitkiln/cpu/rounding.h>

// ---- Bits and integers --------------------------------------------------------------------------

JK_CPU_DEFINE(int __popc(unsigned x), __builtin_popcount(x))
JK_CPU_DEFINE(int __popcll(unsigned long long x), __builtin_popcountll(x))
JK_CPU_DEFINE(int __clz(int x), x ? __builtin_clz(x) : 32)
JK_CPU_DEFINE(int __clzll(long long x), x ? __builtin_clzll(x) : 64)
JK_CPU_DEFINE(int __ffs(int x), __builtin_ffs(x))
JK_CPU_DEFINE(int __ffsll(long long x), __builtin_ffsll(x))

template <class = void>
inline unsigned long long __brevll(unsigned long long x)
{
    x = (x & 0x5555555555555555) << 1 | (x >> 1 & 0x5555555555555555);
    x = (x & 0x3333333333333333) << 2 | (x >> 2 & 0x3333333333333333);
    x = (x & 0x0f0f0f0f0f0f0f0f) << 4 | (x >> 4 & 0x0f0f0f0f0f0f0f0f);
    return __builtin_bswap64(x);
}
JK_CPU_DEFINE(unsigned __brev(unsigned x), __brevll(x) >> 32)

// The position of the `offset`th set bit from `base` on, counting down if it is negative.
template <class = void>
inline unsigned __fns(unsigned mask, unsigned base, int offset)
{
    if (offset == 0)
        return mask >> base & 1 ? base : ~0u;
    const int step = offset < 0 ? -1 : 1;
    for (unsigned at = base; at < 32; at += step)
        if (mask >> at & 1 && (offset -= step) == 0)
            return at;
    return ~0u;
}

#define JK_CPU_JOIN(low, high) ((unsigned long long)unsigned(high) << 32 | unsigned(low))

template <class = void>
inline unsigned __byte_perm(unsigned low, unsigned high, unsigned selector)
{
    unsigned result = 0;
    for (int at = 0; at < 4; at++)
        result |= (JK_CPU_JOIN(low, high) >> 8 * (selector >> 4 * at & 7) & 0xff) << 8 * at;
    return result;
}

JK_CPU_DEFINE(unsigned __funnelshift_lc(unsigned low, unsigned high, unsigned shift),
              JK_CPU_JOIN(low, high) << min(shift, 32u) >> 32)
JK_CPU_DEFINE(unsigned __funnelshift_rc(unsigned low, unsigned high, unsigned shift),
              JK_CPU_JOIN(low, high) >> min(shift, 32u))
JK_CPU_DEFINE(unsigned __funnelshift_l(unsigned low, unsigned high, unsigned shift),
              __funnelshift_lc(low, high, shift % 32))
JK_CPU_DEFINE(unsigned __funnelshift_r(unsigned low, unsigned high, unsigned shift),
              __funnelshift_rc(low, high, shift % 32))

JK_CPU_DEFINE(int __mulhi(int x, int y), (1ll * x * y) >> 32)
JK_CPU_DEFINE(unsigned __umulhi(unsigned x, unsigned y), (1ull * x * y) >> 32)
JK_CPU_DEFINE(long long __mul64hi(long long x, long long y), __int128(x) * y >> 64)
JK_CPU_DEFINE(unsigned long long __umul64hi(unsigned long long x, unsigned long long y),
              __uint128_t(x) * y >> 64)
JK_CPU_DEFINE(int __mul24(int x, int y), (long long)(x << 8 >> 8) * (y << 8 >> 8))
JK_CPU_DEFINE(unsigned __umul24(unsigned x, unsigned y), (x & 0xffffff) * (y & 0xffffff))
JK_CPU_DEFINE(int __hadd(int x, int y), ((long long)x + y) >> 1)
JK_CPU_DEFINE(int __rhadd(int x, int y), ((long long)x + y + 1) >> 1)
JK_CPU_DEFINE(unsigned __uhadd(unsigned x, unsigned y), ((long long)x + y) >> 1)
JK_CPU_DEFINE(unsigned __urhadd(unsigned x, unsigned y), ((long long)x + y + 1) >> 1)
JK_CPU_DEFINE(unsigned __sad(int x, int y, unsigned sum), sum + llabs((long long)x - y))
JK_CPU_DEFINE(unsigned __usad(unsigned x, unsigned y, unsigned sum), sum + llabs((long long)x - y))

#define JK_CPU_DOT_PRODUCT(Word, Byte)                                                             \
    template <class = void>                                                                        \
    inline Word __dp4a(Word x, Word y, Word sum)                                                   \
    {                                                                                              \
        for (int shift = 0; shift < 32; shift += 8)                                                \
            sum = unsigned(sum) + (Byte)(x >> shift) * (Byte)(y >> shift);                         \
        return sum;                                                                                \
    }
JK_CPU_DOT_PRODUCT(int, signed char)
JK_CPU_DOT_PRODUCT(unsigned, unsigned char)

// ---- Floating point -----------------------------------------------------------------------------

JK_CPU_DEFINE(int __float_as_int(float x), jk::cpu::bit_cast<int>(x))
JK_CPU_DEFINE(unsigned __float_as_uint(float x), jk::cpu::bit_cast<unsigned>(x))
JK_CPU_DEFINE(float __int_as_float(int x), jk::cpu::bit_cast<float>(x))
JK_CPU_DEFINE(float __uint_as_float(unsigned x), jk::cpu::bit_cast<float>(x))
JK_CPU_DEFINE(long long __double_as_longlong(double x), jk::cpu::bit_cast<long long>(x))
JK_CPU_DEFINE(double __longlong_as_double(long long x), jk::cpu::bit_cast<double>(x))
JK_CPU_DEFINE(int __double2hiint(double x), __double_as_longlong(x) >> 32)
JK_CPU_DEFINE(int __double2loint(double x), __double_as_longlong(x))
JK_CPU_DEFINE(double __hiloint2double(int high, int low),
              __longlong_as_double(JK_CPU_JOIN(low, high)))

// A GPU approximates these. Here they are as exact as the plain functions.
JK_CPU_DEFINE(float __sinf(float x), sinf(x))
JK_CPU_DEFINE(float __cosf(float x), cosf(x))
JK_CPU_DEFINE(float __tanf(float x), tanf(x))
JK_CPU_DEFINE(float __tanhf(float x), tanhf(x))
JK_CPU_DEFINE(float __expf(float x), expf(x))
JK_CPU_DEFINE(float __exp10f(float x), exp10f(x))
JK_CPU_DEFINE(float __logf(float x), logf(x))
JK_CPU_DEFINE(float __log2f(float x), log2f(x))
JK_CPU_DEFINE(float __log10f(float x), log10f(x))
JK_CPU_DEFINE(float __powf(float x, float y), powf(x, y))
JK_CPU_DEFINE(float __fdividef(float x, float y), x / y)
JK_CPU_DEFINE(void __sincosf(float x, float *sine, float *cosine), sincosf(x, sine, cosine))

JK_CPU_DEFINE(float __frsqrt_rn(float x), 1 / sqrt(double(x)))
JK_CPU_DEFINE(float __saturatef(float x), x > 0 ? (x < 1 ? x : 1) : 0)

#define JK_CPU_ROUNDED(suffix, mode, name, Real, params, ...)                                      \
    template <unsigned Mode = mode>                                                                \
    inline Real name##suffix params                                                                \
    {                                                                                              \
        jk::cpu::rounding<Mode> scope;                                                             \
        return scope.pin(__VA_ARGS__);                                                             \
    }
#define JK_CPU_ARITHMETIC(prefix, fused, Real)                                                     \
    JK_CPU_EACH_ROUNDING(JK_CPU_ROUNDED, prefix##add, Real, (Real x, Real y),                      \
                         scope.pin(x) + scope.pin(y))                                              \
    JK_CPU_EACH_ROUNDING(JK_CPU_ROUNDED, prefix##sub, Real, (Real x, Real y),                      \
                         scope.pin(x) - scope.pin(y))                                              \
    JK_CPU_EACH_ROUNDING(JK_CPU_ROUNDED, prefix##mul, Real, (Real x, Real y), scope.pin(x) * y)    \
    JK_CPU_EACH_ROUNDING(JK_CPU_ROUNDED, prefix##div, Real, (Real x, Real y), x / scope.pin(y))    \
    JK_CPU_EACH_ROUNDING(JK_CPU_ROUNDED, prefix##rcp, Real, (Real x), 1 / scope.pin(x))            \
    JK_CPU_EACH_ROUNDING(JK_CPU_ROUNDED, prefix##sqrt, Real, (Real x), sqrt(scope.pin(x)))         \
    JK_CPU_EACH_ROUNDING(JK_CPU_ROUNDED, fused, Real, (Real x, Real y, Real z),                    \
                         fma(scope.pin(x), y, z))
JK_CPU_ARITHMETIC(__f, __fmaf, float)
JK_CPU_ARITHMETIC(__d, __fma, double)

#define JK_CPU_CONVERT(suffix, mode, name, From, To, ...)                                          \
    template <class Result = To>                                                                   \
    inline To name##suffix(From x)                                                                 \
    {                                                                                              \
        return jk::cpu::__VA_ARGS__(mode, x);                                                      \
    }
#define JK_CPU_CONVERSIONS(integer, Integer, Real, Bits)                                           \
    JK_CPU_EACH_ROUNDING(JK_CPU_CONVERT, __##Real##2##integer, Real, Integer, to_integer<Result>)  \
    JK_CPU_EACH_ROUNDING(JK_CPU_CONVERT, __##integer##2##Real, Integer, Real, to_real<Result, Bits>)
JK_CPU_CONVERSIONS(int, int, float, int)
JK_CPU_CONVERSIONS(uint, unsigned, float, int)
JK_CPU_CONVERSIONS(ll, long long, float, int)
JK_CPU_CONVERSIONS(ull, unsigned long long, float, int)
JK_CPU_CONVERSIONS(int, int, double, long long)
JK_CPU_CONVERSIONS(uint, unsigned, double, long long)
JK_CPU_CONVERSIONS(ll, long long, double, long long)
JK_CPU_CONVERSIONS(ull, unsigned long long, double, long long)
JK_CPU_EACH_ROUNDING(JK_CPU_CONVERT, __double2float, double, float, to_real<Result, int>)

// ---- Memory and time ----------------------------------------------------------------------------

// The forms that bypass a GPU's first cache are used to see other blocks' writes, so none of these
// is kept in a register.
#define JK_CPU_LOAD(name)                                                                          \
    template <class Value>                                                                         \
    inline Value name(const Value *address)                                                        \
    {                                                                                              \
        __atomic_signal_fence(__ATOMIC_SEQ_CST);                                                   \
        return *address;                                                                           \
    }
JK_CPU_LOAD(__ldca)
JK_CPU_LOAD(__ldcg)
JK_CPU_LOAD(__ldcs)
JK_CPU_LOAD(__ldcv)
JK_CPU_LOAD(__ldlu)

template <class Value>
inline Value __ldg(const Value *address)
{
    return *address;
}

#define JK_CPU_STORE(name)                                                                         \
    template <class Value, class Given>                                                            \
    inline void name(Value *address, Given value)                                                  \
    {                                                                                              \
        *address = value;                                                                          \
        __atomic_signal_fence(__ATOMIC_SEQ_CST);                                                   \
    }
JK_CPU_STORE(__stcg)
JK_CPU_STORE(__stcs)
JK_CPU_STORE(__stwb)
JK_CPU_STORE(__stwt)

// A block runs on one host thread, so only the compiler could reorder its accesses.
static inline void __threadfence_block()
{
    __atomic_signal_fence(__ATOMIC_SEQ_CST);
    jk::cpu::yield_at_times();
}

static inline void __threadfence()
{
    __atomic_thread_fence(__ATOMIC_SEQ_CST);
    jk::cpu::yield_at_times();
}

static inline void __threadfence_system()
{
    __threadfence();
}

// CUDA promises no least length of sleep.
static inline void __nanosleep(unsigned)
{
    __atomic_signal_fence(__ATOMIC_SEQ_CST);
    jk::cpu::yield();
}
