// Cooperative launches, clusters, and what a kernel takes from the device.
#include "support/fixture.h"

// Runs a kernel of `a, x` at once with an `a` of 1, and from a graph that is changed to 2.
static void launch_and_replay(jk_kernel *kernel, const jk_launch *launch, jk_vector *x)
{
    jk_graph *graph;
    assert_ok(jk_kernel_launch(kernel, launch, JK_ARGS(1, x)));
    assert_ok(jk_graph_begin(test_context(), &graph));
    assert_ok(jk_kernel_launch(kernel, launch, JK_ARGS(1, x)));
    assert_ok(jk_graph_end(graph));
    assert_ok(jk_graph_set(graph, "a", JK_ARG(2)));
    assert_ok(jk_graph_launch(graph, NULL));
    jk_graph_destroy(graph);
}

Test(grouping, cpu_says_what_only_a_gpu_has)
{
    use_options((jk_options){.device = "cpu"});
    jk_kernel *kernel = new_kernel("", "");
    assert_fails(jk_kernel_launch(kernel, &(jk_launch){.grid.x = 2, .cooperative = 1}, NULL, 0),
                 JK_ERROR_UNAVAILABLE, "needs a GPU");
    assert_fails(jk_kernel_launch(kernel, &(jk_launch){.grid.x = 2, .cluster.x = 2}, NULL, 0),
                 JK_ERROR_UNAVAILABLE, "sm_90");
    assert_fails(jk_kernel_launch(kernel, &(jk_launch){.grid.x = 2, .cluster.y = 2}, NULL, 0),
                 JK_ERROR_ARGUMENT, "no x");
    assert_fails(jk_kernel_launch(kernel, &(jk_launch){.grid.x = 8, .cluster = {8, 8, 1}}, NULL, 0),
                 JK_ERROR_LIMIT, "64 blocks");
}

Test(grouping, cooperative_grid_fills_the_device_and_synchronizes)
{
    skip_without_gpu();
    assert_ok(jk_add_include(test_context(), "cooperative_groups.h"));
    jk_vector *x = new_vector("int", 2, NULL);
    jk_kernel *kernel = new_kernel("a, x", "auto grid = cooperative_groups::this_grid();"
                                           "if (threadIdx.x == 0) atomicAdd(&x[0], a);"
                                           "grid.sync();"
                                           "if (grid.thread_rank() == 0) x[1] += x[0];");
    jk_launch launch = {.grid.x = JK_AUTO, .cooperative = 1};
    int blocks;
    assert_ok(jk_kernel_resident_blocks(kernel, &launch, JK_ARGS(1, x), &blocks));
    launch_and_replay(kernel, &launch, x);
    assert_elements(x, int, 3 * blocks, 4 * blocks);
    launch.grid.x = blocks + 1;
    assert_fails(jk_kernel_launch(kernel, &launch, JK_ARGS(1, x)), JK_ERROR_LIMIT, "at once");
}

Test(grouping, blocks_form_clusters_of_the_size_given)
{
    skip_without_gpu();
    jk_kernel *kernel = new_kernel(
        "a, x", "if (threadIdx.x + blockIdx.x == 0) x[0] += a * __clusterSizeInBlocks();");
    jk_launch launch = {.grid.x = 3, .cluster.x = 2};
    jk_status status = jk_kernel_launch(kernel, &launch, JK_ARGS(1, new_vector("int", 1, NULL)));
    if (status == JK_ERROR_UNAVAILABLE)
        cr_skip_test("this GPU has no clusters");
    assert_fails(status, JK_ERROR_ARGUMENT, "does not divide");

    for (int size = 2; size <= 16; size *= 2) {
        jk_vector *x = new_vector("int", 1, NULL);
        launch_and_replay(kernel, &(jk_launch){.grid.x = JK_AUTO, .cluster.x = size}, x);
        assert_elements(x, int, 3 * size);
    }
}

Test(grouping, attributes_agree_with_the_source_and_the_other_queries)
{
    jk_vector *x = new_vector("int", 64, NULL);
    jk_kernel *kernel =
        new_kernel("x", "__shared__ int tile[1000]; volatile int own[50]; own[x[0]] = x[1];"
                        "tile[threadIdx.x] = own[x[2]]; __syncthreads(); x[3] = tile[x[4]];");
    jk_launch launch = {.block.x = 64};
    jk_attributes attributes;
    int blocks;
    assert_ok(jk_kernel_attributes(kernel, &launch, JK_ARGS(x), &attributes));
    assert_ok(jk_kernel_resident_blocks(kernel, &launch, JK_ARGS(x), &blocks));
    cr_assert_eq(attributes.block_size, 64);
    cr_assert_eq(attributes.max_block_size, 1024);
    cr_assert_eq(attributes.resident_blocks, blocks);
    cr_assert_geq(attributes.static_shared_bytes, 4000);
    cr_assert(attributes.occupancy > 0 && attributes.occupancy <= 1);
    cr_assert_eq(attributes.registers > 0, on_gpu());
    cr_assert_eq(attributes.local_bytes >= 200, on_gpu());

    jk_for *loop = new_loop("x", "x[i]++;");
    assert_ok(jk_for_attributes(loop, 64, JK_ARGS(jk_arg_vector_type("int")), &attributes));
    cr_assert_eq(attributes.block_size, 256);
    cr_assert_eq(attributes.local_bytes, 0);
    cr_assert_eq(attributes.occupancy, 1);
}
