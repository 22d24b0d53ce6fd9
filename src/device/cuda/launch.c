// Occupancy and launches.
#include "device/cuda/gpu.h"

enum { MAX_GRID_BLOCKS = INT32_MAX };

jk_status gpu_resident_blocks(struct device *device, const struct device_function *function,
                              int block_size, size_t shared_bytes, int *blocks)
{
    struct visit visit;
    jk_status status = gpu_enter(device, &visit);
    if (status != JK_OK)
        return status;

    int each = 0;
    CUresult result = visit.gpu->driver.cuOccupancyMaxActiveBlocksPerMultiprocessor(
        &each, function->handle, block_size, shared_bytes);
    *blocks = each * device->info.multiprocessors;
    return gpu_leave_after(&visit, result, "compute occupancy");
}

static inline jk_status launch(struct device *device, const struct launch_config *config,
                               const struct device_function *function, void **params)
{
    struct visit visit;
    jk_status status = gpu_enter(device, &visit);
    if (status != JK_OK)
        return status;
    CUresult result = visit.gpu->driver.cuLaunchKernelEx((const CUlaunchConfig *)config,
                                                         function->handle, params, NULL);
    return gpu_leave_after(&visit, result, "launch");
}

jk_status gpu_launch_kernel(struct device *device, struct device_stream *stream,
                            const struct device_function *function, const struct geometry *geometry,
                            void **params)
{
    const uint32_t *grid = geometry->grid, *block = geometry->block;
    struct launch_config config = {.grid = {grid[0], grid[1], grid[2]},
                                   .block = {block[0], block[1], block[2]},
                                   .shared_bytes = geometry->shared_bytes,
                                   .stream = stream->handle};
    return launch(device, &config, function, params);
}

jk_status gpu_launch_loop(struct device *device, struct device_stream *stream,
                          const struct device_function *function, struct range range,
                          int block_size, int per_thread, void **params, size_t param_count)
{
    (void)param_count;
    uint64_t per_block = (uint64_t)block_size * (uint64_t)per_thread;
    uint64_t per_grid = per_block * MAX_GRID_BLOCKS;
    struct launch_config config = {
        .grid = {0, 1, 1}, .block = {(unsigned)block_size, 1, 1}, .stream = stream->handle};
    struct range part;
    params[0] = &part;

    jk_status status;
    do {
        part = (struct range){range.begin, range.count < per_grid ? range.count : per_grid};
        config.grid[0] = (unsigned)((part.count - 1) / per_block + 1);
        status = launch(device, &config, function, params);
        range.begin += (int64_t)part.count;
        range.count -= part.count;
    } while (range.count && status == JK_OK);
    params[0] = NULL;
    return status;
}
