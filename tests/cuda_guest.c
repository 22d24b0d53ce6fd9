// Sharing a process with other CUDA code. These need a GPU.
#include <sys/wait.h>
#include <unistd.h>

#include <jitkiln/algorithms.h>

#include "support/toolkit.h"

#if HAS_TOOLKIT
TestSuite(cuda_guest, .timeout = 120);

static CUcontext current_context(void)
{
    CUcontext context;
    assert_cuda(cuCtxGetCurrent, &context);
    return context;
}

static CUstream callers_stream(unsigned flags)
{
    CUcontext primary;
    CUstream stream;
    assert_cuda(cuDevicePrimaryCtxRetain, &primary, 0);
    assert_cuda(cuCtxSetCurrent, primary);
    assert_cuda(cuStreamCreate, &stream, flags);
    return stream;
}

static const char slow_add[] = "for (int k = 0; k < 50000; k++) atomicAdd(&x[i], 1);";

Test(cuda_guest, thread_without_a_context_is_left_without_one)
{
    skip_without_gpu();
    jk_vector *x = new_vector("int", 1, NULL);
    run_body("x", "x[i] = 5;", 1, JK_ARGS(x));
    assert_elements(x, int, 5);
    cr_assert_null(current_context());
}

Test(cuda_guest, callers_own_context_is_used_and_stays_current)
{
    skip_without_gpu();
    jk_vector *in_primary = new_vector("int", 1, NULL), *wrapped;
    jk_for *in_primary_loop = new_loop("x", "x[i] = 4;");
    CUcontext own;
    CUdeviceptr memory;
    CUresult (*create)(CUcontext *, unsigned, CUdevice) =
        dlsym(dlopen("libcuda.so.1", RTLD_NOW), "cuCtxCreate_v2");
    cr_assert_eq(create(&own, 0, 0), CUDA_SUCCESS);
    assert_cuda(cuMemAlloc, &memory, sizeof(int));

    use_options((jk_options){});
    assert_ok(jk_vector_wrap(test_context(), "int", 1, (void *)memory, &wrapped));
    run_body("x", "x[i] = 6;", 1, JK_ARGS(keep_vector(wrapped)));
    assert_ok(jk_for_launch_n(in_primary_loop, 1, JK_ARGS(in_primary)));
    cr_assert_eq(current_context(), own);

    int value;
    assert_cuda(cuMemcpyDtoH, &value, memory, sizeof value);
    cr_assert_eq(value, 6);
    assert_elements(in_primary, int, 4);
}

Test(cuda_guest, work_is_ordered_on_the_callers_stream)
{
    skip_without_gpu();
    CUstream handle = callers_stream(CU_STREAM_NON_BLOCKING);
    jk_stream *stream;
    jk_vector *x = new_vector("int", 1, NULL);
    assert_ok(jk_stream_wrap(test_context(), handle, &stream));
    cr_assert_eq(jk_stream_handle(stream), handle);
    assert_ok(jk_set_stream(test_context(), stream));
    run_body("x", slow_add, 1, JK_ARGS(x));

    int value;
    assert_cuda(cuMemcpyDtoHAsync, &value, (CUdeviceptr)jk_vector_address(x), sizeof value, handle);
    assert_cuda(cuStreamSynchronize, handle);
    cr_assert_eq(value, 50000);
    jk_stream_destroy(stream);
    assert_cuda(cuStreamDestroy, handle);
    assert_fails(jk_stream_wrap(test_context(), CU_STREAM_PER_THREAD, &stream), JK_ERROR_ARGUMENT,
                 "per-thread");
}

Test(cuda_guest, first_use_during_a_capture_is_captured)
{
    skip_without_gpu();
    CUstream handle = callers_stream(CU_STREAM_DEFAULT);
    jk_context *context = test_context();
    jk_stream *stream;
    jk_vector *x = new_vector("int", 1, NULL), *doomed;
    jk_for *loop = new_loop("x", "x[i] += step;"), *doomed_loop;
    assert_ok(jk_set_constant(context, "step", JK_ARG(3)));
    assert_ok(jk_vector_create(context, "int", 1, NULL, &doomed));
    assert_ok(jk_for_create(context, "x", "i", "x[i] = 1;", &doomed_loop));
    assert_ok(jk_for_launch_n(doomed_loop, 1, JK_ARGS(doomed)));
    assert_ok(jk_stream_wrap(context, handle, &stream));
    assert_ok(jk_set_stream(context, stream));

    CUgraph graph;
    CUgraphExec replay;
    assert_cuda(cuStreamBeginCapture, handle, CU_STREAM_CAPTURE_MODE_GLOBAL);
    assert_ok(jk_for_launch_n(loop, 1, JK_ARGS(x)));
    jk_vector_destroy(doomed);
    jk_for_destroy(doomed_loop);
    assert_fails(jk_wait(context), JK_ERROR_ARGUMENT, "captured");
    assert_fails(jk_vector_create(context, "int", 1, NULL, &doomed), JK_ERROR_ARGUMENT, "captured");
    assert_cuda(cuStreamEndCapture, handle, &graph);
    assert_cuda(cuGraphInstantiate, &replay, graph, 0);

    assert_ok(jk_set_constant(context, "step", JK_ARG(100)));
    for (int i = 0; i < 2; i++) {
        assert_cuda(cuGraphLaunch, replay, handle);
        assert_ok(jk_for_launch_n(loop, 1, JK_ARGS(x)));
    }
    assert_elements(x, int, 206);
    assert_ok(jk_wait(context));
    jk_stream_destroy(stream);
}

Test(cuda_guest, copies_events_and_replays_join_the_callers_capture)
{
    skip_without_gpu();
    CUstream handle = callers_stream(CU_STREAM_NON_BLOCKING);
    jk_context *context = test_context();
    jk_stream *stream, *side = new_stream();
    jk_vector *x = new_vector("int", 1, NULL), *y = new_vector("int", 1, NULL), *pinned;
    jk_event *event;
    jk_graph *ours;
    assert_ok(jk_vector_create_pinned(context, "int", 2, &pinned));
    int *host = jk_vector_address(keep_vector(pinned));
    assert_ok(jk_stream_wrap(context, handle, &stream));
    assert_ok(jk_event_create(context, &event));
    assert_ok(jk_graph_begin(context, &ours));
    run_body("x", "x[i] *= 2;", 1, JK_ARGS(x));
    assert_ok(jk_vector_copy_async(x, y, NULL));
    assert_ok(jk_graph_end(ours));

    CUgraph graph;
    CUgraphExec replay;
    assert_cuda(cuStreamBeginCapture, handle, CU_STREAM_CAPTURE_MODE_GLOBAL);
    assert_ok(jk_vector_write_async(x, 0, 1, host, stream));
    assert_ok(jk_event_record(event, stream));
    assert_ok(jk_stream_wait_event(side, event));
    assert_ok(jk_graph_launch(ours, side));
    assert_ok(jk_event_record(event, side));
    assert_fails(jk_event_wait(event), JK_ERROR_ARGUMENT, "captured");
    assert_ok(jk_stream_wait_event(stream, event));
    assert_ok(jk_vector_read_async(y, 0, 1, host + 1, stream));
    assert_cuda(cuStreamEndCapture, handle, &graph);
    assert_cuda(cuGraphInstantiate, &replay, graph, 0);

    for (host[0] = 1; host[0] < 3; host[0]++) {
        assert_cuda(cuGraphLaunch, replay, handle);
        assert_ok(jk_stream_wait(stream));
        cr_assert_eq(host[1], 2 * host[0]);
    }
    jk_graph_destroy(ours);
    jk_event_destroy(event);
    jk_stream_destroy(stream);
}

Test(cuda_guest, algorithms_work_inside_a_capture)
{
    enum { N = 100000 };
    skip_without_gpu();
    CUstream handle = callers_stream(CU_STREAM_DEFAULT);
    jk_stream *stream;
    jk_vector *x = new_vector("int", N, NULL);
    jk_for *refill = new_loop("x, step", "x[i] = i == 777 ? -step : step;");
    assert_ok(jk_stream_wrap(test_context(), handle, &stream));
    assert_ok(jk_set_stream(test_context(), stream));

    CUgraph graph;
    CUgraphExec replay;
    assert_cuda(cuStreamBeginCapture, handle, CU_STREAM_CAPTURE_MODE_GLOBAL);
    assert_ok(jk_sort(x, jk_arg_operator(JK_LESS)));
    assert_ok(jk_inclusive_scan(x, jk_arg_operator(JK_PLUS), x));
    assert_cuda(cuStreamEndCapture, handle, &graph);
    assert_cuda(cuGraphInstantiate, &replay, graph, 0);
    for (int step = 1; step <= 2; step++) {
        assert_ok(jk_for_launch_n(refill, N, JK_ARGS(x, step)));
        assert_cuda(cuGraphLaunch, replay, handle);
        const int *sums = read_all(x);
        cr_assert(sums[0] == -step && sums[N - 1] == (N - 2) * step);
    }
    jk_stream_destroy(stream);
}

Test(cuda_guest, memory_is_not_reused_while_any_stream_works_on_it)
{
    skip_without_gpu();
    enum { STREAMS = 70 }; // More than have bits of their own.
    jk_for *slow = new_loop("x", slow_add);
    jk_stream *streams[STREAMS];
    for (int i = 0; i < STREAMS; i++)
        streams[i] = new_stream();

    for (int i = 0; i < STREAMS; i += 23) {
        jk_vector *used;
        assert_ok(jk_vector_create(test_context(), "int", 1, NULL, &used));
        assert_ok(jk_for_launch_on(slow, streams[i], 0, 1, JK_ARGS(used)));
        jk_vector_destroy(used);
        jk_vector *next = new_vector("int", 1, NULL);
        assert_ok(jk_wait(test_context()));
        assert_elements(next, int, 0);
    }
}

Test(cuda_guest, first_use_on_a_stream_waits_for_the_zeroing)
{
    skip_without_gpu();
    jk_stream *other = new_stream();
    jk_for *slow = new_loop("x", slow_add), *quick = new_loop("x", "x[i] = 1;");
    jk_vector *busy = new_vector("int", 1, NULL);
    assert_ok(jk_for_launch_n(quick, 1, JK_ARGS(busy)));
    assert_ok(jk_for_launch_n(slow, 1, JK_ARGS(busy)));
    jk_vector *fresh = new_vector("int", 1, NULL);
    assert_ok(jk_for_launch_on(quick, other, 0, 1, JK_ARGS(fresh)));
    assert_ok(jk_wait(test_context()));
    assert_elements(fresh, int, 1);
}

Test(cuda_guest, work_stays_in_order_when_the_current_stream_is_destroyed)
{
    skip_without_gpu();
    jk_stream *stream;
    jk_vector *x = new_vector("int", 1, NULL);
    assert_ok(jk_stream_create(test_context(), &stream));
    assert_ok(jk_set_stream(test_context(), stream));
    run_body("x", slow_add, 1, JK_ARGS(x));
    jk_stream_destroy(stream);
    assert_elements(x, int, 50000);
}

Test(cuda_guest, wrapping_past_an_allocation_is_refused)
{
    skip_without_gpu();
    jk_vector *wrapped;
    assert_fails(jk_vector_wrap(test_context(), "char", (size_t)1 << 46,
                                jk_vector_address(new_vector("char", 1, NULL)), &wrapped),
                 JK_ERROR_ARGUMENT, "past the end");
}

Test(cuda_guest, fault_in_device_code_is_reported_by_the_wait)
{
    skip_without_gpu();
    run_body("address", "*(int *)address = 1;", 1, JK_ARGS((uint64_t)8));
    assert_fails(jk_wait(test_context()), JK_ERROR_DEVICE, "JITKILN_DEBUG=1");
}

Test(cuda_guest, child_forked_after_gpu_use_gets_an_error)
{
    skip_without_gpu();
    jk_vector *x = new_vector("int", 1, NULL);
    jk_for *loop = new_loop("x", "x[i]++;");
    assert_ok(jk_for_launch_n(loop, 1, JK_ARGS(x)));
    pid_t child = fork();
    if (child == 0) {
        bool refused = jk_for_launch_n(loop, 1, JK_ARGS(x)) == JK_ERROR_UNAVAILABLE &&
                       strstr(jk_last_error(), "fork");
        jk_vector_destroy(x);
        _exit(!refused);
    }
    int status;
    cr_assert_eq(waitpid(child, &status, 0), child);
    cr_assert_eq(status, 0);
    assert_elements(x, int, 1);
}
#else
TOOLKIT_SKIPPED(cuda_guest)
#endif
