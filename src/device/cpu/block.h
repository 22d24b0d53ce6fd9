// Runs the threads of one CUDA block at a time on the calling thread.
#pragma once

#include "device/cpu/launch.h"

enum { MAX_BLOCK_SIZE = 1024 };

struct kernel_launch {
    const struct entry_point *entry;
    const struct geometry *geometry;
    void **params;
    bool debug;
    struct outcome outcome;
};

// Creates `*block` or replaces it if need be, so that it has stacks for this many threads.
jk_status block_reserve(struct block **block, uint32_t threads);
void block_destroy(struct block *block);

// Call before the blocks of a launch.
void block_begin(struct block *block, struct kernel_launch *launch);

// Runs the block of that number, x varying fastest. It gives up if the launch fails elsewhere.
jk_status block_run(struct block *block, uint64_t number);

// Whether a thread of the last block waited for anything.
bool block_waited(const struct block *block);
