// Faulting code and exhausted memory, on the real device. cuda_faults.c has a failing driver.
#include "support/module.h"

#include <jitkiln/algorithms.h>

// A GPU reports a fault at the next wait, and then in every call.
static void assert_faults(jk_status status)
{
    assert_fails(status == JK_OK ? jk_wait(test_context()) : status, JK_ERROR_DEVICE,
                 on_gpu() ? "device code faulted" : "trap");
}

static jk_vector *trapping_view(void)
{
    return NEW_VIEW(jk_view_transform, new_vector("int", 2, NULL), NULL,
                    new_functor("a", "__trap(); return a;"));
}

Test(device_errors, fault_in_reading_a_view)
{
    assert_faults(jk_vector_read(trapping_view(), 0, 1, &(int){0}));
}

Test(device_errors, fault_in_an_algorithm)
{
    assert_faults(
        jk_reduce(trapping_view(), jk_arg_operator(JK_PLUS), JK_ARG(0), &(int){0}, sizeof(int)));
}

Test(device_errors, fault_in_a_replay)
{
    jk_graph *graph;
    assert_ok(jk_graph_begin(test_context(), &graph));
    run_body("a", "__trap();", 1, JK_ARGS(0));
    assert_ok(jk_graph_end(graph));
    assert_faults(jk_graph_launch(graph, NULL));
    jk_graph_destroy(graph);
}

Test(device_errors, fault_in_tuning)
{
    jk_kernel *tuned;
    assert_faults(jk_kernel_tune(new_kernel("", "__trap();"), &(jk_tuning){.launch.grid.x = 1},
                                 NULL, 0, &(jk_choice){}, &tuned));
    cr_assert_null(tuned);
}

Test(device_errors, fault_in_an_init_kernel)
{
    jk_module *module;
    assert_faults(jk_module_create(test_context(), "__global__ void start() { __trap(); }",
                                   &(jk_module_options){.init = "start"}, &module));
    cr_assert_null(module);
}

Test(device_errors, after_a_fault_on_a_gpu_every_kind_of_call_says_so)
{
    skip_without_gpu();
    jk_context *context = test_context();
    jk_module *module = new_module("__device__ int v;", (jk_module_options){});
    jk_vector *x = new_vector("int", 1, NULL), *made;
    jk_stream *stream = new_stream();
    jk_event *event;
    int number;
    assert_ok(jk_event_create(context, &event));
    run_body("p", "*p = 1;", 1, JK_ARGS(jk_arg_pointer("int *", NULL)));
    assert_faults(JK_OK);

#define assert_refused(call) assert_fails(call, JK_ERROR_DEVICE, "device code faulted")
    assert_refused(jk_for_launch_n(new_loop("x", "x[i] = 1;"), 1, JK_ARGS(x)));
    assert_refused(jk_vector_create(context, "int", 1, NULL, &made));
    assert_refused(jk_vector_create_pinned(context, "int", 1, &made));
    assert_refused(jk_vector_read(x, 0, 1, &number));
    assert_refused(jk_stream_wait(stream));
    assert_refused(jk_event_record(event, stream));
    assert_refused(jk_module_read(module, "v", &number, sizeof number));
    assert_refused(jk_fill(x, JK_ARG(1)));
    jk_event_destroy(event);
}

Test(device_errors, scratch_that_does_not_fit_is_an_error_and_the_context_goes_on)
{
    const size_t count = (size_t)1 << 42;
    jk_vector *vast = NEW_VIEW(jk_view_discard, test_context(), "int", count), *made;
#define assert_exhausts(call) assert_fails(call, JK_ERROR_MEMORY, "out of device memory")
    assert_exhausts(jk_vector_create(test_context(), "int", count, NULL, &made));
    assert_exhausts(jk_vector_read(vast, 0, count, &(int){0}));
    assert_exhausts(jk_sort(vast, jk_arg_operator(JK_LESS)));
    assert_exhausts(jk_sort(vast, new_functor("a, b", "return a < b;")));
    cr_assert_eq(stats_of(test_context()).vector_bytes, 0);

    jk_vector *x = new_vector("int", 1, NULL);
    assert_ok(jk_fill(x, JK_ARG(7)));
    assert_elements(x, int, 7);
}
