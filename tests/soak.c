// A long run from many threads, after which the process holds no more than it did before.
#include "support/toolkit.h"

#include <dirent.h>
#include <malloc.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>

#include <jitkiln/algorithms.h>

#include "base/text.h"

// A round makes one loop.
enum { THREADS = 16, ROUNDS = 5000, LAUNCHES_A_ROUND = 200, WARM_UP_ROUNDS = 200, COUNT = 256 };

static jk_for *lasting;
static atomic_int rounds_left;

// Criterion's assertions each cost a message to its runner.
static void check(jk_status status)
{
    if (status != JK_OK)
        cr_assert_fail("%s", jk_last_error());
}

// Every other launch is of a loop that all the threads share, and the last two are replays.
static void add_many_times(jk_context *context, jk_vector *x, int amount, int round)
{
    static const char *const bodies[] = {"x[i] += a;", "x[i] = x[i] + a;", "x[i] += a * unit;"};
    jk_for *loop;
    jk_graph *graph;
    check(jk_for_create(context, "a, x", "i", bodies[round % 3], &loop));
    for (int launch = 0; launch < LAUNCHES_A_ROUND - 2; launch++)
        check(jk_for_launch_n(launch % 2 ? lasting : loop, COUNT, JK_ARGS(amount, x)));

    check(jk_graph_begin(context, &graph));
    check(jk_for_launch_n(loop, COUNT, JK_ARGS(0, x)));
    check(jk_graph_end(graph));
    jk_for_destroy(loop);
    check(jk_graph_set(graph, "a", JK_ARG(amount)));
    check(jk_graph_launch(graph, NULL));
    check(jk_graph_launch(graph, NULL));
    jk_graph_destroy(graph);
}

static void run_round(jk_context *context, int round)
{
    jk_stream *stream = NULL;
    jk_vector *x, *counter, *reversed;
    if (round % 4)
        check(jk_stream_create(context, &stream));
    check(jk_set_stream(context, stream));
    check(jk_vector_create(context, "int", COUNT, NULL, &x));
    check(jk_view_counter(context, COUNT, JK_ARG(0), JK_ARG(1), &counter));
    check(jk_view_reverse(counter, &reversed));
    check(jk_copy(reversed, x));
    jk_vector_destroy(counter);
    jk_vector_destroy(reversed);

    add_many_times(context, x, round, round);
    int first = round * LAUNCHES_A_ROUND, sum, sorted[COUNT];
    check(jk_sort(x, jk_arg_operator(JK_LESS)));
    check(jk_reduce(x, jk_arg_operator(JK_PLUS), JK_ARG(0), &sum, sizeof sum));
    check(jk_vector_read(x, 0, COUNT, sorted));
    jk_stream_destroy(stream);
    jk_vector_destroy(x);

    bool is_right = sum == COUNT * first + COUNT * (COUNT - 1) / 2;
    for (int i = 0; i < COUNT; i++)
        is_right &= sorted[i] == first + i;
    if (!is_right)
        cr_assert_fail("round %d has wrong results", round);
}

static void *work(void *context)
{
    for (int round; (round = rounds_left--) > 0;)
        run_round(context, round);
    return NULL;
}

static void run_rounds(int count)
{
    pthread_t threads[THREADS];
    rounds_left = count;
    for (int i = 0; i < THREADS; i++)
        cr_assert_eq(pthread_create(&threads[i], NULL, work, test_context()), 0);
    for (int i = 0; i < THREADS; i++)
        pthread_join(threads[i], NULL);
    assert_ok(jk_wait(test_context()));
}

static void warm_up(void)
{
    assert_ok(jk_set_constant(test_context(), "unit", JK_ARG(1)));
    lasting = new_loop("a, x", "x[i] += unit * a;");
    run_rounds(WARM_UP_ROUNDS);
}

// NOLINTNEXTLINE(bugprone-reserved-identifier): the sanitizers' name
[[gnu::weak]] size_t __sanitizer_get_current_allocated_bytes(void);

static int64_t heap_bytes(void)
{
    if (__sanitizer_get_current_allocated_bytes)
        return (int64_t)__sanitizer_get_current_allocated_bytes();
    struct mallinfo2 heap = mallinfo2();
    return (int64_t)(heap.uordblks + heap.hblkhd);
}

static int open_descriptors(void)
{
    int count = 0;
    DIR *folder = opendir("/proc/self/fd");
    cr_assert_not_null(folder);
    while (readdir(folder))
        count++;
    closedir(folder);
    return count;
}

// Of the CPU device's code.
static int mappings(void)
{
    int count = 0;
    char *line = NULL;
    FILE *maps = fopen("/proc/self/maps", "re");
    cr_assert_not_null(maps);
    for (size_t capacity = 0; getline(&line, &capacity, maps) > 0;)
        count += strstr(line, "memfd:jitkiln") != NULL;
    free(line);
    fclose(maps);
    return count;
}

Test(soak, a_million_launches_and_5000_loops_leave_memory_and_descriptors_level)
{
    warm_up();
    jk_stats before = stats_of(test_context());
    int descriptors = open_descriptors(), mapped = mappings();
    int64_t heap = heap_bytes();
    run_rounds(ROUNDS);

    // What is kept for each stream and core settles when they have all been in use at once. The
    // driver's own pools do likewise.
    int64_t heap_growth = heap_bytes() - heap, heap_slack = on_gpu() ? 8 << 20 : 128 << 10;
    jk_stats after = stats_of(test_context());
    cr_expect_lt(heap_growth, heap_slack, "the heap grew by %lld bytes", (long long)heap_growth);
    cr_expect_lt(after.vector_bytes, before.vector_bytes + (64 << 10));
    cr_expect_eq(open_descriptors(), descriptors);
    cr_expect_eq(mappings(), mapped);
    cr_expect_eq(after.compiles, before.compiles);
}

#if HAS_TOOLKIT
static int64_t free_gpu_bytes(void)
{
    CUcontext context;
    size_t free_bytes, total_bytes;
    assert_cuda(cuDevicePrimaryCtxRetain, &context, 0);
    assert_cuda(cuCtxSetCurrent, context);
    assert_cuda(cuMemGetInfo, &free_bytes, &total_bytes);
    assert_cuda(cuCtxSetCurrent, NULL);
    assert_cuda(cuDevicePrimaryCtxRelease, 0);
    return (int64_t)free_bytes;
}

Test(soak_alone, the_same_leaves_the_gpus_free_memory_level)
{
    skip_unless_alone_on_gpu();
    warm_up();
    int64_t before = free_gpu_bytes();
    run_rounds(ROUNDS);
    int64_t lost = before - free_gpu_bytes();
    cr_assert_leq(lost, 2 << 20, "%lld bytes are gone", (long long)lost); // One page.
}

Test(soak_alone, refused_allocation_leaves_the_gpus_memory_to_others)
{
    skip_unless_alone_on_gpu();
    jk_device_info info;
    jk_vector *too_large;
    assert_ok(jk_context_device(test_context(), &info));
    int64_t before = free_gpu_bytes();
    assert_fails(jk_vector_create(test_context(), "char", info.memory_bytes, NULL, &too_large),
                 JK_ERROR_MEMORY, "out of memory");
    cr_assert_geq(free_gpu_bytes(), before - before / 100);
}
#else
TOOLKIT_SKIPPED(soak_alone)
#endif
