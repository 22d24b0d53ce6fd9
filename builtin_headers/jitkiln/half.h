// CUDA's __half, with arithmetic that mixes it with other numbers.
#pragma once

#include <cuda_fp16.h>
#include <jitkiln/narrow.h>

typedef __half half;
