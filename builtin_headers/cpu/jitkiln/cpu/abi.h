// What the CPU device and the code that it runs agree on. Both C and C++ include it.
//
// A CUDA thread is a fiber. The device chains the threads that can run through `next` and switches
// to the first. Each runs until it must wait, notes why, and switches to the next. The last one's
// `next` is the device itself, which works out who may go on.
#pragma once

enum { JK_CPU_MAX_SHARED_BYTES = 227 << 10 }; // As on the largest GPUs.

// Why a thread gave up the processor.
enum jk_cpu_state {
    JK_CPU_EXITED,
    JK_CPU_FAULTED,
    JK_CPU_YIELDED,     // It may be spinning on something that another thread must do.
    JK_CPU_AT_BARRIER,  // `site` names the barrier, and `value` is 1 if it wants to be counted.
    JK_CPU_ACTIVE_MASK, // `value` numbers the call; later text has a higher number.

    // These wait for the lanes in `mask`, and yield a `result` from their `value`s.
    JK_CPU_SHUFFLE,
    JK_CPU_BALLOT,
    JK_CPU_MATCH,
    JK_CPU_ADD,
    JK_CPU_MIN,
    JK_CPU_MAX,
    JK_CPU_AND,
    JK_CPU_OR,
    JK_CPU_XOR,
};

struct jk_cpu_thread {
    void *stack, *frame, *resume; // jk_cpu_switch relies on their order.
    struct jk_cpu_thread *next;
    long long value;
    union {
        long long result;
        const char *site; // "file:line"
    };
    unsigned mask;
    unsigned short index[3];
    unsigned char state;
    unsigned char source_lane;
    unsigned char is_first; // It is the `first` of a jk_cpu_work.
};

struct jk_cpu_place {
    const char *file;
    unsigned line;
};

// One host thread's share of a launch.
struct jk_cpu_work {
    // An entry point is switched to as this thread. In a kernel it runs the block's threads one
    // after another, so they become fibers only if one of them has to wait.
    struct jk_cpu_thread first;
    struct jk_cpu_thread device;
    void **params;

    const char *fault; // What a thread that faulted has to say, and where it was.
    struct jk_cpu_place fault_place;

    long long begin; // A loop's part of its range. The count is 0 in a kernel.
    unsigned long long count;

    unsigned grid[3], block[3], block_index[3];
    unsigned barrier_count; // Of the threads at the last barrier that wanted to be counted.
};

#include "machine.h"
