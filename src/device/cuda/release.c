// Giving back memory and modules, after the work that uses them and outside any capture.
#include "device/cuda/gpu.h"

// Unloading, and freeing pinned memory, wait for the whole context, which would spoil a capture on
// any of its streams.
static bool must_wait(struct gpu *gpu, struct leftover leftover)
{
    return gpu_any_is_capturing(gpu, leftover.address ? leftover.streams : ALL_STREAMS);
}

// Failures are dropped: after a fault the driver refuses everything, and the next wait says why.
// Without memory to remember a leftover, leaking it is the only safe course.
static void release_or_keep(struct gpu *gpu, struct leftover leftover)
{
    CUstream after = NULL;
    pthread_mutex_lock(&gpu->lock);
    bool waits = must_wait(gpu, leftover);
    if (waits)
        (void)array_push(&gpu->leftovers, leftover);
    else
        gpu_stream_after(gpu, leftover.streams, &after);
    pthread_mutex_unlock(&gpu->lock);
    if (waits)
        return;

    if (leftover.module) {
        if (leftover.streams)
            gpu->driver.cuStreamSynchronize(after);
        gpu_module_destroy(gpu, leftover.module);
    } else if (leftover.pinned) {
        gpu->driver.cuStreamSynchronize(after);
        gpu->driver.cuMemFreeHost(leftover.pinned);
    } else {
        gpu->driver.cuMemFreeAsync(leftover.address, after);
    }
}

static bool take_ready_leftover(struct gpu *gpu, struct leftover *leftover)
{
    pthread_mutex_lock(&gpu->lock);
    size_t count = gpu->leftovers.count;
    bool found = count && !must_wait(gpu, gpu->leftovers.items[count - 1]);
    if (found)
        *leftover = gpu->leftovers.items[--gpu->leftovers.count];
    pthread_mutex_unlock(&gpu->lock);
    return found;
}

void gpu_release_leftovers(struct gpu *gpu)
{
    for (struct leftover leftover; take_ready_leftover(gpu, &leftover);)
        release_or_keep(gpu, leftover);
}

static void release(struct device *device, struct leftover leftover)
{
    struct visit visit;
    if (gpu_enter_relaxed(device, &visit) == JK_OK)
        release_or_keep(visit.gpu, leftover);
    gpu_leave(&visit, JK_OK);
}

void gpu_release(struct device *device, void *address, const struct usage *usage)
{
    release(device, (struct leftover){.address = (CUdeviceptr)address, .streams = usage->streams});
}

void gpu_release_pinned(struct device *device, void *address)
{
    release(device, (struct leftover){.pinned = address, .streams = ALL_STREAMS});
}

void gpu_unload(struct device *device, struct device_module *module, const struct usage *usage)
{
    release(device, (struct leftover){.module = module, .streams = usage->streams});
}
