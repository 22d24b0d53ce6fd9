#include <dlfcn.h>
#include <stdlib.h>

#include "support/fixture.h"

Test(profiler, launches_and_replays_are_named_ranges)
{
    const char *path = built_path("tests/fakes/profiler.so");
    setenv("NVTX_INJECTION64_PATH", path, 1);
    jk_vector *x = new_vector("int", 1, NULL);
    jk_for *loop = new_loop("x", "x[i]++;");
    jk_graph *graph;
    assert_ok(jk_for_set_name(loop, "count up"));
    assert_ok(jk_for_launch_n(loop, 1, JK_ARGS(x)));
    assert_ok(jk_kernel_launch_n(new_kernel("", ""), 1, NULL, 0));
    assert_ok(jk_graph_begin(test_context(), &graph));
    assert_ok(jk_for_launch_n(loop, 1, JK_ARGS(x)));
    assert_ok(jk_graph_end(graph));
    assert_ok(jk_graph_launch(graph, NULL));
    jk_graph_destroy(graph);

    assert_elements(x, int, 2);
    char **ranges = dlsym(dlopen(path, RTLD_NOW), "fake_ranges");
    cr_assert_str_eq(*ranges, on_gpu() ? "(count up)(kernel)(graph)"
                                       : "(count up)(kernel)(graph(count up))");
}

Test(profiler, one_that_is_missing_changes_nothing)
{
    setenv("NVTX_INJECTION64_PATH", scratch_path("absent.so"), 1);
    jk_vector *x = new_vector("int", 1, NULL);
    run_body("x", "x[i] = 3;", 1, JK_ARGS(x));
    assert_elements(x, int, 3);
}
