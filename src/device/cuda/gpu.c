// Finding a GPU, and making and destroying its device.
#include "device/cuda/gpu.h"

#include <stdio.h>
#include <stdlib.h>

jk_status gpu_enter_relaxed(struct device *device, struct visit *visit)
{
    jk_status status = gpu_enter(device, visit);
    if (status != JK_OK)
        return status;
    visit->callers_capture_mode = CAPTURE_RELAXED;
    visit->relaxed = visit->gpu->driver.cuThreadExchangeStreamCaptureMode(
                         &visit->callers_capture_mode) == DRIVER_OK;
    return JK_OK;
}

static jk_status count_devices(struct driver *driver, int *count)
{
    jk_status status = driver_load(driver);
    if (status != JK_OK)
        return status;
    return driver_check(driver, driver->cuDeviceGetCount(count), "count the GPUs");
}

jk_status cuda_device_count(int *count)
{
    struct driver driver;
    return count_devices(&driver, count);
}

// Sets the GPU's id, and its context if the calling thread's is on that GPU.
static jk_status choose(struct gpu *gpu, int ordinal)
{
    const struct driver *driver = &gpu->driver;
    int count = 0;
    jk_status status = count_devices(&gpu->driver, &count);
    if (status != JK_OK)
        return status;
    if (ordinal >= count || count == 0)
        return fail(JK_ERROR_UNAVAILABLE, "there is no GPU %d: the driver sees %d",
                    ordinal < 0 ? 0 : ordinal, count);

    CUcontext current = NULL;
    CUdevice currents_id = 0;
    CUresult result = driver->cuDeviceGet(&gpu->id, ordinal < 0 ? 0 : ordinal);
    if (result == DRIVER_OK)
        result = driver->cuCtxGetCurrent(&current);
    if (result == DRIVER_OK && current)
        result = driver->cuCtxGetDevice(&currents_id);
    if (current && (ordinal < 0 || currents_id == gpu->id)) {
        gpu->id = currents_id;
        gpu->context = current;
    }
    return driver_check(driver, result, "choose a GPU");
}

static jk_status describe(struct gpu *gpu)
{
    const struct driver *driver = &gpu->driver;
    jk_device_info *info = &gpu->base.info;
    int major = 0, minor = 0, shared_bytes = 0, clusters = 0, cooperative = 0;
    const struct {
        unsigned attribute;
        int *value;
    } queries[] = {
        {DEVICE_MAJOR, &major},
        {DEVICE_MINOR, &minor},
        {DEVICE_MAX_SHARED_BYTES, &shared_bytes},
        {DEVICE_MULTIPROCESSORS, &info->multiprocessors},
        {DEVICE_MAX_BLOCK_SIZE, &info->max_block_size},
        {DEVICE_THREADS_PER_MULTIPROCESSOR, &gpu->base.threads_per_multiprocessor},
        {DEVICE_CLUSTERS, &clusters},
        {DEVICE_COOPERATIVE, &cooperative},
    };

    size_t memory_bytes = 0;
    CUresult result = driver->cuDeviceGetName(info->name, sizeof info->name, gpu->id);
    if (result == DRIVER_OK)
        result = driver->cuDeviceTotalMem(&memory_bytes, gpu->id);
    for (size_t i = 0; i < COUNT_OF(queries) && result == DRIVER_OK; i++)
        result = driver->cuDeviceGetAttribute(queries[i].value, queries[i].attribute, gpu->id);

    snprintf(info->architecture, sizeof info->architecture, "sm_%d", major * 10 + minor);
    info->ordinal = gpu->id;
    info->memory_bytes = memory_bytes;
    info->max_shared_bytes = (uint64_t)shared_bytes;
    gpu->base.has_clusters = clusters;
    gpu->base.has_cooperative_launches = cooperative;
    gpu->base.driver_version = driver->version;
    gpu->base.max_param_bytes = major >= 7 ? MAX_ARGUMENT_BYTES : MAX_ARGUMENT_BYTES_BEFORE_VOLTA;
    return driver_check(driver, result, "query the GPU");
}

static jk_status find(struct gpu *gpu, int ordinal)
{
    jk_status status = choose(gpu, ordinal);
    return status == JK_OK ? describe(gpu) : status;
}

jk_status cuda_device_describe(int ordinal, jk_device_info *info, int *driver_version)
{
    struct gpu gpu = {};
    jk_status status = find(&gpu, ordinal);
    *info = gpu.base.info;
    *driver_version = gpu.base.driver_version;
    return status;
}

static void gpu_destroy(struct device *device)
{
    struct gpu *gpu = gpu_of(device);
    struct visit visit;
    char *callers_error = error_take();
    if (gpu->context && gpu_enter_relaxed(device, &visit) == JK_OK) {
        gpu_release_leftovers(gpu);
        // The driver keeps a pool and a stream until the work that uses them has ended.
        if (gpu->pool)
            gpu->driver.cuMemPoolDestroy(gpu->pool);
        gpu_streams_destroy(gpu);
        gpu_leave(&visit, JK_OK);
        if (gpu->context_is_retained)
            gpu->driver.cuDevicePrimaryCtxRelease(gpu->id);
    }
    error_restore(callers_error);

    for (struct gpu_stream *stream; (stream = gpu->streams); free(stream))
        gpu->streams = stream->next;
    free(gpu->leftovers.items);
    free(gpu);
}

static const struct device_ops ops = {
    .destroy = gpu_destroy,
    .allocate = gpu_allocate,
    .release = gpu_release,
    .allocate_pinned = gpu_allocate_pinned,
    .release_pinned = gpu_release_pinned,
    .check_address = gpu_check_address,
    .zero = gpu_zero,
    .copy = gpu_copy,
    .open_stream = gpu_open_stream,
    .close_stream = gpu_close_stream,
    .wait = gpu_wait,
    .is_capturing = gpu_is_capturing,
    .publish = gpu_publish,
    .first_use = gpu_first_use,
    .join = gpu_join,
    .resident_blocks = gpu_resident_blocks,
    .resident_clusters = gpu_resident_clusters,
    .describe = gpu_describe,
    .launch_kernel = gpu_launch_kernel,
    .launch_buffer = gpu_launch_buffer,
    .launch_loop = gpu_launch_loop,
};

static jk_status open_context(struct gpu *gpu)
{
    if (!gpu->context) {
        CUresult result = gpu->driver.cuDevicePrimaryCtxRetain(&gpu->context, gpu->id);
        if (result != DRIVER_OK)
            return driver_fail(&gpu->driver, result, "open the GPU");
        gpu->context_is_retained = true;
    }

    struct visit visit;
    jk_status status = gpu_enter_relaxed(&gpu->base, &visit);
    if (status == JK_OK)
        status = gpu_streams_create(gpu);
    if (status == JK_OK)
        status = gpu_pool_create(gpu);
    return gpu_leave(&visit, status);
}

jk_status cuda_device_create(int ordinal, struct device **device)
{
    struct gpu *gpu = malloc(sizeof *gpu);
    if (!gpu)
        return fail_memory();
    *gpu = (struct gpu){.base = {.ops = &ops,
                                 .modules = &gpu_module_ops,
                                 .events = &gpu_event_ops,
                                 .graphs = &gpu_graph_ops,
                                 .refs = 1},
                        .lock = PTHREAD_MUTEX_INITIALIZER};

    jk_status status = find(gpu, ordinal);
    if (status == JK_OK)
        status = open_context(gpu);
    if (status != JK_OK) {
        gpu_destroy(&gpu->base);
        return status;
    }
    *device = &gpu->base;
    return JK_OK;
}
