// What the library does when the driver or memory fails, on a fake driver that runs nothing.
#include <dlfcn.h>

#include "device/cuda/driver.h"
#include "fakes/driver.h"
#include "support/faults.h"
#include "support/fixture.h"

static struct fake_driver *fake;

// Once it is loaded, its soname answers the library's own dlopen.
static void load_fake(void)
{
    void *library = dlopen(built_path("tests/fakes/driver.so"), RTLD_NOW);
    cr_assert_not_null(library, "%s", dlerror());
    fake = dlsym(library, "fake_driver");
}

TestSuite(cuda_faults, .init = load_fake);

static void fail_next(const char *function, unsigned result)
{
    fake->only = function;
    fake->result = result;
    fake->countdown = 1;
}

static void use_fake(void)
{
    skip_without_nvrtc();
    use_options((jk_options){.device = "cuda"});
}

static jk_status launch_once(void)
{
    return jk_for_launch_n(new_loop("a", "a++;"), 1, JK_ARGS(1));
}

Test(cuda_faults, unusable_driver_is_named_and_auto_falls_back)
{
    jk_context *context;
    jk_options cuda = {.device = "cuda"};
    fail_next("cuInit", DRIVER_IS_STUB);
    assert_fails(jk_context_create(&cuda, &context), JK_ERROR_UNAVAILABLE, "toolkit's stub");
    assert_fails(jk_device_probe("cuda:1", NULL), JK_ERROR_UNAVAILABLE,
                 "no GPU 1: the driver sees 1");
    fake->version = 12020;
    assert_fails(jk_context_create(&cuda, &context), JK_ERROR_UNAVAILABLE,
                 "for CUDA 12.2; 12.4 or later");
    assert_contains(jk_last_error(), "JITKILN_DEVICE=cpu");
    use_options((jk_options){.device = "auto"});
    cr_assert_not(on_gpu());
}

Test(cuda_faults, gpu_newer_than_nvrtc_gets_ptx)
{
    fake->major = 99;
    use_fake();
    fail_next("cuModuleLoadData", DRIVER_NO_BINARY_FOR_GPU);
    assert_ok(launch_once());
    cr_assert_eq(fake->ptx_loads, 1);
}

Test(cuda_faults, gpu_too_old_for_nvrtc_is_an_error_with_both_versions)
{
    fake->major = 3;
    use_fake();
    assert_fails(launch_once(), JK_ERROR_UNAVAILABLE, "sm_30");
    assert_contains(jk_last_error(), "NVRTC 1");
}

Test(cuda_faults, entry_that_the_driver_rejects_is_rebuilt)
{
    use_fake();
    assert_ok(launch_once());
    use_fake();
    fail_next("cuModuleLoadData", DRIVER_INVALID_IMAGE);
    assert_ok(launch_once());
    cr_assert_eq(stats_of(test_context()).compiles, 1);
}

Test(cuda_faults, warm_launch_allocates_nothing)
{
    use_fake();
    assert_ok(jk_set_constant(test_context(), "gain", JK_ARG(2.0f)));
    jk_vector *x = new_vector("float", 1 << 22, NULL);
    jk_for *loop = new_loop("a, x", "x[i] = a.x * gain;");
    jk_kernel *kernel = new_kernel("x", "x[0] = 1;");
    for (int warm = 0; warm < 2; warm++) {
        fault_arm(FAULT_ALLOCATION, warm ? 1 : SIZE_MAX);
        jk_arg pair = jk_arg_value("float2", (float[2]){0}, 8);
        jk_status status = jk_for_launch_n(loop, 8, JK_ARGS(pair, x)) |
                           jk_for_launch_n(loop, 1 << 22, JK_ARGS(pair, x)) |
                           jk_kernel_launch_n(kernel, 8, JK_ARGS(x));
        cr_assert_not(fault_disarm());
        assert_ok(status);
    }
    cr_assert_eq(fake->launches, 6);
}

Test(cuda_faults, replay_is_one_launch_that_updates_only_what_changed_and_allocates_nothing)
{
    use_fake();
    jk_graph *graph;
    jk_for *loop = new_loop("a, b", "");
    assert_ok(jk_graph_begin(test_context(), &graph));
    for (int step = 0; step < 5; step++)
        assert_ok(jk_for_launch_n(loop, 1, JK_ARGS(step, 0)));
    assert_ok(jk_graph_end(graph));

    fault_arm(FAULT_ALLOCATION, 1);
    jk_status status = jk_graph_set(graph, "a", JK_ARG(2));
    status |= jk_graph_set_step(graph, 0, "b", JK_ARG(1));
    for (int replay = 0; replay < 2; replay++)
        status |= jk_graph_launch(graph, NULL);
    cr_assert_not(fault_disarm());
    assert_ok(status);
    cr_assert_eq(fake->launches, 2);
    cr_assert_eq(fake->node_updates, 4);
    jk_graph_destroy(graph);
}

// The rest of a session: tuning, a graph and an event.
static jk_status tune_and_replay(jk_context *context, jk_kernel *kernel, jk_vector *x)
{
    static int64_t unseen; // So that the choice is never in the cache.
    jk_vector *pinned = NULL;
    jk_kernel *tuned = NULL;
    jk_graph *graph = NULL;
    jk_event *event = NULL;
    jk_choice choice;
    jk_tuning tuning = {.launch = {.grid.x = 1, .block.x = 1, .shared_bytes = (size_t)++unseen}};
    jk_launch grouped = {.grid.x = JK_AUTO, .cluster.x = 16, .cooperative = 1};
    jk_status status;
    (void)((status = jk_kernel_tune(kernel, &tuning, JK_ARGS(1, x), &choice, &tuned)) ||
           (status = jk_vector_create_pinned(context, "pair", 1, &pinned)) ||
           (status = jk_graph_begin(context, &graph)) ||
           (status = jk_kernel_launch(tuned, &grouped, JK_ARGS(1, x))) ||
           (status = jk_vector_copy_async(pinned, x, NULL)) || (status = jk_graph_end(graph)) ||
           (status = jk_graph_set(graph, "a", JK_ARG(2))) ||
           (status = jk_graph_launch(graph, NULL)) || (status = jk_event_create(context, &event)) ||
           (status = jk_event_record(event, NULL)));
    jk_vector_destroy(pinned);
    jk_kernel_destroy(tuned);
    jk_graph_destroy(graph);
    jk_event_destroy(event);
    return status;
}

// Touches most of the library, stops at the first failure, and destroys what it made.
static jk_status whole_session(const char *cache_dir)
{
    enum { N = 1 << 21 };
    jk_context *context = NULL;
    jk_stream *stream = NULL;
    jk_vector *x = NULL, *y = NULL;
    jk_for *loop = NULL;
    jk_kernel *kernel = NULL;
    jk_status status;
    int value = 1;
    (void)((status = jk_context_create(&(jk_options){.device = "cuda", .cache_dir = cache_dir},
                                       &context)) ||
           (status = jk_add_header(context, "pair.h", "struct pair { short a, b; };")) ||
           (status = jk_add_include(context, "pair.h")) ||
           (status = jk_add_code(context, "int two() { return 2; }")) ||
           (status = jk_set_constant(context, "step", JK_ARG(1))) ||
           (status = jk_stream_create(context, &stream)) ||
           (status = jk_vector_create(context, "pair", 1, &value, &x)) ||
           (status = jk_vector_create(context, "short", N, NULL, &y)) ||
           (status = jk_for_create(context, "y", "i", "y[i] += step * two();", &loop)) ||
           (status = jk_kernel_create(context, "a, x", "x[0].a = a;", &kernel)) ||
           (status = jk_for_launch_on(loop, stream, 0, N, JK_ARGS(y))) ||
           (status = jk_prepare(context,
                                &(jk_example){.kernel = kernel,
                                              .args = (jk_arg[]){JK_ARG(1), JK_ARG(x)},
                                              .count = 2},
                                1, NULL)) ||
           (status = jk_kernel_launch_n(kernel, 1, JK_ARGS(1, x))) ||
           (status = tune_and_replay(context, kernel, x)) ||
           (status = jk_vector_read(x, 0, 1, &value)) || (status = jk_wait(context)));
    jk_context_destroy(context);
    jk_stream_destroy(stream);
    jk_vector_destroy(x);
    jk_vector_destroy(y);
    jk_for_destroy(loop);
    jk_kernel_destroy(kernel);
    return status;
}

Test(cuda_faults, each_driver_call_may_fail_and_nothing_leaks)
{
    skip_without_nvrtc();
    const char *cache_dir = scratch_path("cache");
    assert_ok(whole_session(cache_dir));
    int reported = 0;
    for (int nth = 1; !fake->countdown; nth++) {
        fake->result = 999;
        fake->countdown = nth;
        if (whole_session(cache_dir) != JK_OK) {
            assert_contains(jk_last_error(), "injected fault");
            reported++;
        }
        cr_assert_eq(fake->live, 0, "call %d", nth);
    }
    cr_assert_gt(reported, 50);
}

Test(cuda_faults, each_allocation_may_fail_and_nothing_leaks)
{
    skip_without_nvrtc();
    const char *cache_dir = scratch_path("cache");
    assert_ok(whole_session(cache_dir));
    size_t reported = 0;
    for (size_t nth = 1, struck = true; struck; nth++) {
        fault_arm(FAULT_ALLOCATION, nth);
        jk_status status = whole_session(cache_dir);
        struck = fault_disarm();
        cr_assert(status == JK_OK || (struck && status == JK_ERROR_MEMORY), "allocation %zu: %s",
                  nth, jk_last_error());
        cr_assert_eq(fake->live, 0, "allocation %zu", nth);
        reported += status != JK_OK;
    }
    cr_assert_gt(reported, 50);
}
