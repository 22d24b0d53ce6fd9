// Occupancy and launches.
#include <sys/param.h>

#include "device/cuda/gpu.h"

enum { MAX_GRID_BLOCKS = INT32_MAX, MAX_PORTABLE_CLUSTER_SIZE = 8 };

unsigned gpu_launch_attributes(const struct geometry *geometry, struct launch_attribute *attributes)
{
    const uint8_t *cluster = geometry->cluster;
    unsigned count = 0;
    if (cluster[0])
        attributes[count++] =
            (struct launch_attribute){LAUNCH_CLUSTER, {cluster[0], cluster[1], cluster[2]}};
    if (geometry->cooperative)
        attributes[count++] = (struct launch_attribute){LAUNCH_COOPERATIVE, {1}};
    return count;
}

static inline struct launch_config configure(const struct geometry *geometry,
                                             struct launch_attribute *attributes)
{
    const uint32_t *grid = geometry->grid, *block = geometry->block;
    return (struct launch_config){.grid = {grid[0], grid[1], grid[2]},
                                  .block = {block[0], block[1], block[2]},
                                  .shared_bytes = geometry->shared_bytes,
                                  .attributes = attributes,
                                  .attribute_count = gpu_launch_attributes(geometry, attributes)};
}

jk_status gpu_describe(struct device *device, const struct device_function *function,
                       jk_attributes *attributes)
{
    struct visit visit;
    jk_status status = gpu_enter(device, &visit);
    if (status != JK_OK)
        return status;

    const struct driver *driver = &visit.gpu->driver;
    int local_bytes = 0;
    CUresult result =
        driver->cuFuncGetAttribute(&local_bytes, FUNCTION_LOCAL_BYTES, function->handle);
    attributes->registers = (uint64_t)function->registers;
    attributes->local_bytes = (uint64_t)local_bytes;
    return gpu_leave_after(&visit, result, "query a kernel");
}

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

jk_status gpu_resident_clusters(struct device *device, const struct device_function *function,
                                const struct geometry *geometry, int *clusters)
{
    struct visit visit;
    jk_status status = gpu_enter_relaxed(device, &visit);
    if (status != JK_OK)
        return status;

    // The answer does not depend on the grid, but the driver wants one of whole clusters.
    struct geometry one_cluster = *geometry;
    one_cluster.cooperative = false;
    for (int axis = 0; axis < 3; axis++)
        one_cluster.grid[axis] = geometry->cluster[axis];
    struct launch_attribute attributes[MAX_LAUNCH_ATTRIBUTES];
    struct launch_config config = configure(&one_cluster, attributes);

    const struct driver *driver = &visit.gpu->driver;
    CUresult result = DRIVER_OK;
    if (geometry_cluster_size(geometry) > MAX_PORTABLE_CLUSTER_SIZE)
        result = driver->cuFuncSetAttribute(function->handle, FUNCTION_LARGE_CLUSTERS, 1);
    if (result == DRIVER_OK)
        result = driver->cuOccupancyMaxActiveClusters(clusters, function->handle,
                                                      (const CUlaunchConfig *)&config);
    return gpu_leave_after(&visit, result, "compute the occupancy of clusters");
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
    struct launch_attribute attributes[MAX_LAUNCH_ATTRIBUTES];
    struct launch_config config = configure(geometry, attributes);
    config.stream = stream->handle;
    return launch(device, &config, function, params);
}

jk_status gpu_launch_loop(struct device *device, struct device_stream *stream,
                          const struct device_function *function, struct range range,
                          int block_size, int per_thread, void **params)
{
    uint64_t per_block = (uint64_t)block_size * (uint64_t)per_thread;
    uint64_t per_grid = per_block * MAX_GRID_BLOCKS;
    struct launch_config config = {
        .grid = {0, 1, 1}, .block = {(unsigned)block_size, 1, 1}, .stream = stream->handle};
    struct range part;
    params[0] = &part;

    jk_status status;
    do {
        part = (struct range){range.begin, MIN(range.count, per_grid)};
        config.grid[0] = (unsigned)((part.count - 1) / per_block + 1);
        status = launch(device, &config, function, params);
        range.begin += (int64_t)part.count;
        range.count -= part.count;
    } while (range.count && status == JK_OK);
    params[0] = NULL;
    return status;
}
