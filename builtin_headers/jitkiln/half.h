// CUDA's __half, with arithmetic that mixes it with other numbers.
#pragma once

#include <cuda_fp16.h>
#include <jitkiln/narrow.h>

typedef __half half;

__device__ float jk_promote(__half);

template <>
struct jk::narrow<__half> {
    static constexpr int rank = 1;
};
