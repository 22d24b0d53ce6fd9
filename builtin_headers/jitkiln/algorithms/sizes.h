// How the algorithms divide their work. The host includes this too, to size grids and scratch.
#pragma once

enum {
    JK_WARP = 32,
    JK_TILE_THREADS = 256,
    JK_TILE_WARPS = JK_TILE_THREADS / JK_WARP,
    JK_REDUCE_BLOCKS = 6, // On each multiprocessor.
    JK_EPOCH_BITS = 16,
    JK_RADIX_THREADS = 384,
    JK_RADIX_BINS = 256,
    JK_COUNT_THREADS = 1024,
    JK_MAX_STAGED_BYTES = 128, // Larger elements are merged without shared memory.
};

// The elements of this size in 16 bytes, the widest load.
#define JK_RUN_LENGTH(bytes) (16 % (bytes) ? 1 : 16 / (bytes))

// The elements that a thread takes in a merge. Odd, so that threads reach different banks of shared
// memory.
#define JK_MERGE_ITEMS(bytes) ((bytes) <= 8 ? 15 : 112 / (bytes) | 1)

// The runs that it takes in a scan or a selection, likewise. Large tiles have less to tell each
// other, but narrow elements make them slow to walk through.
#define JK_TILE_RUNS(bytes)                                                                        \
    (16 % (bytes) ? JK_MERGE_ITEMS(bytes) : (bytes) == 1 ? 3 : (bytes) == 2 ? 5 : 11)
#define JK_TILE_ITEMS(bytes) (JK_TILE_RUNS(bytes) * JK_RUN_LENGTH(bytes))

// The most that it holds in a radix sort, given the size of a key and its value together.
#define JK_RADIX_ITEMS(bytes) ((bytes) <= 4 ? 20 : (bytes) <= 8 ? 16 : (bytes) <= 16 ? 10 : 6)

// The words that one value takes on a board.
#define JK_BOARD_WORDS(bytes) (((bytes) + 3) / 4)
