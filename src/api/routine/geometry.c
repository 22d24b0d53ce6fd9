#include "api/routine/geometry.h"

#include <inttypes.h>
#include <stdckdint.h>
#include <stdlib.h>

enum {
    WARP_SIZE = 32,
    PREFERRED_BLOCK_SIZE = 256, // Among sizes of equal occupancy.
    MAX_CLUSTER_SIZE = 16,
    ANSWER_BITS = 24,
    BLOCK_BITS = 11,
    SHARED_BITS = 20, // Holds any size of shared memory within the limit of a device.
};

static const jk_dim3 max_grid = {MAX_GRID_X, MAX_GRID_YZ, MAX_GRID_YZ},
                     max_block = {MAX_BLOCK_XY, MAX_BLOCK_XY, MAX_BLOCK_Z};

static inline jk_status check_dim3(const char *what, jk_dim3 size, jk_dim3 most)
{
    if (size.x < 0 || size.y < 0 || size.z < 0)
        return fail(JK_ERROR_ARGUMENT, "the %s (%" PRId64 ", %" PRId64 ", %" PRId64 ") is negative",
                    what, size.x, size.y, size.z);
    if (size.x > most.x || size.y > most.y || size.z > most.z)
        return fail(JK_ERROR_LIMIT,
                    "the %s (%" PRId64 ", %" PRId64 ", %" PRId64 ") is past the limit of (%" PRId64
                    ", %" PRId64 ", %" PRId64 ")",
                    what, size.x, size.y, size.z, most.x, most.y, most.z);
    return JK_OK;
}

static bool is_automatic(jk_dim3 block)
{
    return block.x == 0 || block.x == JK_AUTO;
}

jk_status geometry_check(const jk_launch *launch)
{
    jk_dim3 grid = launch->grid, block = launch->block;
    if (is_automatic(block) && (block.y > 1 || block.z > 1))
        return fail(JK_ERROR_ARGUMENT, "the block has a y or z but no x");
    grid.x = grid.x == JK_AUTO ? 1 : grid.x;
    block.x = is_automatic(block) ? 1 : block.x;
    jk_status status = check_dim3("grid", grid, max_grid);
    return status == JK_OK ? check_dim3("block", block, max_block) : status;
}

static _Atomic uint64_t *memo_slot(_Atomic uint64_t *slots, uint64_t question)
{
    return &slots[(question * 0x9e3779b97f4a7c15 >> 32) % MEMO_SLOTS];
}

// 0 if the answer is not there.
static int recall(_Atomic uint64_t *slots, uint64_t question)
{
    uint64_t word = atomic_load_explicit(memo_slot(slots, question), memory_order_relaxed);
    return word >> ANSWER_BITS == question ? (int)(word & ((1 << ANSWER_BITS) - 1)) : 0;
}

static void remember(_Atomic uint64_t *slots, uint64_t question, int answer)
{
    *memo_slot(slots, question) = question << ANSWER_BITS | (uint64_t)answer;
}

// Saturates, rather than overflow.
static size_t dynamic_shared_bytes(const jk_launch *launch, int block_size)
{
    size_t bytes;
    if (ckd_mul(&bytes, launch->shared_bytes_per_thread, block_size) ||
        ckd_add(&bytes, bytes, launch->shared_bytes))
        return SIZE_MAX;
    return bytes;
}

static inline jk_status check_shared(struct sizing sizing, const jk_launch *launch, int block_size)
{
    size_t bytes = dynamic_shared_bytes(launch, block_size);
    if (bytes > geometry_shared_limit(sizing))
        return fail(JK_ERROR_LIMIT,
                    "a block needs %zu bytes of dynamic and %zu of static shared memory, and the "
                    "device's limit is %" PRIu64 " in all",
                    bytes, sizing.function->static_shared_bytes,
                    sizing.device->info.max_shared_bytes);
    return JK_OK;
}

static bool is_nearer_preferred(int size, int other)
{
    return abs(size - PREFERRED_BLOCK_SIZE) < abs(other - PREFERRED_BLOCK_SIZE);
}

[[gnu::cold, gnu::noinline]] static jk_status search_block_size(struct sizing sizing,
                                                                const jk_launch *launch, int *best)
{
    int64_t best_threads = 0;
    for (int size = 1; size <= sizing.function->max_block_size;
         size += size < WARP_SIZE ? 1 : WARP_SIZE) {
        size_t shared_bytes = dynamic_shared_bytes(launch, size);
        if (shared_bytes > geometry_shared_limit(sizing))
            break;
        int blocks;
        jk_status status = sizing.device->ops->resident_blocks(sizing.device, sizing.function, size,
                                                               shared_bytes, &blocks);
        if (status != JK_OK)
            return status;

        // A part of a warp is only ever a last resort. On the CPU, which has no limit of threads to
        // fill, a larger block is no more parallel than a smaller one.
        int parallel = sizing.device->threads_per_multiprocessor ? size : WARP_SIZE;
        int64_t threads = size < WARP_SIZE ? blocks > 0 : (int64_t)blocks * parallel;
        if (threads > best_threads ||
            (threads && threads == best_threads && is_nearer_preferred(size, *best))) {
            best_threads = threads;
            *best = size;
        }
    }
    return best_threads ? JK_OK
                        : fail(JK_ERROR_LIMIT, "no block of this kernel fits on the device");
}

static jk_status best_block_size(struct sizing sizing, const jk_launch *launch, int *size)
{
    jk_status status = check_shared(sizing, launch, 1);
    if (status != JK_OK)
        return status;
    uint64_t question = launch->shared_bytes << SHARED_BITS | launch->shared_bytes_per_thread;
    if ((*size = recall(sizing.memo->block_sizes, question)))
        return JK_OK;

    status = search_block_size(sizing, launch, size);
    if (status == JK_OK)
        remember(sizing.memo->block_sizes, question, *size);
    if (status == JK_OK && !question)
        sizing.memo->usual_block_size = (uint32_t)*size;
    return status;
}

static jk_status set_cluster(const struct device *device, jk_dim3 cluster,
                             struct geometry *geometry)
{
    static const jk_dim3 most = {MAX_CLUSTER_SIZE, MAX_CLUSTER_SIZE, MAX_CLUSTER_SIZE};
    if (!cluster.x)
        return cluster.y || cluster.z ? fail(JK_ERROR_ARGUMENT, "the cluster has a y or z but no x")
                                      : JK_OK;
    jk_status status = check_dim3("cluster", cluster, most);
    if (status != JK_OK)
        return status;

    uint32_t size[3];
    geometry_store_dim3(cluster, size);
    for (int axis = 0; axis < 3; axis++)
        geometry->cluster[axis] = (uint8_t)size[axis];
    if (geometry_cluster_size(geometry) > MAX_CLUSTER_SIZE)
        return fail(JK_ERROR_LIMIT, "the cluster has %d blocks; the limit is %d",
                    geometry_cluster_size(geometry), MAX_CLUSTER_SIZE);
    if (!device->has_clusters)
        return fail(JK_ERROR_UNAVAILABLE,
                    "clusters need a GPU from sm_90 on, and this device is %s",
                    device->info.architecture);
    return JK_OK;
}

[[gnu::cold, gnu::noinline]] static jk_status
set_grouping(const struct device *device, const jk_launch *launch, struct geometry *geometry)
{
    geometry->cooperative = launch->cooperative;
    if (launch->cooperative && !device->has_cooperative_launches)
        return fail(JK_ERROR_UNAVAILABLE,
                    "a cooperative launch needs a GPU that supports them, and this device is %s",
                    device->info.architecture);
    return set_cluster(device, launch->cluster, geometry);
}

jk_status geometry_block(struct sizing sizing, const jk_launch *launch, struct geometry *geometry)
{
    int size = 0;
    jk_status status = is_automatic(launch->block) ? best_block_size(sizing, launch, &size) : JK_OK;
    memset(geometry->cluster, 0, sizeof geometry->cluster);
    geometry->cooperative = false;
    if (status == JK_OK && geometry_is_grouped(launch))
        status = set_grouping(sizing.device, launch, geometry);
    if (status != JK_OK)
        return status;
    geometry_store_dim3(size ? (jk_dim3){.x = size} : launch->block, geometry->block);

    size = geometry_block_size(geometry);
    if (size > sizing.function->max_block_size)
        return fail(JK_ERROR_LIMIT, "the block has %d threads, and this kernel's limit is %d", size,
                    sizing.function->max_block_size);
    geometry->shared_bytes = (uint32_t)dynamic_shared_bytes(launch, size);
    return check_shared(sizing, launch, size);
}

static jk_status count_resident_blocks(struct sizing sizing, const struct geometry *geometry,
                                       int *blocks)
{
    struct device *device = sizing.device;
    int size = geometry_block_size(geometry), cluster_size = geometry_cluster_size(geometry);
    jk_status status =
        cluster_size ? device->ops->resident_clusters(device, sizing.function, geometry, blocks)
                     : device->ops->resident_blocks(device, sizing.function, size,
                                                    geometry->shared_bytes, blocks);
    if (status == JK_OK && !*blocks)
        return fail(JK_ERROR_LIMIT, "%s of %d threads does not fit on the device",
                    cluster_size ? "this cluster of blocks" : "a block", size);
    *blocks *= cluster_size ? cluster_size : 1;
    return status;
}

jk_status geometry_resident_blocks(struct sizing sizing, const struct geometry *geometry,
                                   int *blocks)
{
    int sizes = geometry_cluster_size(geometry) << BLOCK_BITS | geometry_block_size(geometry);
    uint64_t question = (uint64_t)sizes << SHARED_BITS | geometry->shared_bytes;
    if ((*blocks = recall(sizing.memo->resident_blocks, question)))
        return JK_OK;

    jk_status status = count_resident_blocks(sizing, geometry, blocks);
    if (status == JK_OK)
        remember(sizing.memo->resident_blocks, question, *blocks);
    return status;
}

static jk_status check_grouping(const struct geometry *geometry, int resident_blocks)
{
    const uint32_t *grid = geometry->grid;
    const uint8_t *cluster = geometry->cluster;
    if (cluster[0] && (grid[0] % cluster[0] || grid[1] % cluster[1] || grid[2] % cluster[2]))
        return fail(JK_ERROR_ARGUMENT,
                    "the cluster (%d, %d, %d) does not divide the grid (%u, %u, %u)", cluster[0],
                    cluster[1], cluster[2], grid[0], grid[1], grid[2]);

    uint64_t blocks = (uint64_t)grid[0] * grid[1] * grid[2];
    if (geometry->cooperative && blocks > (uint64_t)resident_blocks)
        return fail(JK_ERROR_LIMIT,
                    "the cooperative grid has %" PRIu64
                    " blocks, and the device holds %d at once; use JK_AUTO",
                    blocks, resident_blocks);
    return JK_OK;
}

// For a grid that depends on what the device holds, or must be checked against that.
[[gnu::noinline]] static jk_status fit_grid(struct sizing sizing, bool fills_device,
                                            struct geometry *geometry)
{
    int blocks;
    jk_status status = geometry_resident_blocks(sizing, geometry, &blocks);
    if (status != JK_OK)
        return status;
    if (fills_device) {
        uint32_t unit = geometry->cluster[0] ? geometry->cluster[0] : 1;
        uint64_t units =
            (uint64_t)blocks / ((uint64_t)unit * geometry->grid[1] * geometry->grid[2]);
        geometry->grid[0] = unit * (units ? (uint32_t)units : 1);
    }
    return check_grouping(geometry, blocks);
}

jk_status geometry_grid(struct sizing sizing, jk_dim3 grid, struct geometry *geometry)
{
    geometry_store_dim3(grid, geometry->grid);
    if (grid.x == JK_AUTO)
        return fit_grid(sizing, true, geometry);
    jk_status status = check_dim3("grid", grid, max_grid);
    if (status == JK_OK && (geometry->cluster[0] || geometry->cooperative))
        status = fit_grid(sizing, false, geometry);
    return status;
}

jk_status geometry_attributes(struct sizing sizing, const struct geometry *geometry,
                              jk_attributes *attributes)
{
    struct device *device = sizing.device;
    int blocks, size = geometry_block_size(geometry);
    jk_status status = geometry_resident_blocks(sizing, geometry, &blocks);
    if (status != JK_OK)
        return status;

    int capacity = device->threads_per_multiprocessor * device->info.multiprocessors;
    *attributes = (jk_attributes){
        .static_shared_bytes = sizing.function->static_shared_bytes,
        .max_block_size = sizing.function->max_block_size,
        .block_size = size,
        .resident_blocks = blocks,
        .occupancy = capacity ? (float)(blocks * size) / (float)capacity : 1,
    };
    return device->ops->describe(device, sizing.function, attributes);
}
