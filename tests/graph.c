#include <pthread.h>

#include "support/fixture.h"

static jk_graph *begin(void)
{
    jk_graph *graph;
    assert_ok(jk_graph_begin(test_context(), &graph));
    return graph;
}

static void replay_a_mixed_sequence(void)
{
    jk_vector *x = new_vector("int", 4, NULL), *y = new_vector("int", 4, NULL), *pinned;
    assert_ok(jk_vector_create_pinned(test_context(), "int", 4, &pinned));
    int in[4] = {}, *out = jk_vector_address(keep_vector(pinned));
    jk_for *grid;
    assert_ok(
        jk_for_create(test_context(), "x", "row, column", "x[2 * row + column] += row;", &grid));

    jk_graph *graph = begin();
    assert_ok(jk_vector_write_async(x, 0, 4, in, NULL));
    assert_ok(jk_for_launch_on(new_loop("x", "x[i] *= 10;"), new_stream(), 1, 4, JK_ARGS(x)));
    assert_ok(jk_for_launch_nd(keep_loop(grid), NULL, 2, NULL, (int64_t[]){2, 2}, JK_ARGS(x)));
    assert_ok(jk_kernel_launch(new_kernel("x", "x[threadIdx.x] += 100;"),
                               &(jk_launch){.grid.x = 1, .block.x = 2}, JK_ARGS(x)));
    assert_ok(jk_vector_copy_async(NEW_VIEW(jk_view_reverse, x), y, NULL));
    assert_ok(jk_vector_copy_async(y, x, NULL));
    assert_ok(jk_vector_read_async(x, 0, 4, out, NULL));
    assert_ok(jk_graph_end(graph));
    cr_assert_eq(jk_graph_step_count(graph), 7);
    assert_elements(x, int, 0, 0, 0, 0);

    jk_stream *streams[] = {NULL, new_stream()};
    for (int round = 0; round < 2; round++) {
        memcpy(in, (int[]){round, 2, 3, 4 + round}, sizeof in);
        assert_ok(jk_graph_launch(graph, streams[round]));
        assert_ok(jk_wait(test_context()));
        cr_assert_arr_eq(out, ((int[]){41 + 10 * round, 31, 120, 100 + round}), sizeof in);
    }
    jk_graph_destroy(graph);
}

Test(graph, launches_and_copies_run_in_order_at_each_replay_and_not_before)
{
    replay_a_mixed_sequence();
}

Test(graph, debug_mode_replays_alike_and_names_the_step_that_faults)
{
    use_options((jk_options){.debug = JK_ON});
    replay_a_mixed_sequence();
    jk_vector *x = new_vector("int", 2, NULL);
    jk_graph *graph = begin();
    run_body("at, x", "x[at] = 1;", 1, JK_ARGS(0, x));
    assert_ok(jk_graph_end(graph));
    assert_ok(jk_graph_set(graph, "at", JK_ARG(2)));
    assert_fails(jk_graph_launch(graph, NULL), JK_ERROR_DEVICE,
                 "step 0: loop: index 2 is out of range for x");
    jk_graph_destroy(graph);
}

Test(graph, values_change_in_all_steps_or_one_and_queued_replays_keep_theirs)
{
    jk_vector *x = new_vector("long long", 1, NULL);
    jk_for *append = new_loop("digit, x", "x[i] = 10 * x[i] + digit;");
    jk_graph *graph = begin();
    assert_ok(jk_for_launch_n(append, 1, JK_ARGS(1, x)));
    assert_ok(jk_for_launch_n(append, 0, JK_ARGS(9, x))); // A step too, so that numbers hold.
    assert_ok(jk_for_launch_n(append, 1, JK_ARGS(2, x)));
    assert_ok(jk_graph_end(graph));

    assert_ok(jk_graph_launch(graph, NULL));
    assert_ok(jk_graph_set(graph, "digit", JK_ARG(3)));
    assert_ok(jk_graph_launch(graph, NULL));
    assert_ok(jk_graph_set_step(graph, 2, "digit", JK_ARG(4)));
    assert_ok(jk_graph_launch(graph, NULL));
    assert_ok(jk_graph_launch(graph, NULL));
    jk_graph_destroy(graph);
    assert_elements(x, long long, 12333434);
    cr_assert_eq(stats_of(test_context()).compiles, 1);
}

Test(graph, bad_change_is_refused_and_changes_no_step)
{
    jk_vector *x = new_vector("float", 1, NULL);
    jk_for *add = new_loop("a, x", "x[i] += a;");
    jk_graph *graph = begin();
    assert_ok(jk_for_launch_n(add, 1, JK_ARGS(1.0f, x)));
    assert_ok(jk_for_launch_n(add, 1, JK_ARGS(2.0, x)));
    assert_fails(jk_graph_set(graph, "a", JK_ARG(5.0f)), JK_ERROR_ARGUMENT, "not ready");
    assert_ok(jk_graph_end(graph));

    assert_fails(jk_graph_set(graph, "a", JK_ARG(5.0f)), JK_ERROR_ARGUMENT,
                 "step 1, a was recorded as double, and cannot become float");
    assert_fails(jk_graph_set(graph, "b", JK_ARG(5.0f)), JK_ERROR_ARGUMENT, "no step has");
    assert_fails(jk_graph_set(graph, "x", JK_ARG(x)), JK_ERROR_ARGUMENT, "holds a vector");
    assert_fails(jk_graph_set(graph, "a", jk_arg_type("float")), JK_ERROR_ARGUMENT, "type alone");
    assert_fails(jk_graph_set(graph, NULL, JK_ARG(1)), JK_ERROR_ARGUMENT, "`name` is NULL");
    assert_fails(jk_graph_set_step(graph, 2, "a", JK_ARG(1)), JK_ERROR_ARGUMENT, "no step 2");
    assert_fails(jk_graph_set_step(graph, 0, "i", JK_ARG(1)), JK_ERROR_ARGUMENT, "no parameter");
    assert_ok(jk_graph_launch(graph, NULL));
    assert_elements(x, float, 3);
    jk_graph_destroy(graph);
}

Test(graph, fast_shape_stays_right_when_its_bound_changes)
{
    enum { N = 1 << 16 };
    float *ones = test_memory(N * sizeof *ones);
    for (int i = 0; i < N; i++)
        ones[i] = 1;
    jk_vector *x = new_vector("float", N, ones), *y = new_vector("float", N, NULL);
    jk_for *stencil = new_loop("n, x, y", "if (i > 0 && i < n - 1) y[i] = x[i - 1] + x[i + 1];");
    assert_ok(jk_for_set_shape(stencil, JK_SHAPE_PACKED));
    jk_graph *graph = begin();
    assert_ok(jk_for_launch_n(stencil, N, JK_ARGS((int)N, x, y)));
    assert_ok(jk_graph_end(graph));
    assert_ok(jk_graph_set(graph, "n", JK_ARG(10001)));
    assert_ok(jk_graph_launch(graph, NULL));
    const float *got = read_all(y);
    for (int i = 0; i < N; i++)
        cr_assert_eq(got[i], i > 0 && i < 10000 ? 2 : 0, "at %d", i);
    jk_graph_destroy(graph);
}

Test(graph, replay_sees_the_constants_as_last_set_and_compiles_nothing)
{
    jk_context *context = test_context();
    jk_vector *x = new_vector("int", 1, NULL), *other = new_vector("int", 1, NULL);
    assert_ok(jk_set_constant(context, "digit", JK_ARG(1)));
    assert_ok(jk_set_constant(context, "out", JK_ARG(x)));
    jk_for *append = new_loop("", "out[i] = 10 * out[i] + digit;");
    jk_graph *graph = begin();
    assert_ok(jk_for_launch_n(append, 1, NULL, 0));
    assert_ok(jk_kernel_launch(new_kernel("", "out[0] = 10 * out[0] + digit + 1;"),
                               &(jk_launch){.grid.x = 1, .block.x = 1}, NULL, 0));
    assert_ok(jk_graph_end(graph));
    assert_ok(jk_add_code(context, "int unused() { return 0; }"));
    assert_ok(jk_for_launch_n(append, 1, NULL, 0)); // Retires the variant that was recorded.
    uint64_t compiles = stats_of(context).compiles;

    for (int digit = 3; digit <= 5; digit += 2) {
        assert_ok(jk_set_constant(context, "digit", JK_ARG(digit)));
        assert_ok(jk_graph_launch(graph, NULL));
    }
    assert_ok(jk_set_constant(context, "out", JK_ARG(other)));
    assert_ok(jk_graph_launch(graph, new_stream()));
    assert_ok(jk_wait(context));
    assert_elements(x, int, 13456);
    assert_elements(other, int, 56);
    cr_assert_eq(stats_of(context).compiles, compiles);
    jk_graph_destroy(graph);
}

Test(graph, keeps_alive_all_that_it_uses_and_no_longer)
{
    jk_vector *out = new_vector("int", 2, NULL), *source, *view;
    jk_for *loop;
    jk_graph *graph = begin();
    assert_ok(jk_vector_create(test_context(), "int", 2, (int[]){1, 2}, &source));
    assert_ok(jk_view_reverse(source, &view));
    assert_ok(jk_for_create(test_context(), "view, out", "i", "out[i] += view[i];", &loop));
    assert_ok(jk_for_launch_n(loop, 2, JK_ARGS(view, out)));
    jk_vector_destroy(source);
    jk_vector_destroy(view);
    jk_for_destroy(loop);
    assert_ok(jk_graph_end(graph));

    cr_assert_eq(stats_of(test_context()).vector_bytes, 4 * sizeof(int));
    assert_ok(jk_graph_launch(graph, new_stream()));
    jk_graph_destroy(graph);
    cr_assert_eq(stats_of(test_context()).vector_bytes, 2 * sizeof(int));
    assert_ok(jk_wait(test_context()));
    assert_elements(out, int, 2, 1);
}

Test(graph, calls_that_cannot_be_steps_are_refused_and_the_recording_goes_on)
{
    jk_vector *x = new_vector("int", 1, NULL);
    jk_for *loop = new_loop("x", "x[i]++;");
    jk_event *event;
    jk_graph *empty = begin(), *nested;
    assert_ok(jk_graph_end(empty));
    assert_ok(jk_graph_launch(empty, NULL));
    assert_ok(jk_event_create(test_context(), &event));

    jk_graph *graph = begin();
    assert_fails(jk_graph_begin(test_context(), &nested), JK_ERROR_ARGUMENT, "already recording");
    assert_fails(jk_wait(test_context()), JK_ERROR_ARGUMENT, "is recording");
    assert_fails(jk_vector_read(x, 0, 1, &(int){0}), JK_ERROR_ARGUMENT, "is recording");
    assert_fails(jk_vector_write(NEW_VIEW(jk_view_reverse, x), 0, 1, &(int){0}), JK_ERROR_ARGUMENT,
                 "is recording");
    assert_fails(jk_stream_wait(new_stream()), JK_ERROR_ARGUMENT, "is recording");
    assert_fails(jk_event_record(event, NULL), JK_ERROR_ARGUMENT, "is recording");
    assert_fails(jk_graph_launch(empty, NULL), JK_ERROR_ARGUMENT, "is recording");
    assert_fails(jk_graph_launch(graph, NULL), JK_ERROR_ARGUMENT, "not ready");
    assert_fails(jk_for_launch_n(loop, 1, NULL, 0), JK_ERROR_ARGUMENT, "takes 1 argument");
    assert_ok(jk_for_launch_n(loop, 1, JK_ARGS(x)));
    assert_ok(jk_graph_end(graph));
    assert_fails(jk_graph_end(graph), JK_ERROR_ARGUMENT, "already ended");
    assert_ok(jk_graph_launch(graph, NULL));

    jk_graph_destroy(begin());
    assert_ok(jk_for_launch_n(loop, 1, JK_ARGS(x)));
    assert_elements(x, int, 2);
    jk_graph_destroy(graph);
    jk_graph_destroy(empty);
    jk_event_destroy(event);
}

enum { THREADS = 4, REPLAYS = 50 };

struct shared_job {
    jk_for *loop;
    jk_vector *x;
    jk_graph *common;
};

static void *record_and_replay(void *argument)
{
    struct shared_job *job = argument;
    jk_graph *own;
    jk_status status = jk_for_launch_n(job->loop, 1, JK_ARGS(1, job->x));
    status |= jk_graph_begin(test_context(), &own);
    status |= jk_for_launch_n(job->loop, 1, JK_ARGS(1, job->x));
    status |= jk_graph_end(own);
    for (int i = 0; i < REPLAYS; i++) {
        status |= jk_set_constant(test_context(), "nonzero", JK_ARG(i + 1));
        status |= jk_graph_set(job->common, "a", JK_ARG(i % 2 ? 1 : -1));
        status |= jk_graph_launch(own, NULL) | jk_graph_launch(job->common, NULL);
    }
    jk_graph_destroy(own);
    return status == JK_OK ? NULL : job;
}

Test(graph, threads_record_apart_and_share_replays)
{
    assert_ok(jk_set_constant(test_context(), "nonzero", JK_ARG(1)));
    struct shared_job job = {new_loop("a, x", "atomicAdd(&x[i], a * a * !!nonzero);"),
                             new_vector("int", 1, NULL), begin()};
    assert_ok(jk_for_launch_n(job.loop, 1, JK_ARGS(1, job.x)));
    assert_ok(jk_graph_end(job.common));

    jk_graph *bystander = begin();
    pthread_t threads[THREADS];
    for (int i = 0; i < THREADS; i++)
        cr_assert_eq(pthread_create(&threads[i], NULL, record_and_replay, &job), 0);
    for (int i = 0; i < THREADS; i++) {
        void *failed;
        pthread_join(threads[i], &failed);
        cr_assert_null(failed);
    }
    cr_assert_eq(jk_graph_step_count(bystander), 0);
    jk_graph_destroy(bystander);
    jk_graph_destroy(job.common);
    assert_elements(job.x, int, THREADS * (1 + 2 * REPLAYS));
}
