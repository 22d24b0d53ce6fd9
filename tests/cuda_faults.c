// What the library does when the driver or memory fails, on a fake driver that runs nothing.
#include <dlfcn.h>

#include <jitkiln/algorithms.h>

#include "base/array.h"
#include "base/text.h"
#include "device/cuda/driver.h"
#include "fakes/driver.h"
#include "source/plan.h"
#include "support/faults.h"
#include "support/fixture.h"

static struct fake_driver *fake;

// Once it is loaded, its soname answers the library's own dlopen.
static void load_fake(void)
{
    void *library = dlopen(built_path("tests/fakes/driver.so"), RTLD_NOW);
    cr_assert_not_null(library, "%s", dlerror());
    fake = dlsym(library, "fake_driver");
    fake->params = 64;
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

Test(cuda_faults, allocation_is_tried_again_and_trims_the_pool_if_it_still_fails)
{
    use_fake();
    fail_next("cuMemAllocFromPoolAsync", DRIVER_OUT_OF_MEMORY);
    new_vector("int", 1, NULL);
    cr_assert(fake->has_struck);
    cr_assert_eq(fake->pool_trims, 0);

    jk_vector *refused;
    fake->persists = true;
    assert_fails(jk_vector_create(test_context(), "int", 1, NULL, &refused), JK_ERROR_MEMORY,
                 "4 bytes are needed");
    cr_assert_eq(fake->pool_trims, 1);
}

Test(cuda_faults, warm_launch_allocates_nothing)
{
    use_fake();
    assert_ok(jk_set_constant(test_context(), "gain", JK_ARG(2.0f)));
    jk_vector *x = new_vector("float", 1 << 22, NULL);
    jk_for *loop = new_loop("a, x", "x[i] = a.x * gain;");
    jk_kernel *kernel = new_kernel("x", "x[0] = 1;"), *from_module;
    jk_vector *view = NEW_VIEW(jk_view_reverse, x);
    jk_module *module;
    assert_ok(jk_module_create(test_context(), "__global__ void k(float2) {}", NULL, &module));
    fake->params = 1;
    assert_ok(jk_module_kernel(module, "k", &from_module));
    fake->params = 64;
    for (int warm = 0; warm < 2; warm++) {
        fault_arm(FAULT_ALLOCATION, warm ? 1 : SIZE_MAX);
        jk_arg pair = jk_arg_value("float2", (float[2]){}, 8);
        jk_status status = jk_for_launch_n(loop, 8, JK_ARGS(pair, x)) |
                           jk_for_launch_n(loop, 1 << 22, JK_ARGS(pair, x)) |
                           jk_kernel_launch_n(kernel, 8, JK_ARGS(x)) |
                           jk_kernel_launch_n(kernel, 8, JK_ARGS(view)) |
                           jk_kernel_launch_n(from_module, 8, JK_ARGS(pair));
        cr_assert_not(fault_disarm());
        assert_ok(status);
    }
    cr_assert_eq(fake->launches, 10);
    jk_kernel_destroy(from_module);
    jk_module_destroy(module);
}

Test(cuda_faults, warm_launch_hands_over_every_kind_of_argument_in_one_buffer)
{
    use_fake();
    jk_vector *x = new_vector("int", 9, NULL);
    jk_kernel *kernel = new_kernel("a, view, op, fixed, pointer, x", "");
    for (uint64_t k = 1; k < 4; k++) {
        jk_vector *part = new_slice(x, k, k);
        uint64_t start = (uintptr_t)jk_vector_address(x), inner = start + k * sizeof(int);
        assert_ok(
            jk_kernel_launch_n(kernel, 1,
                               JK_ARGS(k << 40, NEW_VIEW(jk_view_reverse, part),
                                       jk_arg_operator(JK_PLUS), jk_arg_read_only(JK_ARG(part)),
                                       jk_arg_pointer("int *", jk_vector_address(part)), x)));
        const uint64_t expected[] = {k << 40, inner, k,     k - 1, UINT64_MAX, k,
                                     inner,   k,     inner, start, 9};
        cr_assert_eq(fake->buffer_bytes, k == 1 ? 0 : sizeof expected);
        cr_assert_arr_eq(fake->buffer, expected, fake->buffer_bytes);
    }
}

// The shapes differ in how many iterations a block runs.
enum { TILED_BLOCK = 8 * LOOP_BLOCK_SIZE, PACKED_BLOCK = 16 * LOOP_BLOCK_SIZE };

Test(cuda_faults, remembered_shape_is_never_used_for_other_addresses_or_lengths)
{
    enum { COUNT = 1 << 20 };
    use_fake();
    fake->has_ranges = true;
    jk_vector *whole = new_vector("uint8_t", 4 * COUNT, NULL);
    jk_for *loop = new_loop("x, y", "y[i] = x[i];");
    const struct {
        size_t y_first, x_count;
        int64_t n;
        int block;
    } cases[] = {
        {COUNT, COUNT, COUNT, PACKED_BLOCK},     {COUNT - 16, COUNT, COUNT, TILED_BLOCK},
        {COUNT, COUNT + 1, COUNT, TILED_BLOCK},  {COUNT, COUNT, 2 * COUNT, TILED_BLOCK},
        {2 * COUNT, COUNT, COUNT, PACKED_BLOCK},
    };
    for (const char *turn = "0011220330441230"; *turn; turn++) {
        size_t at = (size_t)(*turn - '0');
        jk_vector *x, *y;
        assert_ok(jk_vector_slice(whole, 0, cases[at].x_count, &x));
        assert_ok(jk_vector_slice(whole, cases[at].y_first, COUNT, &y));
        assert_ok(jk_for_launch_n(loop, cases[at].n, JK_ARGS(x, y)));
        cr_assert_eq(fake->blocks, cases[at].n / cases[at].block, "case %zu", at);
        jk_vector_destroy(x);
        jk_vector_destroy(y);
    }
    cr_assert_gt(fake->buffer_bytes, 0);
}

Test(cuda_faults, remembered_shape_is_never_used_for_another_pitch_or_wish)
{
    enum { SIDE = 2048 };
    use_fake();
    fake->has_ranges = true;
    jk_vector *x = new_vector("uint8_t", SIDE * SIDE, NULL);
    jk_vector *y = new_vector("uint8_t", SIDE * SIDE, NULL);
    jk_for *rows = new_loop("a, w, x, y", "y[i] = a + x[i - w] + x[i + w];");
    const struct {
        int64_t pitch;
        jk_shape wanted;
        int block;
    } cases[] = {{SIDE, JK_SHAPE_AUTO, PACKED_BLOCK},
                 {0, JK_SHAPE_AUTO, TILED_BLOCK},
                 {SIDE, JK_SHAPE_TILED, TILED_BLOCK},
                 {SIDE, JK_SHAPE_PLAIN, LOOP_BLOCK_SIZE}};
    for (const char *turn = "00110223300"; *turn; turn++) {
        size_t at = (size_t)(*turn - '0');
        assert_ok(jk_for_set_shape(rows, cases[at].wanted));
        assert_ok(jk_for_launch_n(rows, SIDE * SIDE, JK_ARGS((int)*turn, cases[at].pitch, x, y)));
        cr_assert_eq(fake->blocks, SIDE * SIDE / cases[at].block, "case %zu", at);
    }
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

// Each session stops at its first failure, and destroys what it made.
typedef jk_status session_fn(jk_context *context);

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
           (status = jk_vector_copy_async(x, pinned, NULL)) || (status = jk_graph_end(graph)) ||
           (status = jk_graph_set(graph, "a", JK_ARG(2))) ||
           (status = jk_graph_launch(graph, NULL)) || (status = jk_event_create(context, &event)) ||
           (status = jk_event_record(event, NULL)) ||
           (status = jk_stream_wait_event(NULL, event)) ||
           (status = jk_event_query(event, &(bool){0})) || (status = jk_event_wait(event)));
    jk_vector_destroy(pinned);
    jk_kernel_destroy(tuned);
    jk_graph_destroy(graph);
    jk_event_destroy(event);
    return status;
}

// Tuning with tunables, and with a constant's vector to back up.
static jk_status tunables(jk_context *context)
{
    static size_t unseen; // So that the choice is never in the cache.
    jk_vector *x = NULL;
    jk_kernel *kernel = NULL, *tuned = NULL;
    jk_tuning tuning = {.launch = {.grid.x = 1, .block.x = 1, .shared_bytes = ++unseen},
                        .tunables = &(jk_tunable){"step", (int64_t[]){1, 2}, .count = 2},
                        .tunable_count = 1};
    jk_status status;
    (void)((status = jk_vector_create(context, "int", 1, NULL, &x)) ||
           (status = jk_set_constant(context, "total", JK_ARG(x))) ||
           (status = jk_kernel_create(context, "", "total[0] += step;", &kernel)) ||
           (status = jk_kernel_tune(kernel, &tuning, NULL, 0, &(jk_choice){}, &tuned)));
    jk_vector_destroy(x);
    jk_kernel_destroy(kernel);
    jk_kernel_destroy(tuned);
    return status;
}

static jk_status views(jk_context *context)
{
    jk_object *tuple = NULL, *functor = NULL;
    jk_vector *made[8] = {};
    int host[4] = {};
    jk_status status;
    (void)((status = jk_vector_create(context, "int", 4, NULL, &made[0])) ||
           (status = jk_vector_wrap(context, "int", 4, jk_vector_address(made[0]), &made[1])) ||
           (status = jk_tuple_create(context, "a, b", JK_ARGS(1, 2.0), &tuple)) ||
           (status = jk_functor_create(context, "int", "p", "return p.l + t.a;", "t",
                                       JK_ARGS(tuple), &functor)) ||
           (status = jk_view_array(made[1], 1, (int64_t[]){2}, NULL, 1, JK_ORDER_C, &made[2])) ||
           (status = jk_view_custom(context, "int", 2, "return x[i];", "x[i] = value;", "x",
                                    JK_ARGS(made[0]), &made[3])) ||
           (status = jk_view_permutation(made[2], made[3], &made[4])) ||
           (status = jk_view_zip(context, "l, r", JK_ARGS(made[3], made[4]), &made[5])) ||
           (status = jk_view_transform(made[5], "int", JK_ARG(functor), &made[6])) ||
           (status = jk_vector_slice(made[6], 0, 1, &made[7])) ||
           (status = jk_vector_write(made[3], 0, 2, host)) ||
           (status = jk_vector_read(made[7], 0, 1, host)));
    for (size_t i = 0; i < COUNT_OF(made); i++)
        jk_vector_destroy(made[i]);
    jk_object_destroy(tuple);
    jk_object_destroy(functor);
    return status;
}

// One algorithm for each way of using scratch, some with an output over their input.
static jk_status algorithms(jk_context *context)
{
    enum { N = 20000 };
    jk_arg zero = JK_ARG(0), plus = jk_arg_operator(JK_PLUS), less = jk_arg_operator(JK_LESS);
    jk_vector *x = NULL, *y = NULL, *reversed = NULL;
    jk_for *loop = NULL;
    jk_object *order = NULL;
    jk_graph *graph = NULL;
    size_t count;
    jk_status status;
    (void)((status = jk_vector_create(context, "int", N, NULL, &x)) ||
           (status = jk_vector_create(context, "int", N, NULL, &y)) ||
           (status = jk_view_reverse(x, &reversed)) || (status = jk_copy(reversed, x)) ||
           (status = jk_for_create(context, "x", "i", "return x[i];", &loop)) ||
           (status = jk_for_reduce(loop, 0, N, JK_ARGS(x), plus, zero, &(int){0}, sizeof(int))) ||
           (status = jk_select(x, NULL, zero, x, &count)) ||
           (status = jk_lower_bound(x, zero, less, &count)) ||
           (status = jk_sort_by_key(x, y, less)) ||
           (status =
                jk_functor_create(context, NULL, "a, b", "return a < b;", "", NULL, 0, &order)) ||
           (status = jk_argsort(x, JK_ARG(order), y)) ||
           (status = jk_graph_begin(context, &graph)) || (status = jk_inclusive_scan(x, plus, y)) ||
           (status = jk_graph_end(graph)) || (status = jk_graph_launch(graph, NULL)));
    jk_vector_destroy(x);
    jk_vector_destroy(y);
    jk_vector_destroy(reversed);
    jk_for_destroy(loop);
    jk_object_destroy(order);
    jk_graph_destroy(graph);
    return status;
}

// The fake's kernels have no parameters, and its variables one byte.
static jk_status modules(jk_context *context)
{
    const jk_source sources[] = {
        {.text = "__device__ char flag; __global__ void hook() { flag = 1; }"},
        {.text = "template <int N> __global__ void each() {}"}};
    const jk_module_options hooks = {.init = "hook", .final = "hook"};
    jk_module *linked = NULL, *late = NULL, *loaded = NULL;
    jk_kernel *kernel = NULL;
    char *ptx = NULL;
    jk_status status;
    fake->params = 0;
    (void)((status = jk_module_link(context, sources, 2, &hooks, &linked)) ||
           (status = jk_module_write(linked, "flag", "", 1)) ||
           (status = jk_module_create(context, sources[1].text, NULL, &late)) ||
           (status = jk_module_kernel(late, "each<3>", &kernel)) ||
           (status = jk_kernel_launch_n(kernel, 1, NULL, 0)) ||
           (status = jk_module_ptx(linked, &ptx)) ||
           (status = jk_module_load(context, ptx, strlen(ptx), NULL, &loaded)) ||
           (status = jk_module_read(loaded, "flag", &(char){0}, 1)));
    jk_module_destroy(linked);
    jk_module_destroy(late);
    jk_module_destroy(loaded);
    jk_kernel_destroy(kernel);
    jk_free(ptx);
    return status;
}

static jk_status basics(jk_context *context)
{
    enum { N = 1 << 21 };
    jk_stream *stream = NULL;
    jk_vector *x = NULL, *y = NULL;
    jk_for *loop = NULL;
    jk_kernel *kernel = NULL;
    jk_status status;
    int value = 1;
    (void)((status = jk_add_header(context, "pair.h", "struct pair { short a, b; };")) ||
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
    jk_stream_destroy(stream);
    jk_vector_destroy(x);
    jk_vector_destroy(y);
    jk_for_destroy(loop);
    jk_kernel_destroy(kernel);
    return status;
}

static jk_status run_session(session_fn *session, const char *cache_dir)
{
    jk_context *context;
    jk_status status =
        jk_context_create(&(jk_options){.device = "cuda", .cache_dir = cache_dir}, &context);
    if (status == JK_OK)
        status = session(context);
    jk_context_destroy(context);
    return status;
}

static void fail_each_driver_call(session_fn *session, const char *cache_dir, unsigned result,
                                  jk_status expected, const char *message)
{
    fake->result = result;
    int reported = 0;
    for (int nth = 1; !fake->countdown; nth++) {
        fake->has_struck = false;
        fake->countdown = nth;
        jk_status status = run_session(session, cache_dir);
        bool is_in_start_up = string_starts_with(jk_last_error(), "jk_context_create");
        cr_assert(status == JK_OK ||
                      ((status == expected || is_in_start_up) && strstr(jk_last_error(), message)),
                  "call %d: status %d: %s", nth, status, jk_last_error());
        cr_assert_eq(fake->live, 0, "call %d", nth);
        reported += status != JK_OK;
    }
    fake->countdown = 0;
    cr_assert_gt(reported, 40);
}

static void fail_each_allocation(session_fn *session, const char *cache_dir)
{
    size_t reported = 0;
    for (size_t nth = 1, struck = true; struck; nth++) {
        fault_arm(FAULT_ALLOCATION, nth);
        jk_status status = run_session(session, cache_dir);
        struck = fault_disarm();
        cr_assert(status == JK_OK || (struck && status == JK_ERROR_MEMORY), "allocation %zu: %s",
                  nth, jk_last_error());
        cr_assert_eq(fake->live, 0, "allocation %zu", nth);
        reported += status != JK_OK;
    }
    cr_assert_gt(reported, 40);
}

static void fail_everywhere(session_fn *session)
{
    skip_without_nvrtc();
    const char *cache_dir = scratch_path("cache");
    assert_ok(run_session(session, cache_dir));
    fail_each_allocation(session, cache_dir);
    fail_each_driver_call(session, cache_dir, 999, JK_ERROR_DEVICE, "injected fault");
    fake->persists = true;
    fail_each_driver_call(session, cache_dir, DRIVER_OUT_OF_MEMORY, JK_ERROR_MEMORY,
                          "injected fault");
    fail_each_driver_call(session, cache_dir, DRIVER_ILLEGAL_ADDRESS, JK_ERROR_DEVICE,
                          "device code faulted");
}

#define SESSION_TEST(session)                                                                      \
    Test(cuda_faults, session##_report_each_failed_allocation_and_driver_call_and_leak_nothing)    \
    {                                                                                              \
        fail_everywhere(session);                                                                  \
    }

SESSION_TEST(basics)
SESSION_TEST(tunables)
SESSION_TEST(views)
SESSION_TEST(algorithms)
SESSION_TEST(modules)
