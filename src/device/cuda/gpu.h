// What the files of the CUDA device share.
#pragma once

#include <pthread.h>

#include "device/cuda/driver.h"
#include "device/device.h"

struct gpu_stream {
    struct device_stream base;
    struct gpu_stream *next;
    bool is_open, is_ours;
    CUevent ready; // After the latest resource that was published here.
    CUevent tail;  // After all of its work, as of the latest join or its closing.
};

// Memory or a module whose release must wait for a capture to end. One of the three is set.
struct leftover {
    CUdeviceptr address;
    void *pinned;
    struct device_module *module;
    uint64_t streams;
};

struct gpu {
    struct device base;
    struct driver driver;
    CUdevice id;
    CUcontext context;
    bool context_is_retained;
    CUmemoryPool pool;

    pthread_mutex_t lock; // Guards the rest. Never held while waiting for the GPU.
    struct gpu_stream *streams;
    size_t stream_count;
    CUstream collector; // Private. It waits for several streams on behalf of a release or a wait.
    ARRAY_OF(struct leftover) leftovers;
};

static inline struct gpu *gpu_of(struct device *device)
{
    return (struct gpu *)device;
}

static inline bool gpu_is_current(const struct gpu *gpu)
{
    CUcontext current = NULL;
    gpu->driver.cuCtxGetCurrent(&current);
    return current == gpu->context;
}

// A call's stay in the device's CUDA context. gpu_leave puts back what gpu_enter found.
struct visit {
    struct gpu *gpu;
    bool pushed, relaxed;
    unsigned callers_capture_mode;
};

static inline jk_status gpu_enter(struct device *device, struct visit *visit)
{
    struct gpu *gpu = gpu_of(device);
    *visit = (struct visit){.gpu = gpu};
    jk_status status = driver_check_process();
    if (status != JK_OK)
        return status;

    if (gpu_is_current(gpu))
        return JK_OK;
    CUresult result = gpu->driver.cuCtxPushCurrent(gpu->context);
    visit->pushed = result == DRIVER_OK;
    return driver_check(&gpu->driver, result, "enter the CUDA context");
}

// For calls that CUDA would otherwise punish, during a capture on any stream, by spoiling it.
jk_status gpu_enter_relaxed(struct device *device, struct visit *visit);

// Ends the visit, and passes `status` through.
static inline jk_status gpu_leave(struct visit *visit, jk_status status)
{
    CUcontext popped;
    if (visit->relaxed)
        visit->gpu->driver.cuThreadExchangeStreamCaptureMode(&visit->callers_capture_mode);
    if (visit->pushed)
        visit->gpu->driver.cuCtxPopCurrent(&popped);
    return status;
}

// Ends the visit with the outcome of the driver's last call.
static inline jk_status gpu_leave_after(struct visit *visit, CUresult result, const char *action)
{
    return gpu_leave(visit, driver_check(&visit->gpu->driver, result, action));
}

// stream.c. Except for the operations of the device table, these need a visit.
#define ALL_STREAMS UINT64_MAX

jk_status gpu_streams_create(struct gpu *gpu);
void gpu_streams_destroy(struct gpu *gpu);
bool gpu_handle_is_capturing(struct gpu *gpu, CUstream handle);
// These two need the lock. The second gives a stream that runs after the work of all of `streams`.
bool gpu_any_is_capturing(struct gpu *gpu, uint64_t streams);
CUresult gpu_stream_after(struct gpu *gpu, uint64_t streams, CUstream *after);

jk_status gpu_open_stream(struct device *device, bool wrap, void *handle,
                          struct device_stream **stream);
void gpu_close_stream(struct device *device, struct device_stream *stream);
jk_status gpu_wait(struct device *device, struct device_stream *stream);
bool gpu_is_capturing(struct device *device, struct device_stream *stream);
jk_status gpu_publish(struct device *device, struct device_stream *stream, struct usage *usage);
jk_status gpu_first_use(struct device *device, struct device_stream *stream, struct usage *usage);
jk_status gpu_join(struct device *device, struct device_stream *stream, const struct usage *usage);

// memory.c
jk_status gpu_pool_create(struct gpu *gpu);
jk_status gpu_allocate(struct device *device, struct device_stream *stream, size_t bytes,
                       void **address);
jk_status gpu_allocate_pinned(struct device *device, size_t bytes, void **address);
jk_status gpu_check_address(struct device *device, const void *address, size_t bytes);
jk_status gpu_zero(struct device *device, struct device_stream *stream, void *address,
                   size_t bytes);
jk_status gpu_copy(struct device *device, struct device_stream *stream, void *to, const void *from,
                   size_t bytes);

// release.c
void gpu_release(struct device *device, void *address, const struct usage *usage);
void gpu_release_pinned(struct device *device, void *address);
void gpu_unload(struct device *device, struct device_module *module, const struct usage *usage);
void gpu_release_leftovers(struct gpu *gpu); // Needs a relaxed visit.

// module.c
extern const struct module_ops gpu_module_ops;
void gpu_module_destroy(struct gpu *gpu, struct device_module *module); // Needs a visit.

// event.c and graph.c
extern const struct event_ops gpu_event_ops;
extern const struct graph_ops gpu_graph_ops;

// launch.c
enum { MAX_LAUNCH_ATTRIBUTES = 2 };

// Writes what the driver must know of a geometry besides its sizes, and returns how many they are.
unsigned gpu_launch_attributes(const struct geometry *geometry,
                               struct launch_attribute *attributes);

jk_status gpu_describe(struct device *device, const struct device_function *function,
                       jk_attributes *attributes);
jk_status gpu_resident_clusters(struct device *device, const struct device_function *function,
                                const struct geometry *geometry, int *clusters);
jk_status gpu_resident_blocks(struct device *device, const struct device_function *function,
                              int block_size, size_t shared_bytes, int *blocks);
jk_status gpu_launch_kernel(struct device *device, struct device_stream *stream,
                            const struct device_function *function, const struct geometry *geometry,
                            void **params);
jk_status gpu_launch_buffer(struct device *device, struct device_stream *stream,
                            const struct device_function *function, const struct geometry *geometry,
                            void *buffer, size_t bytes);
jk_status gpu_launch_loop(struct device *device, struct device_stream *stream,
                          const struct device_function *function, struct range range,
                          int block_size, int per_thread, void **params);
