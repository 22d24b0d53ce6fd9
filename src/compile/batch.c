#include "compile/batch.h"

#include <stdlib.h>
#include <string.h>
#include <sys/param.h>
#include <unistd.h>

#include "base/text.h"
#include "base/thread.h"

enum {
    // NVRTC's threads contend inside it, and each takes memory.
    MAX_THREADS = 4,
    // A further batch is worth its start-up once it has this many programs, if a thread is free.
    MIN_BATCH = 8,
    // Each program's cache entry holds its whole batch, and one bad program sends all of it back.
    USUAL_BATCH = 16,
    // Enough for a thread to reach the compiler's lock ahead of the next one.
    HEAD_START_US = 500,
};

// Jobs that go into one compile.
struct batch {
    struct batch_job **jobs;
    size_t count;
    unsigned delay_us;
};

struct work {
    struct compiler *compiler;
    struct batch_costs *costs;
    struct batch_job **jobs;
    ARRAY_OF(struct batch) batches;

    void (*step)(struct work *work, size_t index);
    size_t step_count;
    atomic_size_t next_step;
};

static jk_status compile(struct work *work, const struct program *program, struct binary **binary)
{
    uint64_t start_ns = monotonic_ns();
    jk_status status = work->compiler->ops->run(work->compiler, program, binary);
    if (status != JK_OK)
        *binary = NULL;
    else
        (*binary)->dependencies = program->dependencies;
    work->costs->compiles += !work->compiler->missing;
    work->costs->compile_ns += monotonic_ns() - start_ns;
    return status;
}

static void compile_alone(struct work *work, size_t index)
{
    struct batch_job *job = work->jobs[index];
    job->status = compile(work, &job->program, &job->binary);
    job->message = job->status == JK_OK ? NULL : error_take();
}

// Warnings belong to every program of a batch only if the shared text gives them by itself.
static bool has_only_shared_warnings(struct work *work, struct program program,
                                     const struct binary *binary)
{
    if (!*binary->warnings)
        return true;
    program.own = "";
    struct binary *bare;
    bool same =
        compile(work, &program, &bare) == JK_OK && strcmp(bare->warnings, binary->warnings) == 0;
    binary_release(bare);
    return same;
}

// If anything is amiss the jobs are left without a binary, to be compiled alone.
static void compile_together(struct work *work, size_t index)
{
    struct batch batch = work->batches.items[index];
    if (batch.delay_us)
        usleep(batch.delay_us);
    struct text own = {};
    for (size_t i = 0; i < batch.count; i++)
        text_add(&own, batch.jobs[i]->program.own);
    struct program joined = batch.jobs[0]->program;
    joined.own = text_string(&own);
    joined.is_batch = true;

    struct binary *binary = NULL;
    if (!own.failed && compile(work, &joined, &binary) == JK_OK &&
        !work->compiler->ops->has_state(binary) && has_only_shared_warnings(work, joined, binary))
        for (size_t i = 0; i < batch.count; i++)
            batch.jobs[i]->binary = binary_retain(binary);
    binary_release(binary);
    text_free(&own);
}

static void *take_steps(void *argument)
{
    struct work *work = argument;
    for (size_t index; (index = work->next_step++) < work->step_count;)
        work->step(work, index);
    return NULL;
}

static size_t thread_limit(void)
{
    size_t processors = (size_t)processor_count();
    return MIN(processors, MAX_THREADS);
}

// The calling thread takes part, so the work gets done even if no other can be started.
static void run_steps(struct work *work, void (*step)(struct work *, size_t), size_t count)
{
    work->step = step;
    work->step_count = count;
    work->next_step = 0;

    pthread_t helpers[MAX_THREADS];
    size_t started = 0, wanted = count > 1 ? MIN(count, thread_limit()) - 1 : 0;
    while (started < wanted && thread_start(&helpers[started], take_steps, work) == JK_OK)
        started++;
    take_steps(work);
    while (started)
        pthread_join(helpers[--started], NULL);
}

static bool is_joinable(const struct program *program)
{
    return program->batchable && !hash_equal(program->dependencies, (struct hash){});
}

static bool can_join(const struct program *left, const struct program *right)
{
    return is_joinable(left) && is_joinable(right) &&
           hash_equal(left->environment->hash, right->environment->hash) &&
           hash_equal(left->dependencies, right->dependencies) &&
           (left->shared == right->shared || strcmp(left->shared, right->shared) == 0);
}

static void swap(struct batch_job **left, struct batch_job **right)
{
    struct batch_job *kept = *left;
    *left = *right;
    *right = kept;
}

// Moves the jobs that can join the first one up behind it, and counts them with it.
static size_t gather_group(struct batch_job **jobs, size_t count)
{
    size_t gathered = 1;
    for (size_t i = 1; i < count && is_joinable(&jobs[0]->program); i++)
        if (can_join(&jobs[0]->program, &jobs[i]->program))
            swap(&jobs[gathered++], &jobs[i]);
    return gathered;
}

// Splits a group into batches. If they start together but take turns in the compiler, the earlier
// ones are larger, so that all end together. One that finds no memory is compiled singly.
static void plan_batches(struct work *work, struct batch_job **jobs, size_t count)
{
    size_t at_once = MIN(thread_limit(), count / MIN_BATCH);
    size_t parts = MAX(at_once, howmany(count, USUAL_BATCH));
    size_t step = parts == at_once ? work->compiler->programs_per_turn : 0;
    for (unsigned delay_us = 0; parts; parts--, delay_us += step ? HEAD_START_US : 0) {
        struct batch batch = {jobs, count / parts + step * (parts - 1) / 2, delay_us};
        if (!array_push(&work->batches, batch))
            return;
        jobs += batch.count;
        count -= batch.count;
    }
}

void batch_compile(struct compiler *compiler, struct batch_job **jobs, size_t count,
                   struct batch_costs *costs)
{
    struct work work = {.compiler = compiler, .costs = costs, .jobs = jobs};
    for (size_t i = 0; i < count; i++)
        *jobs[i] = (struct batch_job){.program = jobs[i]->program};

    for (size_t first = 0, size; first < count; first += size)
        if ((size = gather_group(jobs + first, count - first)) > 1)
            plan_batches(&work, jobs + first, size);
    run_steps(&work, compile_together, work.batches.count);
    free(work.batches.items);

    size_t left = 0;
    for (size_t i = 0; i < count; i++)
        if (!jobs[i]->binary)
            swap(&jobs[left++], &jobs[i]);
    run_steps(&work, compile_alone, left);
}
