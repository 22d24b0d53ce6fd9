// CUDA's C interface to complex numbers, for the CPU.
#pragma once

#include <jitkiln/cpu/math.h>
#include <jitkiln/cpu/vector_types.h>

typedef float2 cuFloatComplex, cuComplex;
typedef double2 cuDoubleComplex;

// Division scales its operands first, so that their squares cannot overflow.
#define JK_CPU_COMPLEX(Complex, Real, suffix)                                                      \
    JK_CPU_DEFINE(Complex make_##Complex(Real real, Real imaginary), {real, imaginary})            \
    JK_CPU_DEFINE(Real cuCreal##suffix(Complex z), z.x)                                            \
    JK_CPU_DEFINE(Real cuCimag##suffix(Complex z), z.y)                                            \
    JK_CPU_DEFINE(Real cuCabs##suffix(Complex z), hypot(z.x, z.y))                                 \
    JK_CPU_DEFINE(Complex cuConj##suffix(Complex z), {z.x, -z.y})                                  \
    JK_CPU_DEFINE(Complex cuCadd##suffix(Complex z, Complex w), {z.x + w.x, z.y + w.y})            \
    JK_CPU_DEFINE(Complex cuCsub##suffix(Complex z, Complex w), {z.x - w.x, z.y - w.y})            \
    JK_CPU_DEFINE(Complex cuCmul##suffix(Complex z, Complex w),                                    \
                  {z.x * w.x - z.y * w.y, z.x * w.y + z.y * w.x})                                  \
    JK_CPU_DEFINE(Complex cuCfma##suffix(Complex z, Complex w, Complex sum),                       \
                  cuCadd##suffix(cuCmul##suffix(z, w), sum))                                       \
    inline Complex cuCdiv##suffix(Complex z, Complex w)                                            \
    {                                                                                              \
        const Real scale = fabs(w.x) + fabs(w.y);                                                  \
        z = {z.x / scale, z.y / scale};                                                            \
        w = {w.x / scale, w.y / scale};                                                            \
        const Complex product = cuCmul##suffix(z, cuConj##suffix(w));                              \
        const Real square = w.x * w.x + w.y * w.y;                                                 \
        return {product.x / square, product.y / square};                                           \
    }
JK_CPU_COMPLEX(cuFloatComplex, float, f)
JK_CPU_COMPLEX(cuDoubleComplex, double, )

JK_CPU_DEFINE(cuComplex make_cuComplex(float real, float imaginary), {real, imaginary})
JK_CPU_DEFINE(cuDoubleComplex cuComplexFloatToDouble(cuFloatComplex z), {z.x, z.y})
JK_CPU_DEFINE(cuFloatComplex cuComplexDoubleToFloat(cuDoubleComplex z), {float(z.x), float(z.y)})
