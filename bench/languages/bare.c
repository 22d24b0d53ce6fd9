// The driver's launch from C, for python.py to time among its own: no binding can be faster.
#include <cuda.h>

// Launches `saxpy` `count` times, in blocks of 256, and gives the first error.
CUresult launch_bare(CUfunction saxpy, float a, CUdeviceptr x, CUdeviceptr y, long n, int count);

CUresult launch_bare(CUfunction saxpy, float a, CUdeviceptr x, CUdeviceptr y, long n, int count)
{
    void *params[] = {&a, &x, &y, &n};
    CUlaunchConfig config = {(unsigned)(n / 256), 1, 1, 256, 1, 1, 0, NULL, NULL, 0};
    CUresult result = CUDA_SUCCESS;
    for (int i = 0; i < count && result == CUDA_SUCCESS; i++)
        result = cuLaunchKernelEx(&config, saxpy, params, NULL);
    return result;
}
