// Events, pinned vectors and asynchronous copies.
#include "base/thread.h"
#include "support/fixture.h"

static const char slow_add[] = "for (int k = 0; k < 50000; k++) atomicAdd(&x[i], 1);";

static jk_event *new_event(void)
{
    jk_event *event;
    assert_ok(jk_event_create(test_context(), &event));
    return event;
}

static jk_vector *new_pinned(size_t count)
{
    jk_vector *vector;
    assert_ok(jk_vector_create_pinned(test_context(), "int", count, &vector));
    return keep_vector(vector);
}

Test(stream, current_one_is_what_was_set_until_it_is_destroyed)
{
    jk_stream *stream, *current;
    assert_ok(jk_stream_create(test_context(), &stream));
    assert_ok(jk_get_stream(test_context(), &current));
    cr_assert_null(current);
    assert_ok(jk_set_stream(test_context(), stream));
    assert_ok(jk_get_stream(test_context(), &current));
    cr_assert_eq(current, stream);
    jk_stream_destroy(stream);
    assert_ok(jk_get_stream(test_context(), &current));
    cr_assert_null(current);
}

Test(stream, event_orders_one_stream_and_the_host_after_another)
{
    jk_stream *first = new_stream(), *second = new_stream();
    jk_vector *x = new_vector("int", 1, NULL), *seen = new_pinned(1);
    jk_event *added = new_event(), *copied = new_event();
    assert_ok(jk_for_launch_on(new_loop("x", slow_add), first, 0, 1, JK_ARGS(x)));
    assert_ok(jk_event_record(added, first));
    assert_ok(jk_stream_wait_event(second, added));
    jk_event_destroy(added);
    assert_ok(jk_vector_copy_async(x, seen, second));
    assert_ok(jk_event_record(copied, second));
    assert_ok(jk_event_wait(copied));

    bool reached = false;
    assert_ok(jk_event_query(copied, &reached));
    cr_assert(reached);
    cr_assert_eq(*(int *)jk_vector_address(seen), 50000);
    jk_event_destroy(copied);
}

Test(stream, event_is_not_reached_while_earlier_work_runs)
{
    skip_without_gpu();
    jk_vector *go = new_pinned(1);
    jk_event *event = new_event();
    bool reached = true;
    assert_ok(
        jk_for_launch_n(new_loop("go", "while (!*(volatile int *)go.data()) {}"), 1, JK_ARGS(go)));
    jk_status status = jk_event_record(event, NULL) | jk_event_query(event, &reached);
    *(volatile int *)jk_vector_address(go) = 1;
    assert_ok(status);
    cr_assert_not(reached);
    assert_ok(jk_event_wait(event));
    jk_event_destroy(event);
}

Test(stream, elapsed_time_lies_within_the_hosts_and_needs_recorded_events)
{
    jk_event *start = new_event(), *end = new_event();
    double elapsed_ms;
    assert_ok(jk_event_wait(start));
    uint64_t before_ns = monotonic_ns();
    assert_ok(jk_event_record(start, NULL));
    assert_fails(jk_event_elapsed_ms(start, end, &elapsed_ms), JK_ERROR_ARGUMENT, "`end` has not");
    run_body("x", slow_add, 1, JK_ARGS(new_vector("int", 1, NULL)));
    assert_ok(jk_event_record(end, NULL));
    assert_ok(jk_event_elapsed_ms(start, end, &elapsed_ms));
    cr_assert_gt(elapsed_ms, 0);
    cr_assert_leq(elapsed_ms * 1e6, 1.01 * (double)(monotonic_ns() - before_ns));
    jk_event_destroy(start);
    jk_event_destroy(end);
}

Test(stream, copies_are_ordered_with_launches_from_pinned_and_plain_memory)
{
    jk_stream *stream = new_stream();
    jk_vector *x = new_vector("int", 4, NULL), *y = new_vector("int", 4, NULL);
    int plain[] = {1, 2, 3}, *pinned = jk_vector_address(new_pinned(4));
    assert_ok(jk_vector_write_async(x, 1, 3, plain, stream));
    assert_ok(jk_for_launch_on(new_loop("x", "x[i] *= 10;"), stream, 0, 4, JK_ARGS(x)));
    assert_ok(jk_vector_copy_async(x, y, stream));
    assert_ok(jk_vector_read_async(y, 2, 2, pinned + 1, stream));
    assert_ok(jk_vector_read_async(y, 4, 0, NULL, stream));
    assert_ok(jk_stream_wait(stream));
    cr_assert_arr_eq(pinned, ((int[]){0, 20, 30, 0}), 4 * sizeof(int));
}

Test(stream, pinned_vector_is_used_in_place_and_views_are_copied)
{
    jk_vector *pinned = new_pinned(3), *x = new_vector("int", 3, NULL);
    cr_assert_eq(stats_of(test_context()).vector_bytes, 3 * sizeof(int));
    cr_assert_eq(jk_vector_count(new_pinned(0)), 0);
    run_body("x", "x[i] += i + 1;", 3, JK_ARGS(pinned));
    assert_ok(jk_vector_copy_async(NEW_VIEW(jk_view_reverse, pinned), x, NULL));
    assert_elements(x, int, 3, 2, 1);
}

Test(stream, bad_copies_and_events_are_refused)
{
    jk_vector *x = new_vector("int", 4, NULL), *made;
    int host[4];
    assert_fails(jk_vector_read_async(x, 2, 3, host, NULL), JK_ERROR_ARGUMENT, "out of range");
    assert_fails(jk_vector_write_async(x, 0, 1, NULL, NULL), JK_ERROR_ARGUMENT, "`host` is NULL");
    assert_fails(jk_vector_read_async(NEW_VIEW(jk_view_reverse, x), 0, 1, host, NULL),
                 JK_ERROR_ARGUMENT, "a view");
    assert_fails(jk_vector_copy_async(new_vector("float", 4, NULL), x, NULL), JK_ERROR_ARGUMENT,
                 "4 elements of float");
    assert_fails(jk_vector_copy_async(new_slice(x, 0, 3), x, NULL), JK_ERROR_ARGUMENT,
                 "3 elements");
    assert_fails(jk_vector_copy_async(new_slice(x, 1, 3), new_slice(x, 0, 3), NULL),
                 JK_ERROR_ARGUMENT, "overlap");
    assert_fails(jk_vector_create_pinned(test_context(), "int", SIZE_MAX / 3, &made),
                 JK_ERROR_ARGUMENT, "overflows");
    assert_fails(jk_event_record(NULL, NULL), JK_ERROR_ARGUMENT, "`event` is NULL");

    jk_event *foreign;
    assert_ok(jk_event_create(new_context((jk_options){}), &foreign));
    assert_fails(jk_event_record(foreign, new_stream()), JK_ERROR_ARGUMENT, "another context");
    jk_event_destroy(foreign);
}
