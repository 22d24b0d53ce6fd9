// Streams, and the order between them.
#include "device/cuda/gpu.h"

#include <stdlib.h>

// Streams past the 63rd share the last bit of a usage. That is enough to order a release after
// them, and they check for a resource's readiness on every use.
enum { OWN_BITS = 63 };
#define SHARED_BIT (UINT64_C(1) << OWN_BITS)

static uint64_t mark_of(const struct device_stream *stream)
{
    return stream->bit ? stream->bit : SHARED_BIT;
}

static struct gpu_stream *stream_of(struct device_stream *stream)
{
    return (struct gpu_stream *)stream;
}

bool gpu_handle_is_capturing(struct gpu *gpu, CUstream handle)
{
    // The default stream gives an error while a stream that it is tied to captures.
    unsigned capture = CAPTURE_NONE;
    CUresult result = gpu->driver.cuStreamIsCapturing(handle, &capture);
    return result == DRIVER_CAPTURE_IMPLICIT || capture != CAPTURE_NONE;
}

bool gpu_is_capturing(struct device *device, struct device_stream *stream)
{
    struct visit visit;
    bool capturing =
        gpu_enter(device, &visit) == JK_OK && gpu_handle_is_capturing(visit.gpu, stream->handle);
    gpu_leave(&visit, JK_OK);
    return capturing;
}

bool gpu_any_is_capturing(struct gpu *gpu, uint64_t streams)
{
    for (struct gpu_stream *stream = gpu->streams; stream; stream = stream->next)
        if ((mark_of(&stream->base) & streams) && stream->is_open &&
            gpu_handle_is_capturing(gpu, stream->base.handle))
            return true;
    return false;
}

// A closed stream whose work has ended leaves nothing to order against, so its place is free.
static struct gpu_stream *find_free_place(struct gpu *gpu)
{
    for (struct gpu_stream *stream = gpu->streams; stream; stream = stream->next)
        if (!stream->is_open &&
            (!stream->tail || gpu->driver.cuEventQuery(stream->tail) == DRIVER_OK))
            return stream;

    struct gpu_stream *stream = calloc(1, sizeof *stream);
    if (stream) {
        stream->base.bit = gpu->stream_count < OWN_BITS ? UINT64_C(1) << gpu->stream_count : 0;
        stream->next = gpu->streams;
        gpu->streams = stream;
        gpu->stream_count++;
    }
    return stream;
}

static jk_status open_locked(struct gpu *gpu, bool wrap, CUstream handle,
                             struct device_stream **opened)
{
    struct gpu_stream *stream = find_free_place(gpu);
    if (!stream)
        return fail_memory();

    CUresult result = DRIVER_OK;
    if (!stream->ready)
        result = gpu->driver.cuEventCreate(&stream->ready, EVENT_WITHOUT_TIMING);
    if (result == DRIVER_OK && !stream->tail)
        result = gpu->driver.cuEventCreate(&stream->tail, EVENT_WITHOUT_TIMING);
    if (result == DRIVER_OK && !wrap)
        result = gpu->driver.cuStreamCreate(&handle, STREAM_NON_BLOCKING);
    if (result != DRIVER_OK)
        return driver_fail(&gpu->driver, result, "create a stream");

    stream->base.handle = handle;
    stream->is_ours = !wrap;
    stream->is_open = true;
    *opened = &stream->base;
    return JK_OK;
}

static jk_status check_foreign_handle(struct gpu *gpu, CUstream handle)
{
    if ((uintptr_t)handle == STREAM_PER_THREAD)
        return fail(JK_ERROR_ARGUMENT, "CUDA's per-thread stream is a different stream in each "
                                       "thread, so it cannot be wrapped; create a stream instead");
    CUcontext context;
    CUresult result = gpu->driver.cuStreamGetCtx(handle, &context);
    if (result == DRIVER_OK && context != gpu->context)
        return fail(JK_ERROR_ARGUMENT, "the stream belongs to another CUDA context");
    return driver_check(&gpu->driver, result, "use the stream");
}

jk_status gpu_open_stream(struct device *device, bool wrap, void *handle,
                          struct device_stream **stream)
{
    struct visit visit;
    jk_status status = gpu_enter_relaxed(device, &visit);
    if (status == JK_OK && wrap)
        status = check_foreign_handle(visit.gpu, handle);
    if (status == JK_OK) {
        pthread_mutex_lock(&visit.gpu->lock);
        status = open_locked(visit.gpu, wrap, handle, stream);
        pthread_mutex_unlock(&visit.gpu->lock);
    }
    return gpu_leave(&visit, status);
}

void gpu_close_stream(struct device *device, struct device_stream *stream)
{
    struct visit visit;
    if (gpu_enter_relaxed(device, &visit) != JK_OK)
        return;

    struct gpu *gpu = visit.gpu;
    pthread_mutex_lock(&gpu->lock);
    if (!gpu_handle_is_capturing(gpu, stream->handle))
        gpu->driver.cuEventRecord(stream_of(stream)->tail, stream->handle);
    if (stream_of(stream)->is_ours)
        gpu->driver.cuStreamDestroy(stream->handle);
    stream_of(stream)->is_open = false;
    pthread_mutex_unlock(&gpu->lock);
    gpu_leave(&visit, JK_OK);
}

jk_status gpu_streams_create(struct gpu *gpu)
{
    CUresult result = gpu->driver.cuStreamCreate(&gpu->collector, STREAM_NON_BLOCKING);
    if (result != DRIVER_OK)
        return driver_fail(&gpu->driver, result, "create a stream");
    return open_locked(gpu, true, NULL, &gpu->base.default_stream);
}

void gpu_streams_destroy(struct gpu *gpu)
{
    for (struct gpu_stream *stream = gpu->streams; stream; stream = stream->next) {
        if (stream->ready)
            gpu->driver.cuEventDestroy(stream->ready);
        if (stream->tail)
            gpu->driver.cuEventDestroy(stream->tail);
    }
    if (gpu->collector)
        gpu->driver.cuStreamDestroy(gpu->collector);
}

// A capturing stream is left out: its work is not running, and an event would pull `waiter` in.
static CUresult join_locked(struct gpu *gpu, CUstream waiter, uint64_t streams)
{
    CUresult result = DRIVER_OK;
    for (struct gpu_stream *stream = gpu->streams; stream && result == DRIVER_OK;
         stream = stream->next) {
        CUstream handle = stream->base.handle;
        if (!(mark_of(&stream->base) & streams) || !stream->tail ||
            (stream->is_open && (handle == waiter || gpu_handle_is_capturing(gpu, handle))))
            continue;
        if (stream->is_open)
            result = gpu->driver.cuEventRecord(stream->tail, handle);
        if (result == DRIVER_OK)
            result = gpu->driver.cuStreamWaitEvent(waiter, stream->tail, 0);
    }
    return result;
}

CUresult gpu_stream_after(struct gpu *gpu, uint64_t streams, CUstream *after)
{
    struct gpu_stream *user = NULL;
    size_t users = 0;
    for (struct gpu_stream *stream = gpu->streams; stream; stream = stream->next) {
        if (mark_of(&stream->base) & streams) {
            user = stream;
            users++;
        }
    }
    // Only the default stream is sure to stay open once the lock is let go.
    if (users == 1 && &user->base == gpu->base.default_stream) {
        *after = user->base.handle;
        return DRIVER_OK;
    }
    *after = gpu->collector;
    return join_locked(gpu, gpu->collector, streams);
}

jk_status gpu_join(struct device *device, struct device_stream *stream, const struct usage *usage)
{
    uint64_t others = usage->streams & ~stream->bit;
    if (!others)
        return JK_OK;

    struct visit visit;
    jk_status status = gpu_enter_relaxed(device, &visit);
    if (status != JK_OK)
        return status;
    pthread_mutex_lock(&visit.gpu->lock);
    CUresult result = join_locked(visit.gpu, stream->handle, others);
    pthread_mutex_unlock(&visit.gpu->lock);
    return gpu_leave_after(&visit, result, "order two streams");
}

jk_status gpu_publish(struct device *device, struct device_stream *stream, struct usage *usage)
{
    usage->home = stream;
    usage->streams = mark_of(stream);

    struct visit visit;
    jk_status status = gpu_enter(device, &visit);
    if (status != JK_OK)
        return status;
    CUresult result = visit.gpu->driver.cuEventRecord(stream_of(stream)->ready, stream->handle);
    return gpu_leave_after(&visit, result, "record an event");
}

jk_status gpu_first_use(struct device *device, struct device_stream *stream, struct usage *usage)
{
    struct device_stream *home = usage->home;
    if (home && home != stream) {
        struct visit visit;
        jk_status status = gpu_enter_relaxed(device, &visit);
        if (status != JK_OK)
            return status;

        // A graph cannot depend on work outside it, so under capture the host does the waiting.
        const struct driver *driver = &visit.gpu->driver;
        CUevent ready = stream_of(home)->ready;
        CUresult result = gpu_handle_is_capturing(visit.gpu, stream->handle)
                              ? driver->cuEventSynchronize(ready)
                              : driver->cuStreamWaitEvent(stream->handle, ready, 0);
        status = gpu_leave_after(&visit, result, "order two streams");
        if (status != JK_OK)
            return status;
    }
    usage->streams |= mark_of(stream);
    return JK_OK;
}

static jk_status fail_in_capture(void)
{
    return fail(JK_ERROR_ARGUMENT, "cannot wait for a stream that is being captured into a graph");
}

static jk_status wait_for_all(struct gpu *gpu)
{
    CUstream after = NULL;
    pthread_mutex_lock(&gpu->lock);
    bool capturing = gpu_any_is_capturing(gpu, ALL_STREAMS);
    CUresult result = capturing ? DRIVER_OK : gpu_stream_after(gpu, ALL_STREAMS, &after);
    pthread_mutex_unlock(&gpu->lock);
    if (capturing)
        return fail_in_capture();

    if (result == DRIVER_OK)
        result = gpu->driver.cuStreamSynchronize(after);
    gpu_release_leftovers(gpu);
    return driver_check(&gpu->driver, result, "wait for the GPU");
}

jk_status gpu_wait(struct device *device, struct device_stream *stream)
{
    struct visit visit;
    jk_status status = gpu_enter_relaxed(device, &visit);
    if (status != JK_OK)
        return status;
    if (!stream)
        return gpu_leave(&visit, wait_for_all(visit.gpu));
    if (gpu_handle_is_capturing(visit.gpu, stream->handle))
        return gpu_leave(&visit, fail_in_capture());
    return gpu_leave_after(&visit, visit.gpu->driver.cuStreamSynchronize(stream->handle),
                           "wait for the GPU");
}
