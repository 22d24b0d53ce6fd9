// What a kernel takes from the device, and finding its fastest form by timing.
#include "../jitkiln.h"

#ifndef JITKILN_TUNE_H
#define JITKILN_TUNE_H

#ifdef __cplusplus
extern "C" {
#endif

// ---- Attributes ---------------------------------------------------------------------------------

typedef struct jk_attributes {
    uint64_t registers;   // For each thread. 0 on the CPU.
    uint64_t local_bytes; // For each thread: spilled registers and its stack. 0 on the CPU.
    uint64_t static_shared_bytes;
    int32_t max_block_size;
    int32_t block_size;      // That the launch would have.
    int32_t resident_blocks; // Such blocks that the whole device holds at once,
    float occupancy;         // and their share of the threads that it can hold. 1 on the CPU.
    uint64_t reserved[8];
} jk_attributes;

// Describe what a launch would run, and build that if need be. `launch` may be NULL.
JK_API jk_status jk_kernel_attributes(jk_kernel *kernel, const jk_launch *launch,
                                      const jk_arg *args, size_t count, jk_attributes *attributes);
JK_API jk_status jk_for_attributes(jk_for *loop, int64_t n, const jk_arg *args, size_t count,
                                   jk_attributes *attributes);

// ---- Tuning -------------------------------------------------------------------------------------

enum { JK_MAX_TUNABLES = 16, JK_MAX_CANDIDATES = 4096 };

// What a tunable's value does to the launch. Several can be joined with |.
enum {
    JK_TUNE_BLOCK_X = 1, // It is the block's size along this axis.
    JK_TUNE_BLOCK_Y = 2,
    JK_TUNE_BLOCK_Z = 4,
    JK_TUNE_ITEMS_X = 8, // Each thread takes this many of the tuning's `items` along this axis.
    JK_TUNE_ITEMS_Y = 16,
    JK_TUNE_ITEMS_Z = 32,
    JK_TUNE_SHARED = 64, // It multiplies the launch's dynamic shared memory.
};

// A name that the body sees as an integer constant expression, and the values to try for it.
typedef struct jk_tunable {
    const char *name;
    const int64_t *values;
    size_t count;
    uint32_t effects; // JK_TUNE_ flags.
    uint64_t reserved[4];
} jk_tunable;

typedef struct jk_tuning {
    // What the candidates share. If nothing sets the block's x, the powers of two from 32 to 1024
    // are tried.
    jk_launch launch;
    // If its x is set, each candidate's grid is just enough blocks for this many items.
    jk_dim3 items;
    const jk_tunable *tunables;
    size_t tunable_count;
    uint64_t reserved[8];
} jk_tuning;

typedef struct jk_choice {
    jk_launch launch;                // For jk_kernel_launch.
    int64_t values[JK_MAX_TUNABLES]; // In the order of the tunables.
    double time_ms;
    int32_t timed, skipped; // Candidates. Both are 0 if the choice came from the cache.
    uint64_t reserved[8];
} jk_choice;

// Times every combination of values, unless the choice is cached, and then launches the fastest:
// the vectors end up as that one launch leaves them. Candidates that do not compile or launch are
// skipped, and pointers that can be written through are refused. `tuned` is a kernel with the
// chosen values built in, for the caller to destroy.
JK_API jk_status jk_kernel_tune(jk_kernel *kernel, const jk_tuning *tuning, const jk_arg *args,
                                size_t count, jk_choice *choice, jk_kernel **tuned);

#ifdef __cplusplus
}
#endif

#endif
