// The CUDA driver, loaded at run time. These declarations stand in for cuda.h, which may not be
// redistributed; a test holds them against it.
#pragma once

#include "base/error.h"

#ifndef CUDA_VERSION
typedef unsigned CUresult;
typedef int CUdevice;
typedef unsigned long long CUdeviceptr;
typedef struct CUctx_st *CUcontext;
typedef struct CUmod_st *CUmodule;
typedef struct CUfunc_st *CUfunction;
typedef struct CUstream_st *CUstream;
typedef struct CUevent_st *CUevent;
typedef struct CUmemPoolHandle_st *CUmemoryPool;
typedef struct CUmemPoolProps_st CUmemPoolProps;
typedef struct CUlaunchConfig_st CUlaunchConfig;
typedef union CUlaunchAttributeValue_union CUlaunchAttributeValue;
typedef struct CUgraph_st *CUgraph;
typedef struct CUgraphNode_st *CUgraphNode;
typedef struct CUgraphExec_st *CUgraphExec;
typedef struct CUDA_KERNEL_NODE_PARAMS_v2_st CUDA_KERNEL_NODE_PARAMS;
typedef struct CUDA_MEMCPY3D_st CUDA_MEMCPY3D;
#endif

// CUmemPoolProps.
struct pool_properties {
    unsigned allocation_type, handle_types, location_type;
    int device;
    unsigned char rest[72];
};

// CUlaunchAttribute.
struct launch_attribute {
    unsigned id;
    alignas(8) unsigned value[16];
};

// CUlaunchConfig.
struct launch_config {
    unsigned grid[3], block[3];
    unsigned shared_bytes;
    CUstream stream;
    struct launch_attribute *attributes;
    unsigned attribute_count;
};

// CUDA_KERNEL_NODE_PARAMS.
struct kernel_node {
    CUfunction function;
    unsigned grid[3], block[3];
    unsigned shared_bytes;
    void **params;
    void *rest[3];
};

// CUDA_MEMCPY3D.
struct copy_node {
    struct {
        size_t origin[4];
        unsigned memory_type;
        const void *host;
        CUdeviceptr address;
        size_t rest[4];
    } from, to;
    size_t width_bytes, height, depth;
};

// Our name, cuda.h's, and the value.
#define DRIVER_CONSTANTS(X)                                                                        \
    X(DRIVER_OK, CUDA_SUCCESS, 0)                                                                  \
    X(DRIVER_INVALID_VALUE, CUDA_ERROR_INVALID_VALUE, 1)                                           \
    X(DRIVER_OUT_OF_MEMORY, CUDA_ERROR_OUT_OF_MEMORY, 2)                                           \
    X(DRIVER_IS_STUB, CUDA_ERROR_STUB_LIBRARY, 34)                                                 \
    X(DRIVER_INVALID_IMAGE, CUDA_ERROR_INVALID_IMAGE, 200)                                         \
    X(DRIVER_NO_BINARY_FOR_GPU, CUDA_ERROR_NO_BINARY_FOR_GPU, 209)                                 \
    X(DRIVER_INVALID_PTX, CUDA_ERROR_INVALID_PTX, 218)                                             \
    X(DRIVER_PTX_TOO_NEW, CUDA_ERROR_UNSUPPORTED_PTX_VERSION, 222)                                 \
    X(DRIVER_INVALID_SOURCE, CUDA_ERROR_INVALID_SOURCE, 300)                                       \
    X(DRIVER_NOT_FOUND, CUDA_ERROR_NOT_FOUND, 500)                                                 \
    X(DRIVER_NOT_READY, CUDA_ERROR_NOT_READY, 600)                                                 \
    X(DRIVER_ILLEGAL_ADDRESS, CUDA_ERROR_ILLEGAL_ADDRESS, 700)                                     \
    X(DRIVER_ASSERT, CUDA_ERROR_ASSERT, 710)                                                       \
    X(DRIVER_STACK_ERROR, CUDA_ERROR_HARDWARE_STACK_ERROR, 714)                                    \
    X(DRIVER_LAUNCH_FAILED, CUDA_ERROR_LAUNCH_FAILED, 719)                                         \
    X(DRIVER_CAPTURE_IMPLICIT, CUDA_ERROR_STREAM_CAPTURE_IMPLICIT, 906)                            \
    X(DEVICE_MAX_BLOCK_SIZE, CU_DEVICE_ATTRIBUTE_MAX_THREADS_PER_BLOCK, 1)                         \
    X(DEVICE_MULTIPROCESSORS, CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT, 16)                        \
    X(DEVICE_THREADS_PER_MULTIPROCESSOR, CU_DEVICE_ATTRIBUTE_MAX_THREADS_PER_MULTIPROCESSOR, 39)   \
    X(DEVICE_MAJOR, CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR, 75)                              \
    X(DEVICE_MINOR, CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR, 76)                              \
    X(DEVICE_COOPERATIVE, CU_DEVICE_ATTRIBUTE_COOPERATIVE_LAUNCH, 95)                              \
    X(DEVICE_MAX_SHARED_BYTES, CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK_OPTIN, 97)          \
    X(DEVICE_CLUSTERS, CU_DEVICE_ATTRIBUTE_CLUSTER_LAUNCH, 120)                                    \
    X(FUNCTION_MAX_BLOCK_SIZE, CU_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK, 0)                         \
    X(FUNCTION_STATIC_SHARED_BYTES, CU_FUNC_ATTRIBUTE_SHARED_SIZE_BYTES, 1)                        \
    X(FUNCTION_LOCAL_BYTES, CU_FUNC_ATTRIBUTE_LOCAL_SIZE_BYTES, 3)                                 \
    X(FUNCTION_REGISTERS, CU_FUNC_ATTRIBUTE_NUM_REGS, 4)                                           \
    X(FUNCTION_MAX_DYNAMIC_SHARED_BYTES, CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES, 8)       \
    X(FUNCTION_LARGE_CLUSTERS, CU_FUNC_ATTRIBUTE_NON_PORTABLE_CLUSTER_SIZE_ALLOWED, 14)            \
    X(LAUNCH_COOPERATIVE, CU_LAUNCH_ATTRIBUTE_COOPERATIVE, 2)                                      \
    X(LAUNCH_CLUSTER, CU_LAUNCH_ATTRIBUTE_CLUSTER_DIMENSION, 4)                                    \
    X(LAUNCH_BUFFER, CU_LAUNCH_PARAM_BUFFER_POINTER_AS_INT, 1)                                     \
    X(LAUNCH_BUFFER_BYTES, CU_LAUNCH_PARAM_BUFFER_SIZE_AS_INT, 2)                                  \
    X(MEMORY_UNIFIED, CU_MEMORYTYPE_UNIFIED, 4)                                                    \
    X(POINTER_ON_DEVICE, CU_POINTER_ATTRIBUTE_DEVICE_POINTER, 3)                                   \
    X(POOL_PINNED, CU_MEM_ALLOCATION_TYPE_PINNED, 1)                                               \
    X(POOL_ON_DEVICE, CU_MEM_LOCATION_TYPE_DEVICE, 1)                                              \
    X(POOL_RELEASE_THRESHOLD, CU_MEMPOOL_ATTR_RELEASE_THRESHOLD, 4)                                \
    X(STREAM_NON_BLOCKING, CU_STREAM_NON_BLOCKING, 1)                                              \
    X(STREAM_PER_THREAD, CU_STREAM_PER_THREAD, 2)                                                  \
    X(EVENT_WITHOUT_TIMING, CU_EVENT_DISABLE_TIMING, 2)                                            \
    X(CAPTURE_NONE, CU_STREAM_CAPTURE_STATUS_NONE, 0)                                              \
    X(CAPTURE_RELAXED, CU_STREAM_CAPTURE_MODE_RELAXED, 2)

#define DRIVER_ENUMERATOR(ours, theirs, value) ours = (value),
enum { DRIVER_CONSTANTS(DRIVER_ENUMERATOR) };

// The function, the suffix of its symbol, and its parameters. cuEventElapsedTime has a _v2 too, but
// not in the oldest drivers that are supported.
#define DRIVER_FUNCTIONS(X)                                                                        \
    X(cuInit, , unsigned)                                                                          \
    X(cuDriverGetVersion, , int *)                                                                 \
    X(cuGetErrorName, , CUresult, const char **)                                                   \
    X(cuGetErrorString, , CUresult, const char **)                                                 \
    X(cuDeviceGetCount, , int *)                                                                   \
    X(cuDeviceGet, , CUdevice *, int)                                                              \
    X(cuDeviceGetName, , char *, int, CUdevice)                                                    \
    X(cuDeviceTotalMem, _v2, size_t *, CUdevice)                                                   \
    X(cuDeviceGetAttribute, , int *, unsigned, CUdevice)                                           \
    X(cuDevicePrimaryCtxRetain, , CUcontext *, CUdevice)                                           \
    X(cuDevicePrimaryCtxRelease, _v2, CUdevice)                                                    \
    X(cuCtxGetCurrent, , CUcontext *)                                                              \
    X(cuCtxGetDevice, , CUdevice *)                                                                \
    X(cuCtxPushCurrent, _v2, CUcontext)                                                            \
    X(cuCtxPopCurrent, _v2, CUcontext *)                                                           \
    X(cuMemPoolCreate, , CUmemoryPool *, const CUmemPoolProps *)                                   \
    X(cuMemPoolDestroy, , CUmemoryPool)                                                            \
    X(cuMemPoolSetAttribute, , CUmemoryPool, unsigned, void *)                                     \
    X(cuMemPoolTrimTo, , CUmemoryPool, size_t)                                                     \
    X(cuMemAllocFromPoolAsync, , CUdeviceptr *, size_t, CUmemoryPool, CUstream)                    \
    X(cuMemFreeAsync, , CUdeviceptr, CUstream)                                                     \
    X(cuMemHostAlloc, , void **, size_t, unsigned)                                                 \
    X(cuMemFreeHost, , void *)                                                                     \
    X(cuMemsetD8Async, , CUdeviceptr, unsigned char, size_t, CUstream)                             \
    X(cuMemcpyAsync, , CUdeviceptr, CUdeviceptr, size_t, CUstream)                                 \
    X(cuMemcpyHtoDAsync, _v2, CUdeviceptr, const void *, size_t, CUstream)                         \
    X(cuPointerGetAttribute, , void *, unsigned, CUdeviceptr)                                      \
    X(cuStreamCreate, , CUstream *, unsigned)                                                      \
    X(cuStreamDestroy, _v2, CUstream)                                                              \
    X(cuStreamGetCtx, , CUstream, CUcontext *)                                                     \
    X(cuStreamSynchronize, , CUstream)                                                             \
    X(cuStreamWaitEvent, , CUstream, CUevent, unsigned)                                            \
    X(cuStreamIsCapturing, , CUstream, unsigned *)                                                 \
    X(cuThreadExchangeStreamCaptureMode, , unsigned *)                                             \
    X(cuEventCreate, , CUevent *, unsigned)                                                        \
    X(cuEventDestroy, _v2, CUevent)                                                                \
    X(cuEventRecord, , CUevent, CUstream)                                                          \
    X(cuEventQuery, , CUevent)                                                                     \
    X(cuEventSynchronize, , CUevent)                                                               \
    X(cuEventElapsedTime, , float *, CUevent, CUevent)                                             \
    X(cuGraphCreate, , CUgraph *, unsigned)                                                        \
    X(cuGraphDestroy, , CUgraph)                                                                   \
    X(cuGraphAddKernelNode, _v2, CUgraphNode *, CUgraph, const CUgraphNode *, size_t,              \
      const CUDA_KERNEL_NODE_PARAMS *)                                                             \
    X(cuGraphKernelNodeSetAttribute, , CUgraphNode, unsigned, const CUlaunchAttributeValue *)      \
    X(cuGraphAddMemcpyNode, , CUgraphNode *, CUgraph, const CUgraphNode *, size_t,                 \
      const CUDA_MEMCPY3D *, CUcontext)                                                            \
    X(cuGraphInstantiateWithFlags, , CUgraphExec *, CUgraph, unsigned long long)                   \
    X(cuGraphExecKernelNodeSetParams, _v2, CUgraphExec, CUgraphNode,                               \
      const CUDA_KERNEL_NODE_PARAMS *)                                                             \
    X(cuGraphLaunch, , CUgraphExec, CUstream)                                                      \
    X(cuGraphExecDestroy, , CUgraphExec)                                                           \
    X(cuModuleLoadData, , CUmodule *, const void *)                                                \
    X(cuModuleUnload, , CUmodule)                                                                  \
    X(cuModuleGetFunction, , CUfunction *, CUmodule, const char *)                                 \
    X(cuModuleGetGlobal, _v2, CUdeviceptr *, size_t *, CUmodule, const char *)                     \
    X(cuModuleGetFunctionCount, , unsigned *, CUmodule)                                            \
    X(cuModuleEnumerateFunctions, , CUfunction *, unsigned, CUmodule)                              \
    X(cuFuncGetName, , const char **, CUfunction)                                                  \
    X(cuFuncGetParamInfo, , CUfunction, size_t, size_t *, size_t *)                                \
    X(cuFuncGetAttribute, , int *, unsigned, CUfunction)                                           \
    X(cuFuncSetAttribute, , CUfunction, unsigned, int)                                             \
    X(cuOccupancyMaxActiveBlocksPerMultiprocessor, , int *, CUfunction, int, size_t)               \
    X(cuOccupancyMaxActiveClusters, , int *, CUfunction, const CUlaunchConfig *)                   \
    X(cuLaunchKernelEx, , const CUlaunchConfig *, CUfunction, void **, void **)

// NOLINTNEXTLINE(bugprone-macro-parentheses): a declarator
#define DRIVER_MEMBER(name, suffix, ...) CUresult (*name)(__VA_ARGS__);

struct driver {
    DRIVER_FUNCTIONS(DRIVER_MEMBER)
    int version; // 12040 for 12.4.
};

// Loads and starts the driver. It is never unloaded.
jk_status driver_load(struct driver *driver);

// Fails with the message "cannot `action`: ..." and the status that suits `result`.
[[gnu::cold]] jk_status driver_fail(const struct driver *driver, CUresult result,
                                    const char *action);

extern bool driver_in_forked_child;

// CUDA does not survive a fork: a call in the child can hang. This fails there.
static inline jk_status driver_check_process(void)
{
    if (driver_in_forked_child)
        return fail(JK_ERROR_UNAVAILABLE,
                    "this process was forked after its parent started CUDA, which does not survive "
                    "a fork; fork first, or exec a new process");
    return JK_OK;
}

static inline jk_status driver_check(const struct driver *driver, CUresult result,
                                     const char *action)
{
    return result ? driver_fail(driver, result, action) : JK_OK;
}
