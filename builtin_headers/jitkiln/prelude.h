// What every program starts with. It is compiled each time, so it stays tiny.
#pragma once

#include <jitkiln/portable.h>

#include <jitkiln/scalar.h>
#include <jitkiln/span.h>

namespace jk
{

// The iterations of one launch of a loop.
struct range {
    int64_t begin;
    uint64_t count;
};

} // namespace jk

// A loop's entry point is a kernel of the form
//
//     extern "C" __global__ void name(jk::range range, ...) { JK_PLAIN(range, i) body(i, ...); }
//     JK_LOOP_ENTRY(name)
//
// and a kernel's is followed by JK_KERNEL_ENTRY(name). The CPU device has its own forms of these.
// They are macros because a template and a lambda would slow every compile.
#ifndef JK_CPU
#define JK_LOOP_ENTRY(name)
#define JK_KERNEL_ENTRY(name)

// One iteration a thread. The index passes through a named register, which costs nothing in machine
// code and lets the library follow it through the PTX.
#define JK_PLAIN(range, index)                                                                     \
    const uint64_t jk_offset = (uint64_t)blockIdx.x * blockDim.x + threadIdx.x;                    \
    int64_t index;                                                                                 \
    asm("{ .reg .b64 jk_loop_index; mov.b64 jk_loop_index, %1; mov.b64 %0, jk_loop_index; }"       \
        : "=l"(index)                                                                              \
        : "l"((range).begin + jk_offset));                                                         \
    JK_NOTE_RANGE(range)                                                                           \
    if (jk_offset < (range).count)

// `length` iterations a thread, a block apart, so that each access coalesces and the loads of all
// of them can be under way at once. Only the last block checks its bounds.
#define JK_TILED(range, index, block_size, length, ...)                                            \
    const uint64_t jk_tile = (uint64_t)blockIdx.x * ((block_size) * (length));                     \
    const int64_t jk_first = (int64_t)((range).begin + jk_tile + threadIdx.x);                     \
    if ((range).count - jk_tile >= (block_size) * (length)) {                                      \
        _Pragma("unroll") for (int jk_step = 0; jk_step < (length); jk_step++)                     \
        {                                                                                          \
            const int64_t index = jk_first + jk_step * (block_size);                               \
            __VA_ARGS__                                                                            \
        }                                                                                          \
    } else {                                                                                       \
        const int jk_left = (int)((range).count - jk_tile) - (int)threadIdx.x;                     \
        _Pragma("unroll 1") for (int jk_ahead = 0; jk_ahead < jk_left; jk_ahead += (block_size))   \
        {                                                                                          \
            const int64_t index = jk_first + jk_ahead;                                             \
            __VA_ARGS__                                                                            \
        }                                                                                          \
    }
#endif

#ifndef JK_NOTE_RANGE
#define JK_NOTE_RANGE(range)
#endif
