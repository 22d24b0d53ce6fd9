#include "driver.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "device/cuda/driver.h"

// The declarations come from the library's own list, so the two cannot drift apart.
#define DECLARE(name, suffix, ...) CUresult name(__VA_ARGS__) __asm__(#name #suffix);
DRIVER_FUNCTIONS(DECLARE)

struct fake_driver fake_driver = {.version = 13000, .major = 9, .devices = 1};

static thread_local CUcontext current;

static bool strikes(const char *function)
{
    if (fake_driver.persists && fake_driver.has_struck)
        return true;
    if (!fake_driver.countdown || (fake_driver.only && strcmp(fake_driver.only, function) != 0))
        return false;
    return fake_driver.has_struck = --fake_driver.countdown == 0;
}

static void *make(size_t bytes)
{
    fake_driver.live++;
    return malloc(bytes);
}

static void unmake(void *thing)
{
    fake_driver.live--;
    free(thing);
}

static void count_launch(const CUlaunchConfig *config, void **extra)
{
    fake_driver.blocks = ((const struct launch_config *)config)->grid[0];
    fake_driver.launches++;
    fake_driver.buffer_bytes = extra ? *(size_t *)extra[3] : 0;
    if (extra)
        memcpy(fake_driver.buffer, extra[1], fake_driver.buffer_bytes);
}

static size_t param_offset(size_t which)
{
    return 8 * (which + (which && fake_driver.has_ranges));
}

static int attribute_value(unsigned attribute)
{
    switch (attribute) {
    case DEVICE_MAJOR:
        return fake_driver.major;
    case DEVICE_MINOR:
        return 0;
    case DEVICE_MAX_SHARED_BYTES:
        return 100 << 10;
    default:
        return 1024;
    }
}

// A function that does `effect`, and one that may be made to fail instead.
#define SURE(name, parameters, effect)                                                             \
    CUresult name parameters                                                                       \
    {                                                                                              \
        (void)(effect);                                                                            \
        return DRIVER_OK;                                                                          \
    }
#define FALLIBLE(name, parameters, effect)                                                         \
    CUresult name parameters                                                                       \
    {                                                                                              \
        if (strikes(#name))                                                                        \
            return fake_driver.result;                                                             \
        (void)(effect);                                                                            \
        return DRIVER_OK;                                                                          \
    }

#pragma GCC diagnostic ignored "-Wunused-parameter"
// NOLINTBEGIN(misc-unused-parameters)
// clang-format off
SURE(cuDriverGetVersion, (int *out), *out = fake_driver.version)
SURE(cuGetErrorName, (CUresult error, const char **out), *out = "CUDA_ERROR_INJECTED")
SURE(cuGetErrorString, (CUresult error, const char **out), *out = "injected fault")
SURE(cuCtxGetCurrent, (CUcontext *out), *out = current)
SURE(cuCtxGetDevice, (CUdevice *out), *out = 0)
SURE(cuCtxPushCurrent, (CUcontext context), current = context)
SURE(cuCtxPopCurrent, (CUcontext *out), current = NULL)
SURE(cuThreadExchangeStreamCaptureMode, (unsigned *mode), 0)
SURE(cuStreamIsCapturing, (CUstream stream, unsigned *out), *out = CAPTURE_NONE)
SURE(cuStreamGetCtx, (CUstream stream, CUcontext *out), *out = current)
SURE(cuDevicePrimaryCtxRelease, (CUdevice device), fake_driver.live--)
SURE(cuMemPoolDestroy, (CUmemoryPool pool), unmake(pool))
SURE(cuMemPoolTrimTo, (CUmemoryPool pool, size_t kept_bytes), fake_driver.pool_trims++)
SURE(cuMemFreeAsync, (CUdeviceptr address, CUstream stream), unmake((void *)address))
SURE(cuStreamDestroy, (CUstream stream), unmake(stream))
SURE(cuEventDestroy, (CUevent event), unmake(event))
SURE(cuMemFreeHost, (void *address), unmake(address))
SURE(cuGraphDestroy, (CUgraph graph), unmake(graph))
SURE(cuGraphExecDestroy, (CUgraphExec graph), unmake(graph))
SURE(cuModuleUnload, (CUmodule module), unmake(module))

FALLIBLE(cuInit, (unsigned flags), 0)
FALLIBLE(cuDeviceGetCount, (int *out), *out = fake_driver.devices)
FALLIBLE(cuDeviceGet, (CUdevice *out, int ordinal), *out = ordinal)
FALLIBLE(cuDeviceGetName, (char *out, int room, CUdevice device), snprintf(out, room, "Fake"))
FALLIBLE(cuDeviceTotalMem, (size_t *out, CUdevice device), *out = 1 << 30)
FALLIBLE(cuDeviceGetAttribute, (int *out, unsigned which, CUdevice device),
         *out = attribute_value(which))
FALLIBLE(cuDevicePrimaryCtxRetain, (CUcontext *out, CUdevice device),
         (fake_driver.live++, *out = (CUcontext)&fake_driver))
FALLIBLE(cuMemPoolCreate, (CUmemoryPool *out, const CUmemPoolProps *properties), *out = make(1))
FALLIBLE(cuMemPoolSetAttribute, (CUmemoryPool pool, unsigned which, void *value), 0)
FALLIBLE(cuMemAllocFromPoolAsync, (CUdeviceptr *out, size_t bytes, CUmemoryPool pool, CUstream on),
         *out = (CUdeviceptr)make(bytes))
FALLIBLE(cuMemHostAlloc, (void **out, size_t bytes, unsigned flags), *out = make(bytes))
FALLIBLE(cuMemsetD8Async, (CUdeviceptr to, unsigned char byte, size_t bytes, CUstream on),
         memset((void *)to, byte, bytes))
FALLIBLE(cuMemcpyAsync, (CUdeviceptr to, CUdeviceptr from, size_t bytes, CUstream on),
         memcpy((void *)to, (void *)from, bytes))
FALLIBLE(cuMemcpyHtoDAsync, (CUdeviceptr to, const void *from, size_t bytes, CUstream on), 0)
FALLIBLE(cuPointerGetAttribute, (void *out, unsigned which, CUdeviceptr address),
         *(CUdeviceptr *)out = address)
FALLIBLE(cuStreamCreate, (CUstream *out, unsigned flags), *out = make(1))
FALLIBLE(cuStreamSynchronize, (CUstream stream), 0)
FALLIBLE(cuStreamWaitEvent, (CUstream stream, CUevent event, unsigned flags), 0)
FALLIBLE(cuEventCreate, (CUevent *out, unsigned flags), *out = make(1))
FALLIBLE(cuEventRecord, (CUevent event, CUstream stream), 0)
FALLIBLE(cuEventQuery, (CUevent event), 0)
FALLIBLE(cuEventSynchronize, (CUevent event), 0)
FALLIBLE(cuEventElapsedTime, (float *out, CUevent start, CUevent end), *out = 1)
FALLIBLE(cuGraphCreate, (CUgraph *out, unsigned flags), *out = make(1))
FALLIBLE(cuGraphAddKernelNode,
         (CUgraphNode *out, CUgraph graph, const CUgraphNode *after, size_t count,
          const CUDA_KERNEL_NODE_PARAMS *kernel), *out = (CUgraphNode)graph)
FALLIBLE(cuGraphKernelNodeSetAttribute,
         (CUgraphNode node, unsigned which, const CUlaunchAttributeValue *value), 0)
FALLIBLE(cuGraphAddMemcpyNode,
         (CUgraphNode *out, CUgraph graph, const CUgraphNode *after, size_t count,
          const CUDA_MEMCPY3D *copy, CUcontext context), *out = (CUgraphNode)graph)
FALLIBLE(cuGraphInstantiateWithFlags, (CUgraphExec *out, CUgraph graph, unsigned long long flags),
         *out = make(1))
FALLIBLE(cuGraphExecKernelNodeSetParams,
         (CUgraphExec graph, CUgraphNode node, const CUDA_KERNEL_NODE_PARAMS *kernel),
         fake_driver.node_updates++)
FALLIBLE(cuGraphLaunch, (CUgraphExec graph, CUstream stream), fake_driver.launches++)
FALLIBLE(cuModuleLoadData, (CUmodule *out, const void *code),
         (fake_driver.ptx_loads += memcmp(code, "\177ELF", 4) != 0, *out = make(1)))
FALLIBLE(cuModuleGetFunction, (CUfunction *out, CUmodule module, const char *name),
         *out = (CUfunction)module)
FALLIBLE(cuModuleGetGlobal, (CUdeviceptr *out, size_t *bytes, CUmodule module, const char *name),
         (*out = (CUdeviceptr)module, *bytes = 1))
FALLIBLE(cuModuleGetFunctionCount, (unsigned *out, CUmodule module), *out = 0)
FALLIBLE(cuModuleEnumerateFunctions, (CUfunction *out, unsigned count, CUmodule module), 0)
FALLIBLE(cuFuncGetName, (const char **out, CUfunction function), *out = "fake")
FALLIBLE(cuFuncGetParamInfo, (CUfunction function, size_t which, size_t *offset, size_t *bytes),
         (*offset = param_offset(which),
          *bytes = which < (size_t)fake_driver.params ? param_offset(which + 1) - *offset : 0))
FALLIBLE(cuFuncGetAttribute, (int *out, unsigned which, CUfunction function),
         *out = which == FUNCTION_MAX_BLOCK_SIZE ? 1024 : 0)
FALLIBLE(cuFuncSetAttribute, (CUfunction function, unsigned which, int value), 0)
FALLIBLE(cuOccupancyMaxActiveBlocksPerMultiprocessor,
         (int *out, CUfunction function, int size, size_t shared_bytes), *out = size == 256)
FALLIBLE(cuOccupancyMaxActiveClusters,
         (int *out, CUfunction function, const CUlaunchConfig *config), *out = 1)
FALLIBLE(cuLaunchKernelEx,
         (const CUlaunchConfig *config, CUfunction function, void **params, void **extra),
         count_launch(config, extra))
// clang-format on
// NOLINTEND(misc-unused-parameters)
