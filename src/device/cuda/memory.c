// Device memory: the pool, and copies.
#include "device/cuda/gpu.h"

// Between waits the pool keeps whatever it has had. At a wait it gives back all but this share of
// the device's memory, so that other libraries in the process are not starved.
enum { KEPT_FRACTION = 16 };

jk_status gpu_pool_create(struct gpu *gpu)
{
    alignas(void *) struct pool_properties properties = {
        .allocation_type = POOL_PINNED, .location_type = POOL_ON_DEVICE, .device = gpu->id};
    uint64_t kept_bytes = gpu->base.info.memory_bytes / KEPT_FRACTION;

    CUresult result = gpu->driver.cuMemPoolCreate(&gpu->pool, (const CUmemPoolProps *)&properties);
    if (result == DRIVER_OK)
        result = gpu->driver.cuMemPoolSetAttribute(gpu->pool, POOL_RELEASE_THRESHOLD, &kept_bytes);
    return driver_check(&gpu->driver, result, "create a memory pool");
}

jk_status gpu_allocate(struct device *device, struct device_stream *stream, size_t bytes,
                       void **address)
{
    struct visit visit;
    jk_status status = gpu_enter_relaxed(device, &visit);
    if (status != JK_OK)
        return status;

    struct gpu *gpu = visit.gpu;
    gpu_release_leftovers(gpu);
    CUdeviceptr allocated = 0;
    CUresult result =
        gpu->driver.cuMemAllocFromPoolAsync(&allocated, bytes, gpu->pool, stream->handle);
    // Memory whose release is still queued on another stream may be enough.
    if (result == DRIVER_OUT_OF_MEMORY && gpu_wait(device, NULL) == JK_OK)
        result = gpu->driver.cuMemAllocFromPoolAsync(&allocated, bytes, gpu->pool, stream->handle);
    // The pool may keep what it gathered for a request that failed, up to the whole device.
    if (result == DRIVER_OUT_OF_MEMORY)
        gpu->driver.cuMemPoolTrimTo(gpu->pool, 0);
    *address = (void *)allocated;
    return gpu_leave_after(&visit, result, "allocate device memory");
}

// With unified addressing, device code reaches it at the same address.
jk_status gpu_allocate_pinned(struct device *device, size_t bytes, void **address)
{
    struct visit visit;
    jk_status status = gpu_enter_relaxed(device, &visit);
    if (status != JK_OK)
        return status;
    gpu_release_leftovers(visit.gpu);
    return gpu_leave_after(&visit, visit.gpu->driver.cuMemHostAlloc(address, bytes, 0),
                           "allocate pinned memory");
}

// The driver calls an address that it does not know an invalid value.
static CUresult reach(struct gpu *gpu, CUdeviceptr address)
{
    CUdeviceptr on_device = 0;
    CUresult result = gpu->driver.cuPointerGetAttribute(&on_device, POINTER_ON_DEVICE, address);
    return result == DRIVER_OK && on_device != address ? DRIVER_INVALID_VALUE : result;
}

jk_status gpu_check_address(struct device *device, const void *address, size_t bytes)
{
    struct visit visit;
    jk_status status = gpu_enter(device, &visit);
    if (status != JK_OK)
        return status;
    CUresult result = reach(visit.gpu, (CUdeviceptr)address);
    if (result == DRIVER_INVALID_VALUE)
        status = fail(JK_ERROR_ARGUMENT,
                      "%p is not memory that this GPU can reach; copy host data with "
                      "jk_vector_create",
                      address);
    else if (!result &&
             (result = reach(visit.gpu, (CUdeviceptr)address + bytes - 1)) == DRIVER_INVALID_VALUE)
        status = fail(JK_ERROR_ARGUMENT, "%zu bytes from %p run past the end of its allocation",
                      bytes, address);
    else
        status = driver_check(&visit.gpu->driver, result, "look up an address");
    return gpu_leave(&visit, status);
}

jk_status gpu_zero(struct device *device, struct device_stream *stream, void *address, size_t bytes)
{
    struct visit visit;
    jk_status status = gpu_enter(device, &visit);
    if (status != JK_OK)
        return status;
    CUresult result =
        visit.gpu->driver.cuMemsetD8Async((CUdeviceptr)address, 0, bytes, stream->handle);
    return gpu_leave_after(&visit, result, "zero device memory");
}

jk_status gpu_copy(struct device *device, struct device_stream *stream, void *to, const void *from,
                   size_t bytes)
{
    struct visit visit;
    jk_status status = gpu_enter_relaxed(device, &visit);
    if (status != JK_OK)
        return status;
    CUresult result =
        visit.gpu->driver.cuMemcpyAsync((CUdeviceptr)to, (CUdeviceptr)from, bytes, stream->handle);
    return gpu_leave_after(&visit, result, "copy memory");
}
