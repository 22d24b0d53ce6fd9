// CUDA's vector types, with its alignments.
#pragma once

#include <jitkiln/cpu/core.h>

#define JK_CPU_VECTOR(Vector, alignment, Part, params, ...)                                        \
    struct __attribute__((aligned(alignment))) Vector {                                            \
        Part __VA_ARGS__;                                                                          \
    };                                                                                             \
    template <class = void>                                                                        \
    constexpr Vector make_##Vector params                                                          \
    {                                                                                              \
        return {__VA_ARGS__};                                                                      \
    }
#define JK_CPU_VECTOR_1(Vector, Part) JK_CPU_VECTOR(Vector, sizeof(Part), Part, (Part x), x)
#define JK_CPU_VECTOR_2(Vector, Part)                                                              \
    JK_CPU_VECTOR(Vector, 2 * sizeof(Part), Part, (Part x, Part y), x, y)
#define JK_CPU_VECTOR_3(Vector, Part)                                                              \
    JK_CPU_VECTOR(Vector, sizeof(Part), Part, (Part x, Part y, Part z), x, y, z)
#define JK_CPU_VECTOR_4(Vector, Part, alignment)                                                   \
    JK_CPU_VECTOR(Vector, alignment, Part, (Part x, Part y, Part z, Part w), x, y, z, w)

#define JK_CPU_VECTORS(name, Part)                                                                 \
    JK_CPU_VECTOR_1(name##1, Part)                                                                 \
    JK_CPU_VECTOR_2(name##2, Part)                                                                 \
    JK_CPU_VECTOR_3(name##3, Part)                                                                 \
    JK_CPU_VECTOR_4(name##4, Part, sizeof(Part) < 4 ? 4 * sizeof(Part) : 16)
#define JK_CPU_WIDE_VECTORS(name, Part)                                                            \
    JK_CPU_VECTORS(name, Part)                                                                     \
    JK_CPU_VECTOR_4(name##4_16a, Part, 16)                                                         \
    JK_CPU_VECTOR_4(name##4_32a, Part, 32)

JK_CPU_VECTORS(char, signed char)
JK_CPU_VECTORS(uchar, unsigned char)
JK_CPU_VECTORS(short, short)
JK_CPU_VECTORS(ushort, unsigned short)
JK_CPU_VECTORS(int, int)
JK_CPU_VECTORS(float, float)
JK_CPU_WIDE_VECTORS(long, long)
JK_CPU_WIDE_VECTORS(ulong, unsigned long)
JK_CPU_WIDE_VECTORS(longlong, long long)
JK_CPU_WIDE_VECTORS(ulonglong, unsigned long long)
JK_CPU_WIDE_VECTORS(double, double)

// uint3 is the type of threadIdx, so it is there already.
JK_CPU_VECTOR_1(uint1, unsigned)
JK_CPU_VECTOR_2(uint2, unsigned)
JK_CPU_VECTOR_4(uint4, unsigned, 16)

constexpr uint3 make_uint3(unsigned x, unsigned y, unsigned z)
{
    return {x, y, z};
}
