// Runs a kernel's blocks on the pool. They start in increasing order and run to their end, so a
// block can wait for an earlier one.
#include <sys/param.h>

#include "device/cpu/block.h"

// Blocks that never wait are taken several at a time, up to this many threads.
enum { MAX_BATCH_THREADS = 16384, MIN_BATCHES_PER_WORKER = 16 };

struct grid {
    struct kernel_launch launch;
    struct worker *workers;
    uint64_t block_count, batch_size;
    char apart[64]; // Keeps the one member that changes off the others' cache line.
    _Atomic uint64_t next_block;
};

static void run_blocks(void *job, int worker)
{
    struct grid *grid = job;
    struct block *block = grid->workers[worker].block;
    struct outcome *outcome = &grid->launch.outcome;
    unsigned callers_mode = jk_cpu_swap_float_mode(JK_CPU_FLOAT_DEFAULT);
    block_begin(block, &grid->launch);

    for (uint64_t number = 0, end = 0, batch_size = 1; !outcome->failed; number++) {
        if (number == end) {
            number = atomic_fetch_add(&grid->next_block, batch_size);
            end = number + batch_size;
        }
        if (number >= grid->block_count)
            break;
        if (block_run(block, number) != JK_OK)
            outcome_fail(outcome);
        batch_size = block_waited(block) ? 1 : grid->batch_size;
    }
    jk_cpu_swap_float_mode(callers_mode);
}

jk_status run_kernel(struct workers *workers, const struct entry_point *entry,
                     const struct geometry *geometry, void **params)
{
    uint32_t block_size = geometry->block[0] * geometry->block[1] * geometry->block[2];
    uint64_t block_count = (uint64_t)geometry->grid[0] * geometry->grid[1] * geometry->grid[2];
    uint64_t worker_count = MIN(block_count, (uint64_t)workers->pool.size);
    struct grid grid = {
        .launch = {.entry = entry, .geometry = geometry, .params = params, .debug = workers->debug},
        .workers = workers->each,
        .block_count = block_count,
        .batch_size = MIN(MAX_BATCH_THREADS / block_size,
                          block_count / worker_count / MIN_BATCHES_PER_WORKER + 1),
    };

    jk_status status = pool_acquire(&workers->pool, (int)worker_count);
    if (status != JK_OK)
        return status;
    for (uint64_t worker = 0; status == JK_OK && worker < worker_count; worker++)
        status = block_reserve(&workers->each[worker].block, block_size);
    if (status == JK_OK)
        pool_run(&workers->pool, (int)worker_count, run_blocks, &grid);
    pool_release(&workers->pool);
    return status == JK_OK ? outcome_report(&grid.launch.outcome) : status;
}
