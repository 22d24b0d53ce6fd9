// Macros with which one header compiles as host C, host C++ and device code.
#ifndef JITKILN_PORTABLE_H
#define JITKILN_PORTABLE_H

// JK_DEVICE_CODE is 1 in code that runs on a device, the CPU device included, and 0 on the host.
#ifdef __CUDA_ARCH__
#define JK_DEVICE_CODE 1
#define JK_THREAD_INDEX ((long long)blockIdx.x * blockDim.x + threadIdx.x)
#define JK_THREAD_COUNT ((long long)gridDim.x * blockDim.x)
#else
#define JK_DEVICE_CODE 0
#define JK_THREAD_INDEX 0LL
#define JK_THREAD_COUNT 1LL
#endif

#ifdef __CUDACC__
#define JK_HOST __host__
#define JK_DEVICE __device__
#define JK_GLOBAL __global__
#else
#define JK_HOST
#define JK_DEVICE
#define JK_GLOBAL
#endif

#define JK_HOST_DEVICE JK_HOST JK_DEVICE
#define JK_INLINE static inline JK_HOST_DEVICE // For a function that a header defines.
#define JK_RESTRICT __restrict

#ifdef __cplusplus
#define JK_EXTERN_C extern "C"
#else
#define JK_EXTERN_C
#endif

// C linkage, and visible outside a shared library.
#ifdef __CUDACC_RTC__
#define JK_EXPORT JK_EXTERN_C
#else
#define JK_EXPORT JK_EXTERN_C __attribute__((visibility("default")))
#endif

// Deals [0, count) out over the threads of the grid. On the host it is a plain loop.
#define JK_GRID_STRIDE(index, count)                                                               \
    for (long long index = JK_THREAD_INDEX; index < (long long)(count); index += JK_THREAD_COUNT)

#endif
