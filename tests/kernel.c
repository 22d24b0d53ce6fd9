#include <stdio.h>

#include "support/fixture.h"

static const char report_geometry[] =
    "if (threadIdx.x + threadIdx.y + threadIdx.z + blockIdx.x + blockIdx.y + blockIdx.z) return;"
    "out[0] = gridDim.x; out[1] = gridDim.y; out[2] = gridDim.z;"
    "out[3] = blockDim.x; out[4] = blockDim.y; out[5] = blockDim.z;";

Test(kernel, unset_dimensions_are_one_and_an_empty_grid_launches_nothing)
{
    jk_vector *out = new_vector("int", 6, NULL);
    jk_kernel *kernel = new_kernel("out", report_geometry);
    cr_assert_eq(jk_kernel_param_count(kernel), 1);
    assert_ok(jk_kernel_launch(kernel, &(jk_launch){.block = {.x = 8}}, JK_ARGS(out)));
    assert_ok(jk_kernel_launch_n(kernel, 0, JK_ARGS(out)));
    assert_elements(out, int, 0, 0, 0, 0, 0, 0);
    assert_ok(jk_kernel_launch(
        kernel, &(jk_launch){.grid = {.x = 3, .z = 2}, .block = {.x = 8, .y = 4}}, JK_ARGS(out)));
    assert_elements(out, int, 3, 1, 2, 8, 4, 1);
}

Test(kernel, automatic_sizes_are_those_that_the_queries_give)
{
    jk_vector *out = new_vector("int", 6, NULL);
    jk_kernel *kernel = new_kernel("out", report_geometry);
    int block_size, blocks;
    assert_ok(jk_kernel_block_size(kernel, NULL, JK_ARGS(jk_arg_vector_type("int")), &block_size));
    assert_ok(jk_kernel_resident_blocks(kernel, NULL, JK_ARGS(out), &blocks));
    cr_assert_eq(block_size, 256);

    assert_ok(jk_kernel_launch(kernel, &(jk_launch){.grid = {.x = JK_AUTO}}, JK_ARGS(out)));
    assert_elements(out, int, blocks, 1, 1, block_size, 1, 1);
    assert_ok(jk_kernel_launch_n(kernel, 2 * block_size + 1, JK_ARGS(out)));
    assert_elements(out, int, 3, 1, 1, block_size, 1, 1);
    cr_assert_eq(stats_of(test_context()).compiles, 1);
}

Test(kernel, shared_memory_past_48_kib_is_opted_into_up_to_the_limit)
{
    jk_device_info info;
    assert_ok(jk_context_device(test_context(), &info));
    jk_vector *out = new_vector("int", 1, NULL);
    jk_kernel *kernel =
        new_kernel("last, out", "__shared__ int fixed[8192]; extern __shared__ int rest[];"
                                "if (threadIdx.x == 1) fixed[last % 8192] = 1, rest[last] = 2;"
                                "__syncthreads();"
                                "if (threadIdx.x == 0) out[0] = fixed[last % 8192] + rest[last];");
    jk_launch launch = {.grid = {.x = 1}, .shared_bytes = 32768};
    assert_ok(jk_kernel_launch(kernel, &launch, JK_ARGS(8191, out)));
    assert_elements(out, int, 3);

    char limit[32];
    snprintf(limit, sizeof limit, "limit is %d", (int)info.max_shared_bytes);
    launch.shared_bytes = info.max_shared_bytes + 1;
    assert_fails(jk_kernel_launch(kernel, &launch, JK_ARGS(0, out)), JK_ERROR_LIMIT, limit);
    launch =
        (jk_launch){.grid = {.x = 1}, .block = {.x = 64}, .shared_bytes_per_thread = SIZE_MAX / 32};
    assert_fails(jk_kernel_launch(kernel, &launch, JK_ARGS(0, out)), JK_ERROR_LIMIT, limit);
}

Test(kernel, shared_memory_per_thread_limits_the_automatic_block)
{
    jk_device_info info;
    assert_ok(jk_context_device(test_context(), &info));
    jk_vector *out = new_vector("int", 6, NULL);
    jk_launch launch = {.grid = {.x = 1}, .shared_bytes_per_thread = info.max_shared_bytes / 40};
    jk_kernel *kernel = new_kernel("out", report_geometry);
    assert_ok(jk_kernel_launch(kernel, &launch, JK_ARGS(out)));
    assert_elements(out, int, 1, 1, 1, 32, 1, 1);
    launch.shared_bytes_per_thread = info.max_shared_bytes / 5;
    assert_ok(jk_kernel_launch(kernel, &launch, JK_ARGS(out)));
    assert_elements(out, int, 1, 1, 1, 5, 1, 1);
}

Test(kernel, impossible_geometry_is_refused)
{
    jk_kernel *kernel = new_kernel("", "");
    const struct {
        jk_launch launch;
        jk_status status;
        const char *message;
    } cases[] = {
        {{.grid = {.x = -1}}, JK_ERROR_ARGUMENT, "negative"},
        {{.grid = {.x = 1LL << 31}}, JK_ERROR_LIMIT, "2147483647"},
        {{.grid = {.x = 1, .y = 65536}}, JK_ERROR_LIMIT, "65535"},
        {{.grid = {.x = 1}, .block = {.y = 4}}, JK_ERROR_ARGUMENT, "no x"},
        {{.grid = {.x = 1}, .block = {.x = 64, .y = 32}}, JK_ERROR_LIMIT, "2048 threads"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
        assert_fails(jk_kernel_launch(kernel, &cases[i].launch, NULL, 0), cases[i].status,
                     cases[i].message);
    assert_ok(jk_kernel_launch_n(kernel, 1, NULL, 0));
    assert_ok(jk_wait(test_context()));
}
