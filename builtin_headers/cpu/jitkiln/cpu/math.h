// The common part of CUDA's math library, with min and max. Every program gets it.
#pragma once

// Declares a C function for double and float, and overloads the first for float. The overloads are
// templates because those are quicker to parse.
#define JK_CPU_MATH(name, Double, double_params, Float, float_params, arguments)                   \
    extern "C" Double name double_params;                                                          \
    extern "C" Float name##f float_params;                                                         \
    template <class = void>                                                                        \
    inline Float name float_params                                                                 \
    {                                                                                              \
        return name##f arguments;                                                                  \
    }
#define JK_CPU_UNARY(name) JK_CPU_MATH(name, double, (double), float, (float x), (x))
#define JK_CPU_BINARY(name)                                                                        \
    JK_CPU_MATH(name, double, (double, double), float, (float x, float y), (x, y))
#define JK_CPU_TO_INTEGER(name, Integer)                                                           \
    JK_CPU_MATH(name, Integer, (double), Integer, (float x), (x))
#define JK_CPU_WITH(name, Second)                                                                  \
    JK_CPU_MATH(name, double, (double, Second), float, (float x, Second y), (x, y))

// clang-format off
JK_CPU_UNARY(sin)   JK_CPU_UNARY(cos)   JK_CPU_UNARY(tan)    JK_CPU_UNARY(asin)  JK_CPU_UNARY(acos)
JK_CPU_UNARY(atan)  JK_CPU_UNARY(sinh)  JK_CPU_UNARY(cosh)   JK_CPU_UNARY(tanh)  JK_CPU_UNARY(asinh)
JK_CPU_UNARY(acosh) JK_CPU_UNARY(atanh) JK_CPU_UNARY(exp)    JK_CPU_UNARY(exp2)  JK_CPU_UNARY(exp10)
JK_CPU_UNARY(expm1) JK_CPU_UNARY(log)   JK_CPU_UNARY(log2)   JK_CPU_UNARY(log10) JK_CPU_UNARY(log1p)
JK_CPU_UNARY(logb)  JK_CPU_UNARY(sqrt)  JK_CPU_UNARY(cbrt)   JK_CPU_UNARY(fabs)  JK_CPU_UNARY(floor)
JK_CPU_UNARY(ceil)  JK_CPU_UNARY(trunc) JK_CPU_UNARY(round)  JK_CPU_UNARY(rint)  JK_CPU_UNARY(erf)
JK_CPU_UNARY(erfc)  JK_CPU_UNARY(j0)    JK_CPU_UNARY(j1)     JK_CPU_UNARY(y0)    JK_CPU_UNARY(y1)
JK_CPU_UNARY(lgamma) JK_CPU_UNARY(tgamma) JK_CPU_UNARY(nearbyint)

JK_CPU_BINARY(pow)  JK_CPU_BINARY(atan2)     JK_CPU_BINARY(hypot)    JK_CPU_BINARY(fmod)
JK_CPU_BINARY(fdim) JK_CPU_BINARY(remainder) JK_CPU_BINARY(copysign) JK_CPU_BINARY(nextafter)

JK_CPU_TO_INTEGER(lrint, long)  JK_CPU_TO_INTEGER(llrint, long long)  JK_CPU_TO_INTEGER(ilogb, int)
JK_CPU_TO_INTEGER(lround, long) JK_CPU_TO_INTEGER(llround, long long)

JK_CPU_WITH(ldexp, int) JK_CPU_WITH(scalbn, int) JK_CPU_WITH(scalbln, long) JK_CPU_WITH(frexp, int *)

JK_CPU_MATH(fma, double, (double, double, double), float, (float x, float y, float z), (x, y, z))
JK_CPU_MATH(modf, double, (double, double *), float, (float x, float *whole), (x, whole))
JK_CPU_MATH(jn, double, (int, double), float, (int order, float x), (order, x))
JK_CPU_MATH(yn, double, (int, double), float, (int order, float x), (order, x))
JK_CPU_MATH(remquo, double, (double, double, int *),
            float, (float x, float y, int *quotient), (x, y, quotient))
JK_CPU_MATH(sincos, void, (double, double *, double *),
            void, (float x, float *sine, float *cosine), (x, sine, cosine));
// clang-format on

extern "C" {
double nan(const char *tag);
float nanf(const char *tag);
int abs(int value);
long labs(long value);
long long llabs(long long value);
}

#define JK_CPU_DEFINE(signature, ...)                                                              \
    template <class = void>                                                                        \
    inline signature                                                                               \
    {                                                                                              \
        return __VA_ARGS__;                                                                        \
    }

JK_CPU_DEFINE(long abs(long x), labs(x))
JK_CPU_DEFINE(long long abs(long long x), llabs(x))
JK_CPU_DEFINE(float pow(float x, int y), powf(x, y))
JK_CPU_DEFINE(double pow(double x, int y), pow(x, double(y)))

// The C library's fmin is a call, which keeps a loop from being vectorised.
#define JK_CPU_REAL(Real, suffix)                                                                  \
    inline Real fmin##suffix(Real x, Real y)                                                       \
    {                                                                                              \
        return (x < y) | (y != y) | ((x == y) & (copysign##suffix(1, x) < 0)) ? x : y;             \
    }                                                                                              \
    inline Real fmax##suffix(Real x, Real y)                                                       \
    {                                                                                              \
        return (x > y) | (y != y) | ((x == y) & (copysign##suffix(1, y) < 0)) ? x : y;             \
    }                                                                                              \
    JK_CPU_DEFINE(Real abs(Real x), fabs##suffix(x))                                               \
    JK_CPU_DEFINE(bool isnan(Real x), x != x)                                                      \
    JK_CPU_DEFINE(bool isinf(Real x), __builtin_isinf(x))                                          \
    JK_CPU_DEFINE(bool isfinite(Real x), __builtin_isfinite(x))                                    \
    JK_CPU_DEFINE(bool signbit(Real x), __builtin_signbit(x))

JK_CPU_REAL(float, f)
JK_CPU_REAL(double, )
JK_CPU_DEFINE(float fmin(float x, float y), fminf(x, y))
JK_CPU_DEFINE(float fmax(float x, float y), fmaxf(x, y))

// These are plain functions, which win over a template of the user's just as they do on a GPU.
#define JK_CPU_MIN_MAX(Result, Left, Right, smaller, larger)                                       \
    inline Result min(Left x, Right y)                                                             \
    {                                                                                              \
        return smaller;                                                                            \
    }                                                                                              \
    inline Result max(Left x, Right y)                                                             \
    {                                                                                              \
        return larger;                                                                             \
    }
#define JK_CPU_INTEGER(Result, Left, Right)                                                        \
    JK_CPU_MIN_MAX(Result, Left, Right, (x < y ? x : y), (x > y ? x : y))
#define JK_CPU_INTEGERS(Signed)                                                                    \
    JK_CPU_INTEGER(Signed, Signed, Signed)                                                         \
    JK_CPU_INTEGER(unsigned Signed, unsigned Signed, unsigned Signed)                              \
    JK_CPU_INTEGER(unsigned Signed, Signed, unsigned Signed)                                       \
    JK_CPU_INTEGER(unsigned Signed, unsigned Signed, Signed)

JK_CPU_INTEGERS(int)
JK_CPU_INTEGERS(long)
JK_CPU_INTEGERS(long long)
JK_CPU_MIN_MAX(float, float, float, fminf(x, y), fmaxf(x, y))
JK_CPU_MIN_MAX(double, double, double, fmin(x, y), fmax(x, y))
JK_CPU_MIN_MAX(double, float, double, fmin(double(x), y), fmax(double(x), y))
JK_CPU_MIN_MAX(double, double, float, fmin(x, double(y)), fmax(x, double(y)))

inline double rsqrt(double x)
{
    return 1 / sqrt(x);
}
JK_CPU_DEFINE(float rsqrtf(float x), 1 / sqrtf(x))
JK_CPU_DEFINE(float rsqrt(float x), rsqrtf(x))
