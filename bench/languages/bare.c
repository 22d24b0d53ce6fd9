// The driver's launch from C, for python.py to time among its own: no binding can be faster.
#include <cuda.h>

// Launches `saxpy` `count` times, in blocks of 256, and gives the first error.
CUresult launch_bare(CUfunction saxpy, float a, CUdeviceptr x, CUdeviceptr y, long n, int count);

CUresult launch_bare(CUfunction saxpy, float a, CUdeviceptr x, CUdeviceptr y, long n, int count)
{
    void *params[] = {&a, &x, &y, &n};
    CUresult result = CUDA_SUCCESS;
    for (int i = 0; i < count && result == CUDA_SUCCESS; i++)
        result = cuLaunchKernel(saxpy, (unsigned)(n / 256), 1, 1, 256, 1, 1, 0, NULL, params, NULL);
    return result;
}
