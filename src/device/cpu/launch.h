// How the CPU device spreads a launch over its threads. Launches are synchronous.
#pragma once

#include "device/cpu/abi.h"
#include "device/cpu/module.h"
#include "device/cpu/pool.h"

// What is kept for each of the pool's workers. It belongs to whoever has acquired the pool.
struct worker {
    // The chunks of a loop that are this worker's, unless another runs out and takes them.
    alignas(64) _Atomic uint64_t next_chunk;
    uint64_t end_chunk;
    uint64_t busy_ns;

    struct block *block; // NULL until its first kernel.
};

struct workers {
    struct pool pool;
    struct worker *each;
    bool debug;
};

// The first error among the threads of a launch.
struct outcome {
    atomic_bool failed;
    char *message;
};

// Takes the calling thread's last error.
static inline void outcome_fail(struct outcome *outcome)
{
    if (!atomic_exchange(&outcome->failed, true))
        outcome->message = error_take();
}

// Call once, after the threads are done.
static inline jk_status outcome_report(struct outcome *outcome)
{
    if (!outcome->failed)
        return JK_OK;
    error_restore(outcome->message);
    return JK_ERROR_DEVICE;
}

static inline jk_status fail_fault(const struct jk_cpu_work *work)
{
    return fail(JK_ERROR_DEVICE, "%s:%u: %s", work->fault_place.file, work->fault_place.line,
                work->fault);
}

// Readies a thread to start at `entry`, using the stack below `top`, which is aligned to 16 bytes.
static inline void fiber_prepare(struct jk_cpu_thread *thread, const struct entry_point *entry,
                                 char *top)
{
    thread->stack = top - JK_CPU_CALL_BYTES;
    thread->frame = NULL;
    thread->resume = entry->code;
}

jk_status run_loop(struct workers *workers, struct entry_point *entry, struct range range,
                   void **params);
jk_status run_kernel(struct workers *workers, const struct entry_point *entry,
                     const struct geometry *geometry, void **params);
