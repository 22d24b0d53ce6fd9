// CUDA's __nv_bfloat16, with arithmetic that mixes it with other numbers.
#pragma once

#include <cuda_bf16.h>
#include <jitkiln/narrow.h>

typedef __nv_bfloat16 bfloat16;

__device__ float jk_promote(__nv_bfloat16);

template <>
struct jk::narrow<__nv_bfloat16> {
    static constexpr int rank = 2;
};
