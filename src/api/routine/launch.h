// The last stage of a launch, once its build and sizes are known: to the device, or into a graph.
#pragma once

#include "api/routine/binding.h"
#include "shape/choose.h"

struct launch {
    struct variant *variant;
    struct build *build;             // NULL if there is nothing to run.
    const struct geometry *geometry; // A kernel's, or NULL.
    struct range range;              // A loop's,
    const struct box *box;           // and its box if it has several indices.
};

static inline struct sizing build_sizing(struct build *build)
{
    return (struct sizing){build->image->context->device, &build->function, &build->occupancy};
}

static inline int build_loop_block_size(const struct build *build, uint64_t count)
{
    int most = build->function.max_block_size;
    if (USUALLY(count < MIN_BALANCED_COUNT) || build->plan.shape != JK_SHAPE_PLAIN)
        return MIN(most, LOOP_BLOCK_SIZE);
    const jk_device_info *info = &build->image->context->device->info;
    int best = plain_block_size(count, info->multiprocessors, build->function.registers);
    return MIN(most, best);
}

// `params` is as in a binding, here and below.
[[gnu::always_inline]] static inline jk_status
launch_queue(struct launch launch, struct device_stream *stream, void **params)
{
    struct build *build = launch.build;
    if (!build)
        return JK_OK;
    if (launch.box)
        params[1] = (void *)launch.box->axes;
    jk_status status = image_enter(build->image, stream);
    if (status != JK_OK)
        return status;

    const struct routine *routine = launch.variant->routine;
    struct device *device = routine->context->device;
    if (launch.geometry)
        status =
            device->ops->launch_kernel(device, stream, &build->function, launch.geometry, params);
    else
        status = device->ops->launch_loop(device, stream, &build->function, launch.range,
                                          build_loop_block_size(build, launch.range.count),
                                          build->plan.per_thread, params);
    return image_leave(build->image, stream, status, &routine->launch_names, launch.box);
}

// launch_queue, under the routine's name if a profiler is listening.
jk_status launch_queue_named(const struct launch *launch, struct device_stream *stream,
                             void **params);

[[gnu::cold]] jk_status launch_by_detour(struct launch launch, struct binding *binding);

// Queues the launch, or records it if the calling thread is recording a graph.
[[gnu::always_inline]] static inline jk_status launch_submit(struct launch launch,
                                                             struct binding *binding)
{
    if (launch.variant->routine->context->detours)
        return launch_by_detour(launch, binding);
    return launch_queue(launch, binding->stream, binding->params);
}
