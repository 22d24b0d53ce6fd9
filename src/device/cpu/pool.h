// The threads that run a CPU device's launches, one launch at a time. They start when first needed,
// and again in a forked child.
#pragma once

#include <stdatomic.h>

#include "base/error.h"

struct crew;

struct pool {
    int size; // Counting the thread that launches.
    _Atomic(struct crew *) crew;
};

// `worker` is 0 on the calling thread, and below `workers` on the others.
typedef void (*pool_task)(void *job, int worker);

// Gives the caller the pool, and whatever is kept for each worker, until pool_release.
jk_status pool_acquire(struct pool *pool, int workers);
void pool_release(struct pool *pool);

// Runs `task` on the calling thread and offers it to `workers` - 1 others. Offers that still stand
// when the caller's task ends are withdrawn, so each task must go on until no work is left.
void pool_run(struct pool *pool, int workers, pool_task task, void *job);

void pool_free(struct pool *pool);
