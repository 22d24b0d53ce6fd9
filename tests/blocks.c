// Blocks, shared memory and barriers. Every device must give these results.
#include <stdlib.h>

#include "support/fixture.h"

static int *random_ints(size_t count)
{
    uint64_t seed = 3;
    int *values = test_memory(count * sizeof *values);
    for (size_t at = 0; at < count; at++)
        values[at] = (int)random_below(&seed, 1000);
    return values;
}

static void skip_on_gpu(void)
{
    if (on_gpu())
        cr_skip_test("a GPU would hang, or lose its context");
}

Test(blocks, every_thread_of_a_3d_grid_runs_once_with_its_own_indices)
{
    jk_kernel *kernel = new_kernel(
        "waits, seen",
        "if (waits) __syncthreads();\n"
        "int block = (blockIdx.z * gridDim.y + blockIdx.y) * gridDim.x + blockIdx.x;\n"
        "int thread = (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;\n"
        "seen[block * blockDim.x * blockDim.y * blockDim.z + thread] +=\n"
        "    1 + threadIdx.x + 10 * threadIdx.y + 100 * threadIdx.z + 1000 * blockIdx.x +\n"
        "    100000 * blockIdx.y + 1000000 * blockIdx.z;");
    enum { THREADS = 7 * 3 * 5, BLOCKS = 50 * 4 * 3 };
    for (int waits = 0; waits < 2; waits++) {
        jk_vector *seen = new_vector("int", THREADS * BLOCKS, NULL);
        assert_ok(jk_kernel_launch(kernel, &(jk_launch){.grid = {50, 4, 3}, .block = {7, 3, 5}},
                                   JK_ARGS(waits, seen)));
        const int *got = read_all(seen);
        for (int block = 0; block < BLOCKS; block++)
            for (int thread = 0; thread < THREADS; thread++)
                if (*got++ != 1 + thread % 7 + thread / 7 % 3 * 10 + thread / 21 * 100 +
                                  block % 50 * 1000 + block / 50 % 4 * 100000 +
                                  block / 200 * 1000000)
                    cr_assert_fail("thread %d of block %d", thread, block);
    }
}

Test(blocks, scan_in_shared_memory_works_at_any_block_size)
{
    jk_kernel *kernel =
        new_kernel("x, y", "__shared__ int sums[1024];\n"
                           "int own = threadIdx.x, at = blockIdx.x * blockDim.x + own;\n"
                           "sums[own] = x[at];\n"
                           "for (int step = 1; step < blockDim.x; step *= 2) {\n"
                           "    __syncthreads();\n"
                           "    int earlier = own >= step ? sums[own - step] : 0;\n"
                           "    __syncthreads();\n"
                           "    sums[own] += earlier;\n"
                           "}\n"
                           "y[at] = sums[own];");
    enum { BLOCKS = 20, MOST = BLOCKS * 1024 };
    const int *values = random_ints(MOST), sizes[] = {1, 2, 31, 32, 33, 256, 1000, 1024, 64};
    jk_vector *x = new_vector("int", MOST, values), *y = new_vector("int", MOST, NULL);
    for (const int *size = sizes; size < sizes + sizeof sizes / sizeof *sizes; size++) {
        assert_ok(jk_kernel_launch(kernel, &(jk_launch){.grid.x = BLOCKS, .block.x = *size},
                                   JK_ARGS(x, y)));
        const int *got = read_all(y);
        for (int at = 0, sum = 0; at < BLOCKS * *size; at++) {
            sum = values[at] + (at % *size ? sum : 0);
            if (got[at] != sum)
                cr_assert_fail("element %d in blocks of %d", at, *size);
        }
    }
}

Test(blocks, every_extern_shared_array_is_the_same_memory)
{
    assert_ok(jk_add_code(test_context(),
                          "namespace tiles { extern __shared__ unsigned char bytes[]; }\n"
                          "template <class Value> __device__ Value *scratch() {\n"
                          "    extern __shared__ __align__(16) char raw[];\n"
                          "    return (Value *)raw;\n"
                          "}"));
    jk_kernel *kernel = new_kernel(
        "words, out",
        "extern __shared__ int any_name[];\n"
        "static __shared__ int beside[64];\n"
        "beside[threadIdx.x] = -1;\n"
        "for (int at = threadIdx.x; at < words; at += 64) any_name[at] = at + blockIdx.x;\n"
        "__syncthreads();\n"
        "bool ok = beside[63 - threadIdx.x] == -1 && (size_t)any_name % 16 == 0;\n"
        "for (int at = 63 - threadIdx.x; at < words; at += 64)\n"
        "    ok &= scratch<int>()[at] == at + blockIdx.x &&\n"
        "          tiles::bytes[4 * at] == (at + blockIdx.x) % 256;\n"
        "atomicAdd(&out[0], int(ok));");
    jk_device_info info;
    assert_ok(jk_context_device(test_context(), &info));
    int words = (int)(info.max_shared_bytes / sizeof(int)) - 64;
    jk_vector *out = new_vector("int", 1, NULL);
    jk_launch launch = {.grid.x = 10, .block.x = 64, .shared_bytes = (size_t)words * sizeof(int)};
    assert_ok(jk_kernel_launch(kernel, &launch, JK_ARGS(words, out)));
    assert_elements(out, int, 640);

    launch.shared_bytes++;
    assert_fails(jk_kernel_launch(kernel, &launch, JK_ARGS(words, out)), JK_ERROR_LIMIT, "shared");
}

Test(blocks, variables_may_have_empty_constructors_and_destructors)
{
    assert_ok(jk_add_code(test_context(), "struct cell { int value; cell() {} ~cell() {} };\n"
                                          "__device__ cell last;"));
    jk_kernel *kernel =
        new_kernel("out", "__shared__ cell cells[2];\n"
                          "cells[threadIdx.x].value = last.value = 5;\n"
                          "__syncthreads();\n"
                          "out[threadIdx.x] = cells[1 - threadIdx.x].value + last.value;");
    jk_vector *out = new_vector("int", 2, NULL);
    assert_ok(jk_kernel_launch(kernel, &(jk_launch){.grid.x = 1, .block.x = 2}, JK_ARGS(out)));
    assert_elements(out, int, 10, 10);
}

Test(blocks, barriers_count_and_vote)
{
    jk_vector *out = new_vector("int", 6, NULL);
    jk_kernel *kernel =
        new_kernel("out", "int own = threadIdx.x;\n"
                          "int results[] = {__syncthreads_count(own % 3), __syncthreads_count(0),\n"
                          "    !!__syncthreads_and(own < 100), !!__syncthreads_and(own != 57),\n"
                          "    !!__syncthreads_or(own == 99), !!__syncthreads_or(own > 99)};\n"
                          "for (int at = 0; at < 6; at++) atomicAdd(&out[at], results[at]);");
    assert_ok(jk_kernel_launch(kernel, &(jk_launch){.grid.x = 3, .block.x = 100}, JK_ARGS(out)));
    assert_elements(out, int, 66 * 300, 0, 300, 0, 300, 0);
}

Test(blocks, threads_that_return_early_hold_nobody_up)
{
    jk_kernel *kernel =
        new_kernel("first, end, out", "__shared__ int tile[128];\n"
                                      "int own = threadIdx.x;\n"
                                      "if (own < first || own >= end) return;\n"
                                      "tile[own] = own;\n"
                                      "__syncthreads();\n"
                                      "out[own] = 1 + tile[first + end - 1 - own];");
    const int ranges[][2] = {{0, 5}, {5, 128}, {40, 100}, {127, 128}, {64, 64}};
    for (size_t index = 0; index < sizeof ranges / sizeof *ranges; index++) {
        int first = ranges[index][0], end = ranges[index][1];
        jk_vector *out = new_vector("int", 128, NULL);
        assert_ok(jk_kernel_launch(kernel, &(jk_launch){.grid.x = 1, .block.x = 128},
                                   JK_ARGS(first, end, out)));
        const int *got = read_all(out);
        for (int own = 0; own < 128; own++)
            cr_assert_eq(got[own], own >= first && own < end ? first + end - own : 0);
    }
}

Test(blocks, locals_and_arguments_are_each_threads_own_across_barriers)
{
    assert_ok(jk_add_code(test_context(),
                          "template <int depth> __noinline__ __device__ double deep() {\n"
                          "    double own = threadIdx.x * 0.5;\n"
                          "    __syncthreads();\n"
                          "    if constexpr (depth) return own + deep<depth - 1>();\n"
                          "    else return 0;\n"
                          "}"));
    jk_kernel *kernel =
        new_kernel("base, out", "int large[5000];\n"
                                "base += threadIdx.x;\n"
                                "for (int at = 0; at < 5000; at++) large[at] = at + base;\n"
                                "double sum = deep<4>();\n"
                                "out[threadIdx.x] = sum + large[base * 50 % 5000];");
    jk_vector *out = new_vector("double", 96, NULL);
    assert_ok(jk_kernel_launch(kernel, &(jk_launch){.grid.x = 1, .block.x = 96}, JK_ARGS(7, out)));
    const double *got = read_all(out);
    for (int own = 0; own < 96; own++)
        cr_assert_eq(got[own], 2 * own + (7 + own) * 50 % 5000 + 7 + own);
}

Test(blocks, block_can_wait_for_an_earlier_one, .timeout = 120)
{
    enum { BLOCKS = 300 };
    jk_kernel *kernel = new_kernel("totals", "__syncthreads();\n"
                                             "if (threadIdx.x) return;\n"
                                             "volatile int *total = &totals[blockIdx.x];\n"
                                             "while (blockIdx.x && !total[-1]) __nanosleep(20);\n"
                                             "__threadfence();\n"
                                             "*total = (blockIdx.x ? total[-1] : 1) + blockIdx.x;");
    jk_vector *totals = new_vector("int", BLOCKS, NULL);
    assert_ok(
        jk_kernel_launch(kernel, &(jk_launch){.grid.x = BLOCKS, .block.x = 64}, JK_ARGS(totals)));
    const int *got = read_all(totals);
    cr_assert_eq(got[BLOCKS - 1], 1 + BLOCKS * (BLOCKS - 1) / 2);
}

Test(blocks, resident_blocks_all_run_at_once, .timeout = 120)
{
    jk_kernel *kernel = new_kernel("counts", "if (threadIdx.x) return;\n"
                                             "atomicAdd(&counts[0], 1);\n"
                                             "while (atomicAdd(&counts[0], 0) < gridDim.x) {}\n"
                                             "atomicAdd(&counts[1], 1);");
    jk_vector *counts = new_vector("int", 2, NULL);
    jk_launch launch = {.grid.x = JK_AUTO, .block.x = 256};
    int blocks;
    assert_ok(jk_kernel_resident_blocks(kernel, &launch, JK_ARGS(counts), &blocks));
    assert_ok(jk_kernel_launch(kernel, &launch, JK_ARGS(counts)));
    assert_elements(counts, int, blocks, blocks);
}

Test(blocks, thread_can_poll_for_a_later_one_of_its_block, .timeout = 120)
{
    jk_kernel *kernel =
        new_kernel("turn, order", "int place = 99 - threadIdx.x;\n"
                                  "while (atomicCAS(&turn[0], place, -1) != place) {}\n"
                                  "order[place] = threadIdx.x;\n"
                                  "atomicExch(&turn[0], place + 1);");
    jk_vector *turn = new_vector("int", 1, NULL), *order = new_vector("int", 100, NULL);
    assert_ok(
        jk_kernel_launch(kernel, &(jk_launch){.grid.x = 1, .block.x = 100}, JK_ARGS(turn, order)));
    assert_elements(turn, int, 100);
    const int *got = read_all(order);
    for (int place = 0; place < 100; place++)
        cr_assert_eq(got[place], 99 - place);
}

Test(blocks, thread_can_poll_a_float_by_exchange, .timeout = 120)
{
    jk_kernel *kernel = new_kernel("cells", "if (threadIdx.x == 32) atomicExch(&cells[0], 2.5f);\n"
                                            "while (threadIdx.x == 0 && cells[1] == 0)\n"
                                            "    cells[1] = atomicExch(&cells[0], 0.0f);");
    jk_vector *cells = new_vector("float", 2, NULL);
    assert_ok(jk_kernel_launch(kernel, &(jk_launch){.grid.x = 1, .block.x = 64}, JK_ARGS(cells)));
    assert_elements(cells, float, 0, 2.5F);
}

static const char stuck_body[] =
    "int own = threadIdx.x;\n"
    "if (how == 1 && own < 40) __syncthreads();\n"
    "if (how == 2) { if (own < 40) __syncthreads(); else __syncthreads(); }\n"
    "if (how == 3) { if (own < 40) __syncthreads(); else __syncwarp(); }\n"
    "if (how == 4) { __syncthreads(); assert(own != 50 || blockIdx.x != 2); }\n"
    "if (how == 5 && own == 9 && blockIdx.x == 1) __trap();";

static jk_status launch_stuck(jk_kernel *kernel, int how)
{
    return jk_kernel_launch(kernel, &(jk_launch){.grid.x = 4, .block.x = 64}, JK_ARGS(how));
}

Test(blocks, unreachable_barrier_is_an_error_in_debug_mode, .timeout = 120)
{
    setenv("TMPDIR", scratch_path(""), 1);
    use_options((jk_options){.debug = JK_ON});
    skip_on_gpu();
    jk_kernel *kernel = new_kernel("how", stuck_body);
    assert_fails(launch_stuck(kernel, 1), JK_ERROR_DEVICE, "kernel:2 is reached by 40 of the 64");
    assert_fails(launch_stuck(kernel, 2), JK_ERROR_DEVICE, "can never reach the barrier at");
    assert_ok(launch_stuck(kernel, 0));
}

Test(blocks, faulty_kernel_never_hangs_or_ends_the_process, .timeout = 120)
{
    skip_on_gpu();
    jk_kernel *kernel = new_kernel("how", stuck_body);
    assert_fails(launch_stuck(kernel, 3), JK_ERROR_DEVICE, "mask 0xffffffff");
    assert_fails(launch_stuck(kernel, 4), JK_ERROR_DEVICE,
                 "kernel:5: assertion `own != 50 || blockIdx.x != 2` failed, in thread (50, 0, 0) "
                 "of block (2, 0, 0)");
    assert_fails(launch_stuck(kernel, 5), JK_ERROR_DEVICE, "thread (9, 0, 0) of block (1, 0, 0)");
    assert_ok(launch_stuck(kernel, 1));
    assert_ok(launch_stuck(kernel, 2));
}
