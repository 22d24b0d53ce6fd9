// Occupancy and launches.
#include <sys/param.h>

#include "base/divide.h"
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

// With no attributes.
static inline void configure(const struct geometry *geometry, CUstream stream,
                             struct launch_config *config)
{
    const uint32_t *grid = geometry->grid, *block = geometry->block;
    *config = (struct launch_config){.grid = {grid[0], grid[1], grid[2]},
                                     .block = {block[0], block[1], block[2]},
                                     .shared_bytes = geometry->shared_bytes,
                                     .stream = stream};
}

static void configure_grouped(const struct geometry *geometry, CUstream stream,
                              struct launch_attribute *attributes, struct launch_config *config)
{
    configure(geometry, stream, config);
    config->attributes = attributes;
    config->attribute_count = gpu_launch_attributes(geometry, attributes);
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
    struct launch_config config;
    configure_grouped(&one_cluster, NULL, attributes, &config);

    const struct driver *driver = &visit.gpu->driver;
    CUresult result = DRIVER_OK;
    if (geometry_cluster_size(geometry) > MAX_PORTABLE_CLUSTER_SIZE)
        result = driver->cuFuncSetAttribute(function->handle, FUNCTION_LARGE_CLUSTERS, 1);
    if (result == DRIVER_OK)
        result = driver->cuOccupancyMaxActiveClusters(clusters, function->handle,
                                                      (const CUlaunchConfig *)&config);
    return gpu_leave_after(&visit, result, "compute the occupancy of clusters");
}

static inline jk_status launch_here(struct gpu *gpu, const struct launch_config *config,
                                    CUfunction function, void **params, void **extra)
{
    CUresult result =
        gpu->driver.cuLaunchKernelEx((const CUlaunchConfig *)config, function, params, extra);
    return driver_check(&gpu->driver, result, "launch");
}

[[gnu::noinline]] static jk_status launch_on_a_visit(struct device *device,
                                                     const struct launch_config *config,
                                                     CUfunction function, void **params,
                                                     void **extra)
{
    struct visit visit;
    jk_status status = gpu_enter(device, &visit);
    return status == JK_OK
               ? gpu_leave(&visit, launch_here(visit.gpu, config, function, params, extra))
               : status;
}

static inline jk_status launch(struct device *device, const struct launch_config *config,
                               const struct device_function *function, void **params, void **extra)
{
    if (USUALLY(!driver_in_forked_child && gpu_is_current(gpu_of(device))))
        return launch_here(gpu_of(device), config, function->handle, params, extra);
    return launch_on_a_visit(device, config, function->handle, params, extra);
}

jk_status gpu_launch_kernel(struct device *device, struct device_stream *stream,
                            const struct device_function *function, const struct geometry *geometry,
                            void **params)
{
    struct launch_attribute attributes[MAX_LAUNCH_ATTRIBUTES];
    struct launch_config config;
    configure_grouped(geometry, stream->handle, attributes, &config);
    return launch(device, &config, function, params, NULL);
}

jk_status gpu_launch_buffer(struct device *device, struct device_stream *stream,
                            const struct device_function *function, const struct geometry *geometry,
                            void *buffer, size_t bytes)
{
    struct launch_config config;
    configure(geometry, stream->handle, &config);
    void *extra[] = {(void *)LAUNCH_BUFFER, buffer, (void *)LAUNCH_BUFFER_BYTES, &bytes, NULL};
    return launch(device, &config, function, NULL, extra);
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
        config.grid[0] = (unsigned)divide_up(part.count, per_block);
        status = launch(device, &config, function, params, NULL);
        range.begin += (int64_t)part.count;
        range.count -= part.count;
    } while (range.count && status == JK_OK);
    params[0] = NULL;
    return status;
}
