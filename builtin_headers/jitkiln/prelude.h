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
#ifndef JK_CPU
#define JK_PLAIN(range, index)                                                                     \
    const uint64_t jk_offset = (uint64_t)blockIdx.x * blockDim.x + threadIdx.x;                    \
    const int64_t index = (int64_t)((range).begin + jk_offset);                                    \
    if (jk_offset < (range).count)
#define JK_LOOP_ENTRY(name)
#define JK_KERNEL_ENTRY(name)
#endif
