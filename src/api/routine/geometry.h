// Turns a jk_launch into a grid that the device accepts, filling in what it leaves to occupancy.
#pragma once

#include "device/device.h"

enum { MEMO_SLOTS = 8 };

// A function's recent answers from the driver, each packed with its question into one word.
struct occupancy_memo {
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
