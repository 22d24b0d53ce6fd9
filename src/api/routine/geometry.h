// Turns a jk_launch into a grid that the device accepts, filling in what it leaves to occupancy.
#pragma once

#include "base/divide.h"
#include "device/device.h"

enum { MEMO_SLOTS = 8 };

// The same on every GPU that CUDA 12 supports.
enum { MAX_GRID_X = INT32_MAX, MAX_GRID_YZ = 65535, MAX_BLOCK_XY = 1024, MAX_BLOCK_Z = 64 };

// A function's recent answers from the driver, each packed with its question into one word.
struct occupancy_memo {
    _Atomic uint32_t usual_block_size; // With no dynamic shared memory. 0 until it is known.
    _Atomic uint64_t block_sizes[MEMO_SLOTS];
    _Atomic uint64_t resident_blocks[MEMO_SLOTS];
};

struct sizing {
    struct device *device;
    const struct device_function *function;
    struct occupancy_memo *memo;
};

// The checks that need no compiled kernel.
jk_status geometry_check(const jk_launch *launch);

// Sets all but the grid.
jk_status geometry_block(struct sizing sizing, const jk_launch *launch, struct geometry *geometry);

// For a geometry whose block is set.
jk_status geometry_resident_blocks(struct sizing sizing, const struct geometry *geometry,
                                   int *blocks);
jk_status geometry_grid(struct sizing sizing, jk_dim3 grid, struct geometry *geometry);

jk_status geometry_attributes(struct sizing sizing, const struct geometry *geometry,
                              jk_attributes *attributes);

static inline int geometry_block_size(const struct geometry *geometry)
{
    return (int)(geometry->block[0] * geometry->block[1] * geometry->block[2]);
}

static inline bool geometry_is_grouped(const jk_launch *launch)
{
    return launch->cluster.x | launch->cluster.y | launch->cluster.z | launch->cooperative;
}

static inline size_t geometry_shared_limit(struct sizing sizing)
{
    return sizing.device->info.max_shared_bytes - sizing.function->static_shared_bytes;
}

static inline void geometry_store_dim3(jk_dim3 size, uint32_t *out)
{
    out[0] = (uint32_t)size.x;
    out[1] = size.y ? (uint32_t)size.y : 1;
    out[2] = size.z ? (uint32_t)size.z : 1;
}

// Whether a launch gives all of its sizes, and within the limits that need no compiled kernel.
static inline bool geometry_is_given(const jk_launch *launch)
{
    jk_dim3 grid = launch->grid, block = launch->block;
    return (uint64_t)grid.x - 1 < MAX_GRID_X && (uint64_t)(grid.y | grid.z) <= MAX_GRID_YZ &&
           (uint64_t)block.x - 1 < MAX_BLOCK_XY && (uint64_t)block.y <= MAX_BLOCK_XY &&
           (uint64_t)block.z <= MAX_BLOCK_Z && !launch->shared_bytes_per_thread &&
           !geometry_is_grouped(launch);
}

// For such a launch. False if the kernel cannot run with those sizes.
static inline bool geometry_take_given(struct sizing sizing, const jk_launch *launch,
                                       struct geometry *geometry)
{
    *geometry = (struct geometry){.shared_bytes = (uint32_t)launch->shared_bytes};
    geometry_store_dim3(launch->grid, geometry->grid);
    geometry_store_dim3(launch->block, geometry->block);
    return geometry_block_size(geometry) <= sizing.function->max_block_size &&
           launch->shared_bytes <= geometry_shared_limit(sizing);
}

// The fewest blocks of one dimension that have `threads` threads.
static inline struct geometry geometry_covering(uint32_t threads, uint32_t block_size)
{
    return (struct geometry){.grid = {divide_up(threads, block_size), 1, 1},
                             .block = {block_size, 1, 1}};
}
