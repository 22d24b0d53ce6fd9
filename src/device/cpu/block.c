#include "device/cpu/block.h"

#include <errno.h>
#include <sched.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

#include "device/cpu/warp.h"

// CUDA's limit on a thread's local memory, and room for printf. Only touched pages cost memory. The
// odd part puts the tops of the stacks in different cache sets.
enum { STACK_BYTES = (512 + 64 + 4) * 1024 + 192, GUARD_BYTES = 64 << 10 };

// Threads that keep yielding may be spinning on a block whose host thread has no core.
enum { YIELDS_BEFORE_GIVING_WAY = 16 };

// Each member is a set of lanes. A live lane is in exactly one of the other three.
struct warp {
    uint32_t live;
    uint32_t ready, exchanging, at_barrier;
};

struct block {
    alignas(64) struct jk_cpu_thread threads[MAX_BLOCK_SIZE];
    struct jk_cpu_work work;
    struct warp warps[MAX_BLOCK_SIZE / WARP_SIZE];
    struct kernel_launch *launch;
    uint32_t size, warp_count;
    uint32_t barrier_count; // So far, for the barrier that is filling.
    char *stacks;
    uint32_t stack_count;
};

static size_t mapped_bytes(uint32_t stack_count)
{
    return GUARD_BYTES + (size_t)stack_count * STACK_BYTES;
}

static char *stack_top(const struct block *block, uint32_t number)
{
    // What lies above is a null return address, which ends a debugger's backtrace.
    return block->stacks + mapped_bytes(number + 1);
}

jk_status block_reserve(struct block **block, uint32_t threads)
{
    if (*block && (*block)->stack_count >= threads)
        return JK_OK;

    struct block *larger = aligned_alloc(alignof(struct block), sizeof *larger);
    if (!larger)
        return fail_memory();
    // One guard serves them all: one each would use up the mappings that a process may have.
    char *stacks = mmap(NULL, mapped_bytes(threads), PROT_READ | PROT_WRITE,
                        MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_STACK, -1, 0);
    if (stacks == MAP_FAILED) {
        free(larger);
        return fail(JK_ERROR_MEMORY, "cannot map stacks for a block of %u threads: %s", threads,
                    strerror(errno));
    }
    mprotect(stacks, GUARD_BYTES, PROT_NONE);
    madvise(stacks, mapped_bytes(threads), MADV_NOHUGEPAGE);

    memset(larger, 0, sizeof *larger);
    larger->stacks = stacks;
    larger->stack_count = threads;
    block_destroy(*block);
    *block = larger;
    return JK_OK;
}

void block_destroy(struct block *block)
{
    if (block)
        munmap(block->stacks, mapped_bytes(block->stack_count));
    free(block);
}

void block_begin(struct block *block, struct kernel_launch *launch)
{
    const struct geometry *geometry = launch->geometry;
    block->launch = launch;
    block->size = geometry->block[0] * geometry->block[1] * geometry->block[2];
    block->warp_count = (block->size + WARP_SIZE - 1) / WARP_SIZE;
    block->work = (struct jk_cpu_work){
        .first = {.next = &block->work.device, .is_first = true},
        .params = launch->params,
    };
    memcpy(block->work.grid, geometry->grid, sizeof geometry->grid);
    memcpy(block->work.block, geometry->block, sizeof geometry->block);
}

bool block_waited(const struct block *block)
{
    return block->work.first.state != JK_CPU_EXITED;
}

// Puts the thread and its block after the last error.
static jk_status blame(const struct block *block, const struct jk_cpu_thread *thread)
{
    const unsigned *at = block->work.block_index;
    return fail(JK_ERROR_DEVICE, "%s, in thread (%u, %u, %u) of block (%u, %u, %u)",
                jk_last_error(), thread->index[0], thread->index[1], thread->index[2], at[0], at[1],
                at[2]);
}

static jk_status report_fault(const struct block *block, const struct jk_cpu_thread *thread)
{
    fail_fault(&block->work);
    return blame(block, thread);
}

// Turns the block into fibers, now that `first` has had to wait. The threads before it have exited,
// and it keeps the stack of thread 0. Returns its number.
static uint32_t make_fibers(struct block *block)
{
    const struct jk_cpu_thread *first = &block->work.first;
    const unsigned *size = block->work.block;
    unsigned short x = first->index[0], y = first->index[1], z = first->index[2];
    uint32_t number = (z * size[1] + y) * size[0] + x;

    memset(block->warps, 0, block->warp_count * sizeof *block->warps);
    block->barrier_count = 0;
    block->threads[number] = *first;
    block->threads[number].is_first = false;
    for (uint32_t index = number / WARP_SIZE; index < block->warp_count; index++) {
        uint32_t count = block->size - index * WARP_SIZE;
        uint32_t lanes = count < WARP_SIZE ? (1U << count) - 1 : ~0U;
        block->warps[index] = (struct warp){.live = lanes, .ready = lanes};
    }
    struct warp *warp = &block->warps[number / WARP_SIZE];
    warp->live &= ~0U << number % WARP_SIZE;
    warp->ready = warp->live;

    for (uint32_t later = number + 1; later < block->size; later++) {
        if (++x == size[0]) {
            x = 0;
            if (++y == size[1])
                y = 0, z++;
        }
        struct jk_cpu_thread *thread = &block->threads[later];
        fiber_prepare(thread, block->launch->entry, stack_top(block, later));
        thread->index[0] = x, thread->index[1] = y, thread->index[2] = z;
    }
    return number;
}

// Files the lanes that have just run by what they wait for. Those that yielded stay ready.
static void sort_lanes(struct block *block, uint32_t index, uint32_t lanes)
{
    const struct jk_cpu_thread *threads = &block->threads[index * WARP_SIZE];
    uint32_t exited = 0, at_barrier = 0, exchanging = 0, counted = 0;
    FOR_EACH_LANE(lane, lanes) {
        enum jk_cpu_state state = threads[lane].state;
        if (state > JK_CPU_AT_BARRIER) {
            exchanging |= 1U << lane;
        } else if (state == JK_CPU_AT_BARRIER) {
            at_barrier |= 1U << lane;
            counted += (uint32_t)threads[lane].value;
        } else if (state == JK_CPU_EXITED) {
            exited |= 1U << lane;
        }
    }
    struct warp *warp = &block->warps[index];
    warp->live &= ~exited;
    warp->at_barrier |= at_barrier;
    warp->exchanging |= exchanging;
    warp->ready &= ~(exited | at_barrier | exchanging);
    block->barrier_count += counted;
}

// Runs a warp until its lanes wait for other warps, have exited, or one has yielded.
static jk_status run_warp(struct block *block, uint32_t index)
{
    struct warp *warp = &block->warps[index];
    struct jk_cpu_thread *threads = &block->threads[index * WARP_SIZE];
    struct jk_cpu_thread *device = &block->work.device;
    for (bool yielded = false; !yielded && (warp->ready || warp->exchanging);) {
        uint32_t lanes = warp->ready;
        struct jk_cpu_thread *last = device;
        FOR_EACH_LANE(lane, lanes)
            last = last->next = &threads[lane];
        last->next = device;
        jk_cpu_switch(device, device->next);

        if (block->work.fault)
            FOR_EACH_LANE(lane, lanes)
                if (threads[lane].state == JK_CPU_FAULTED)
                    return report_fault(block, &threads[lane]);
        sort_lanes(block, index, lanes);
        yielded = warp->ready;

        uint32_t released = warp_exchange(threads, warp->exchanging, warp->live);
        warp->exchanging &= ~released;
        warp->ready |= released;
        if (!warp->ready)
            break;
    }
    return JK_OK;
}

// A GPU lets a barrier go when the threads that miss it exit, but that is seldom what was meant.
static jk_status check_barrier(const struct block *block)
{
    const char *site = NULL;
    uint32_t arrived = 0;
    for (uint32_t index = 0; index < block->warp_count; index++)
        FOR_EACH_LANE(lane, block->warps[index].at_barrier) {
            const struct jk_cpu_thread *thread = &block->threads[index * WARP_SIZE + lane];
            if (site && thread->site != site) {
                error_set("part of the block waits at the barrier at %s, and can never reach the "
                          "barrier at %s",
                          site, thread->site);
                return blame(block, thread);
            }
            site = thread->site;
            arrived++;
        }

    const unsigned *at = block->work.block_index;
    if (arrived == block->size)
        return JK_OK;
    return fail(JK_ERROR_DEVICE,
                "the barrier at %s is reached by %u of the %u threads of block (%u, %u, %u): the "
                "others have exited and can never reach it",
                site, arrived, block->size, at[0], at[1], at[2]);
}

// Call when no thread is ready, and some have not exited.
static jk_status pass_barrier(struct block *block)
{
    for (uint32_t index = 0; index < block->warp_count; index++)
        FOR_EACH_LANE(lane, block->warps[index].exchanging) {
            const struct jk_cpu_thread *thread = &block->threads[index * WARP_SIZE + lane];
            error_set("a warp function with the mask 0x%08x waits for lanes that are held at a "
                      "barrier or another warp function, and can never reach it",
                      thread->mask);
            return blame(block, thread);
        }
    jk_status status = block->launch->debug ? check_barrier(block) : JK_OK;

    for (uint32_t index = 0; index < block->warp_count; index++) {
        block->warps[index].ready = block->warps[index].at_barrier;
        block->warps[index].at_barrier = 0;
    }
    block->work.barrier_count = block->barrier_count;
    block->barrier_count = 0;
    return status;
}

static jk_status run_fibers(struct block *block)
{
    uint32_t first = make_fibers(block);
    sort_lanes(block, first / WARP_SIZE, 1U << first % WARP_SIZE);

    jk_status status = JK_OK;
    for (unsigned yields = 0; status == JK_OK && !block->launch->outcome.failed;) {
        uint32_t live = 0, ready = 0;
        for (uint32_t index = 0; status == JK_OK && index < block->warp_count; index++) {
            status = run_warp(block, index);
            live |= block->warps[index].live;
            ready |= block->warps[index].ready;
        }
        if (status != JK_OK || !live)
            break;
        if (!ready)
            status = pass_barrier(block);
        else if (++yields % YIELDS_BEFORE_GIVING_WAY == 0)
            sched_yield();
    }
    return status;
}

jk_status block_run(struct block *block, uint64_t number)
{
    struct jk_cpu_work *work = &block->work;
    uint64_t row = number / work->grid[0];
    work->block_index[0] = (unsigned)(number % work->grid[0]);
    work->block_index[1] = (unsigned)(row % work->grid[1]);
    work->block_index[2] = (unsigned)(row / work->grid[1]);

    memset(work->first.index, 0, sizeof work->first.index);
    fiber_prepare(&work->first, block->launch->entry, stack_top(block, 0));
    jk_cpu_switch(&work->device, &work->first);
    if (work->fault)
        return report_fault(block, &work->first);
    return block_waited(block) ? run_fibers(block) : JK_OK;
}
