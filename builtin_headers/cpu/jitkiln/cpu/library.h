// The rest of CUDA's device library: the math functions that C lacks, clocks, and C++ support.
#pragma once

#include <jitkiln/cpu/core.h>
#include <jitkiln/cpu/math.h>

namespace jk
{
namespace cpu
{

constexpr double pi = 3.141592653589793, sqrt_pi = 1.772453850905516, sqrt_2 = 1.4142135623730951;

extern "C" int monotonic_clock(int which, long (*time)[2]) __asm__("clock_gettime");

} // namespace cpu
} // namespace jk

// The argument is reduced exactly before it meets pi, so whole numbers give exact zeros.
inline double sinpi(double x)
{
    const double whole = rint(x), sine = sin(jk::cpu::pi * (x - whole));
    return x == whole ? x * 0 : fmod(whole, 2.0) ? -sine : sine;
}

inline double cospi(double x)
{
    const double turn = fabs(remainder(x, 2.0));
    return turn < 0.25 ? cos(jk::cpu::pi * turn) : sinpi(0.5 - turn);
}

inline double erfcx(double x)
{
    // The fused term restores what rounding takes from the square.
    const double square = x * x;
    if (x < 25)
        return x < -27 ? __builtin_inf() : exp(square) * (1 + fma(x, x, -square)) * erfc(x);
    double sum = 1, term = 1;
    for (int odd = 1; odd < 16; odd += 2)
        sum += term *= -odd / (2 * square);
    return sum / x / jk::cpu::sqrt_pi;
}

inline double erfcinv(double y);

// Newton's method, from a start on the side from which it cannot overshoot.
inline double erfinv(double y)
{
    if (fabs(y) > 0.5)
        return copysign(1.0, y) * erfcinv(1 - fabs(y));
    double x = y * (jk::cpu::sqrt_pi / 2);
    for (int step = 0; step < 5 && y != 0; step++)
        x -= (erf(x) - y) * exp(x * x) * (jk::cpu::sqrt_pi / 2);
    return x;
}

// Newton's method on the logarithm, which is nearly a parabola however small `y` is.
inline double erfcinv(double y)
{
    if (y >= 0.5)
        return y <= 1.5 ? erfinv(1 - y) : -erfcinv(2 - y);
    double x = sqrt(-log(y));
    for (int step = 0; step < 6 && y != 0; step++)
        x += (log(erfcx(x)) - x * x - log(y)) * erfcx(x) * (jk::cpu::sqrt_pi / 2);
    return x;
}

namespace jk
{
namespace cpu
{

// The modified Bessel function of order 0 or 1. Every term of its series is positive.
inline double bessel_i(int order, double x)
{
    long double term = order ? x / 2 : 1, sum = term;
    for (int at = 1; at < 1000 && sum + term != sum; at++)
        sum += term *= (long double)x * x / (4.0L * at * (at + order));
    return sum;
}

template <class Real>
inline double length(int count, const Real *parts)
{
    double total = 0;
    for (int at = 0; at < count; at++)
        total = hypot(total, double(parts[at]));
    return total;
}

} // namespace cpu
} // namespace jk

// The float forms compute in double.
#define JK_CPU_FLOAT_FORMS(name)                                                                   \
    JK_CPU_DEFINE(float name##f(float x), name(double(x)))                                         \
    JK_CPU_DEFINE(float name(float x), name(double(x)))
#define JK_CPU_SPECIAL(name, ...)                                                                  \
    inline double name(double x)                                                                   \
    {                                                                                              \
        return __VA_ARGS__;                                                                        \
    }                                                                                              \
    JK_CPU_FLOAT_FORMS(name)

JK_CPU_FLOAT_FORMS(sinpi)
JK_CPU_FLOAT_FORMS(cospi)
JK_CPU_FLOAT_FORMS(erfcx)
JK_CPU_FLOAT_FORMS(erfinv)
JK_CPU_FLOAT_FORMS(erfcinv)
JK_CPU_SPECIAL(rcbrt, 1 / cbrt(x))
JK_CPU_SPECIAL(normcdf, erfc(-x / jk::cpu::sqrt_2) / 2)
JK_CPU_SPECIAL(normcdfinv, 0 - jk::cpu::sqrt_2 * erfcinv(2 * x))
JK_CPU_SPECIAL(cyl_bessel_i0, jk::cpu::bessel_i(0, x))
JK_CPU_SPECIAL(cyl_bessel_i1, jk::cpu::bessel_i(1, x))

#define JK_CPU_LIBRARY(Real, suffix)                                                               \
    JK_CPU_DEFINE(void sincospi##suffix(Real x, Real *sine, Real *cosine),                         \
                  (void)(*sine = sinpi(x), *cosine = cospi(x)))                                    \
    JK_CPU_DEFINE(Real rhypot##suffix(Real x, Real y), 1 / hypot(double(x), double(y)))            \
    JK_CPU_DEFINE(Real norm3d##suffix(Real x, Real y, Real z),                                     \
                  hypot(hypot(double(x), double(y)), double(z)))                                   \
    JK_CPU_DEFINE(Real norm4d##suffix(Real x, Real y, Real z, Real w),                             \
                  hypot(norm3d(x, y, z), double(w)))                                               \
    JK_CPU_DEFINE(Real rnorm3d##suffix(Real x, Real y, Real z), 1 / norm3d(x, y, z))               \
    JK_CPU_DEFINE(Real rnorm4d##suffix(Real x, Real y, Real z, Real w), 1 / norm4d(x, y, z, w))    \
    JK_CPU_DEFINE(Real norm##suffix(int count, const Real *parts), jk::cpu::length(count, parts))  \
    JK_CPU_DEFINE(Real rnorm##suffix(int count, const Real *parts),                                \
                  1 / jk::cpu::length(count, parts))
JK_CPU_LIBRARY(double, )
JK_CPU_LIBRARY(float, f)

JK_CPU_DEFINE(void sincospi(float x, float *sine, float *cosine), sincospif(x, sine, cosine))
JK_CPU_DEFINE(float fdividef(float x, float y), x / y)
JK_CPU_DEFINE(unsigned umin(unsigned x, unsigned y), min(x, y))
JK_CPU_DEFINE(unsigned umax(unsigned x, unsigned y), max(x, y))
JK_CPU_DEFINE(long long llmin(long long x, long long y), min(x, y))
JK_CPU_DEFINE(long long llmax(long long x, long long y), max(x, y))
JK_CPU_DEFINE(unsigned long long ullmin(unsigned long long x, unsigned long long y), min(x, y))
JK_CPU_DEFINE(unsigned long long ullmax(unsigned long long x, unsigned long long y), max(x, y))

// A tick is a nanosecond.
inline long long clock64()
{
    long time[2];
    jk::cpu::monotonic_clock(1, &time);
    return time[0] * 1000000000ll + time[1];
}
typedef long clock_t;
JK_CPU_DEFINE(clock_t clock(), clock64())

// No C++ library is linked, so these stand in for its own.
#pragma GCC diagnostic ignored "-Wpragmas"
#pragma GCC diagnostic ignored "-Winline-new-delete"
#define JK_CPU_NEW(brackets)                                                                       \
    inline void *operator new brackets(size_t bytes)                                               \
    {                                                                                              \
        return malloc(bytes);                                                                      \
    }                                                                                              \
    inline void *operator new brackets(size_t, void *place) noexcept                               \
    {                                                                                              \
        return place;                                                                              \
    }                                                                                              \
    inline void operator delete brackets(void *memory) noexcept                                    \
    {                                                                                              \
        free(memory);                                                                              \
    }                                                                                              \
    inline void operator delete brackets(void *memory, size_t) noexcept                            \
    {                                                                                              \
        free(memory);                                                                              \
    }
JK_CPU_NEW()
JK_CPU_NEW([])

extern "C" __attribute__((weak)) void __cxa_pure_virtual()
{
    jk::cpu::fault("a pure virtual function was called", {__FILE__, __LINE__});
}

// CUDA allows its variables only empty destructors, so registering one can do nothing. These are
// defined in assembly because each compiler declares them in its own way.
__asm__(".pushsection .text\n"
        ".balign 4\n"
        "__cxa_atexit:\n"
        "__cxa_thread_atexit:\n"
        "__dso_handle:\n"
        "ret\n"
        ".popsection");
