// Debug mode's bounds check. The host reads jk_fault after each launch.
#pragma once

#include <jitkiln/scalar.h>

namespace jk
{

struct fault {
    uint64_t happened;
    int64_t label, index, size;
    int64_t iteration;
    unsigned block[3], thread[3];
};

} // namespace jk

extern "C" {
__device__ jk::fault jk_fault;
}

namespace jk
{

#ifndef JK_CPU
__device__ int64_t range_begin;
#define JK_NOTE_RANGE(range) jk::range_begin = (range).begin;

__device__ inline int64_t iteration()
{
    return (int64_t)(range_begin + (uint64_t)blockIdx.x * blockDim.x + threadIdx.x);
}
#endif

// The first bad access is the one that is reported.
__device__ inline bool in_range(int64_t jk_at, int64_t jk_size, int64_t jk_label)
{
    if ((uint64_t)jk_at < (uint64_t)jk_size)
        return true;
    if (atomicExch(&jk_fault.happened, 1ull) == 0)
        jk_fault = {1,
                    jk_label,
                    jk_at,
                    jk_size,
                    iteration(),
                    {blockIdx.x, blockIdx.y, blockIdx.z},
                    {threadIdx.x, threadIdx.y, threadIdx.z}};
    return false;
}

// Where a bad access goes instead.
template <class Element>
__device__ Element &nowhere()
{
    alignas(Element) static char jk_bytes[sizeof(Element)];
    return *reinterpret_cast<Element *>(jk_bytes);
}

} // namespace jk
