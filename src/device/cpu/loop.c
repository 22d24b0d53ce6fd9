// Runs a loop: on the calling thread if it is short, and else in chunks on the pool. Short is
// measured in time, since a few iterations may be hours of work.
#include <sys/param.h>

#include "base/divide.h"
#include "base/thread.h"
#include "device/cpu/launch.h"

enum {
    // A loop is short if it takes less than sharing it out would cost.
    SHARING_NS = 600,
    SHARING_NS_PER_WORKER = 60,
    // A share that takes less than this may fit in its core's cache, where another core would take
    // several times as long over it. So it stays in one piece.
    MIN_CHUNK_NS = 50000,
    MAX_CHUNKS_PER_WORKER = 64,
    CHUNK_MULTIPLE = 64, // Keeps vector accesses aligned, and threads off each other's cache lines.
    TRIAL_FRACTION = 8,
};

struct loop {
    struct entry_point *entry;
    void **params;
    struct range range;

    uint64_t chunk_size;
    struct worker *workers;
    int worker_count;
    struct outcome outcome;
};

// An address below the caller's frame. The stack from there down is free until its next call.
[[gnu::noinline]] static char *free_stack(void)
{
    return (char *)(((uintptr_t)__builtin_frame_address(0) - 256) & ~(uintptr_t)15);
}

// Runs `count` iterations from `offset` on. They run as a fiber so that a fault can abandon them.
static jk_status run_part(const struct loop *loop, uint64_t offset, uint64_t count)
{
    struct jk_cpu_work work;
    work.params = loop->params;
    work.begin = (int64_t)((uint64_t)loop->range.begin + offset);
    work.count = count;
    work.first.next = &work.device;
    work.first.state = JK_CPU_EXITED;
    work.fault = NULL;
    fiber_prepare(&work.first, loop->entry, free_stack());
    *(void **)work.first.stack = NULL; // A null return address ends a debugger's backtrace.
    jk_cpu_switch(&work.device, &work.first);

    if (work.first.state == JK_CPU_EXITED)
        return JK_OK;
    if (work.fault)
        return fail_fault(&work);
    return fail(JK_ERROR_DEVICE, "a loop's iterations cannot wait for each other: barriers and "
                                 "warp functions need a kernel");
}

static bool take_chunk(struct worker *owner, uint64_t *chunk)
{
    // Looking first spares the owner's cache line once it has nothing left.
    return owner->next_chunk < owner->end_chunk &&
           (*chunk = owner->next_chunk++) < owner->end_chunk;
}

// A worker starts with its own chunks, whose data it has cached if the last launch was alike.
static void run_chunks(void *job, int worker)
{
    struct loop *loop = job;
    unsigned callers_mode = jk_cpu_swap_float_mode(JK_CPU_FLOAT_DEFAULT);
    for (int turn = 0; turn < loop->worker_count; turn++) {
        struct worker *owner = &loop->workers[(worker + turn) % loop->worker_count];
        for (uint64_t chunk; !loop->outcome.failed && take_chunk(owner, &chunk);) {
            uint64_t offset = chunk * loop->chunk_size, left = loop->range.count - offset;
            uint64_t start_ns = monotonic_ns();
            if (run_part(loop, offset, MIN(left, loop->chunk_size)) != JK_OK)
                outcome_fail(&loop->outcome);
            loop->workers[worker].busy_ns += monotonic_ns() - start_ns;
        }
    }
    jk_cpu_swap_float_mode(callers_mode);
}

// How many pieces of `piece_ns` the work makes: at least 1, and at most `limit`.
static uint64_t pieces(float work_ns, float piece_ns, uint64_t limit)
{
    if (work_ns >= piece_ns * (float)limit)
        return limit;
    return work_ns > piece_ns ? (uint64_t)(work_ns / piece_ns) : 1;
}

static void deal_chunks(struct loop *loop, float work_ns)
{
    uint64_t workers = (uint64_t)loop->worker_count;
    uint64_t each = pieces(work_ns / (float)workers, MIN_CHUNK_NS, MAX_CHUNKS_PER_WORKER);
    loop->chunk_size = divide_up(loop->range.count, workers * each);
    if (loop->chunk_size > 8 * CHUNK_MULTIPLE)
        loop->chunk_size = divide_up(loop->chunk_size, CHUNK_MULTIPLE) * CHUNK_MULTIPLE;

    uint64_t chunks = divide_up(loop->range.count, loop->chunk_size);
    for (uint64_t index = 0; index < workers; index++) {
        struct worker *worker = &loop->workers[index];
        atomic_store_explicit(&worker->next_chunk, chunks * index / workers, memory_order_relaxed);
        worker->end_chunk = chunks * (index + 1) / workers;
        worker->busy_ns = 0;
    }
}

static void note_time(const struct loop *loop, uint64_t ns, uint64_t iterations)
{
    atomic_store_explicit(&loop->entry->iteration_ns, (float)ns / (float)iterations,
                          memory_order_relaxed);
}

// Once the work is shared out at all, every worker gets a share, so that a loop which is heavier
// than expected does not leave cores idle.
static jk_status run_on_pool(struct workers *workers, struct loop *loop, float work_ns)
{
    struct pool *pool = &workers->pool;
    loop->workers = workers->each;
    loop->worker_count = (int)MIN(loop->range.count, (uint64_t)pool->size);
    jk_status status = pool_acquire(pool, loop->worker_count);
    if (status != JK_OK)
        return status;

    deal_chunks(loop, work_ns);
    pool_run(pool, loop->worker_count, run_chunks, loop);
    uint64_t busy_ns = 0;
    for (int worker = 0; worker < loop->worker_count; worker++)
        busy_ns += loop->workers[worker].busy_ns;
    note_time(loop, busy_ns, loop->range.count);
    pool_release(pool);
    return outcome_report(&loop->outcome);
}

// Runs a loop that is expected to be short, and leaves in its range whatever is left to run. That
// is most of it if a trial of the first iterations shows that other arguments have made it long.
static jk_status run_here(struct loop *loop, float limit_ns)
{
    uint64_t count = loop->range.count, trial = divide_up(count, TRIAL_FRACTION);
    if (trial > CHUNK_MULTIPLE)
        trial -= trial % CHUNK_MULTIPLE;

    unsigned callers_mode = jk_cpu_swap_float_mode(JK_CPU_FLOAT_DEFAULT);
    uint64_t start_ns = monotonic_ns(), done = trial;
    jk_status status = run_part(loop, 0, trial);
    if (status == JK_OK && trial < count && (float)(monotonic_ns() - start_ns) < limit_ns) {
        status = run_part(loop, trial, count - trial);
        done = count;
    }
    note_time(loop, monotonic_ns() - start_ns, done);
    jk_cpu_swap_float_mode(callers_mode);

    loop->range = (struct range){(int64_t)((uint64_t)loop->range.begin + done), count - done};
    return status;
}

static float expected_ns(const struct loop *loop)
{
    float iteration_ns = atomic_load_explicit(&loop->entry->iteration_ns, memory_order_relaxed);
    return iteration_ns < 0 ? 1e18F : iteration_ns * (float)loop->range.count;
}

jk_status run_loop(struct workers *workers, struct entry_point *entry, struct range range,
                   void **params)
{
    struct loop loop = {.entry = entry, .params = params, .range = range};
    float short_ns = (float)(SHARING_NS + SHARING_NS_PER_WORKER * workers->pool.size);
    if (range.count == 1 || expected_ns(&loop) < short_ns) {
        jk_status status = run_here(&loop, short_ns);
        if (status != JK_OK || loop.range.count == 0)
            return status;
    }
    return run_on_pool(workers, &loop, expected_ns(&loop));
}
