// CUDA's __nv_bfloat16, with arithmetic that mixes it with other numbers.
#pragma once

#include <cuda_bf16.h>
#include <jitkiln/narrow.h>

typedef __nv_bfloat16 bfloat16;
