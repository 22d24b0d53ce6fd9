// Copying, and the checks that all the algorithms share.
#include "../builtin_headers/jitkiln/algorithms/sizes.h"
#include "support/numbers.h"

Test(copy, with_views_it_is_sequence_gather_scatter_and_transform)
{
    jk_vector *x = new_vector("float", 4, NULL), *y = new_vector("int", 4, NULL);
    jk_vector *where = new_vector("int", 2, (int[]){3, 1});
    assert_ok(jk_copy(NEW_VIEW(jk_view_counter, test_context(), 4, JK_ARG(10), JK_ARG(10)), x));
    assert_ok(jk_fill(y, JK_ARG(-1.0)));
    assert_ok(jk_copy(NEW_VIEW(jk_view_permutation, x, where), new_slice(y, 0, 2)));
    assert_elements(y, int, 40, 20, -1, -1);
    assert_ok(jk_fill(NEW_VIEW(jk_view_permutation, x, where), JK_ARG(0)));
    assert_ok(jk_copy(NEW_VIEW(jk_view_transform, x, NULL, OPERATOR(NEGATE)), x));
    assert_ok(jk_swap(x, y));
    assert_elements(x, float, 40, 20, -1, -1);
    assert_elements(y, int, -10, 0, -30, 0);
}

Test(copy, overlapping_input_is_read_first)
{
    enum { N = 100000 };
    jk_vector *x = new_vector("int", N, NULL), *head = new_slice(x, 0, N - 1),
              *tail = new_slice(x, 1, N - 1);
    run_body("x", "x[i] = i * i % 1000;", N, JK_ARGS(x));
    assert_ok(jk_copy(NEW_VIEW(jk_view_reverse, x), x));
    jk_vector *pairs = NEW_VIEW(jk_view_zip, test_context(), "before, now", JK_ARGS(head, tail));
    assert_ok(jk_copy(
        NEW_VIEW(jk_view_transform, pairs, "int", new_functor("p", "return p.now - p.before;")),
        tail));

    const int *got = read_all(x);
    int wrong = 0;
    for (int64_t i = 1, from = N - 2; i < N; i++, from--)
        wrong += got[i] != from * from % 1000 - (from + 1) * (from + 1) % 1000;
    cr_assert_eq(wrong, 0);
}

Test(copy, in_step_overlap_needs_no_scratch)
{
    jk_vector *odd = NEW_VIEW(jk_view_strided, new_vector("int", 4, (int[]){1, 2, 3, 4}), 2);
    assert_ok(jk_copy(NEW_VIEW(jk_view_transform, odd, NULL, OPERATOR(NEGATE)), odd));
    cr_assert_eq(stats_of(test_context()).compiles, 1);
    assert_elements(odd, int, -1, -3);
}

Test(copy, refused_calls_change_nothing)
{
    jk_context *context = test_context();
    jk_vector *x = new_vector("int", 3, (int[]){3, 2, 1}), *foreign;
    jk_vector *fixed = NEW_VIEW(jk_view_constant, context, 3, JK_ARG(1));
    jk_object *peeking;
    assert_ok(
        jk_functor_create(context, NULL, "a, b", "return x[a] < x[b];", "x", JK_ARGS(x), &peeking));
    assert_ok(jk_vector_create(new_context((jk_options){}), "int", 3, NULL, &foreign));

    assert_fails(jk_copy(new_slice(fixed, 0, 2), x), JK_ERROR_ARGUMENT,
                 "`out` has 3 elements, and must have 2");
    assert_fails(jk_copy(keep_vector(foreign), x), JK_ERROR_ARGUMENT, "another context");
    assert_fails(jk_fill(NEW_VIEW(jk_view_zip, context, "a, b", JK_ARGS(x, fixed)), JK_ARG(0)),
                 JK_ERROR_ARGUMENT, "read-only");
    assert_fails(jk_fill(x, JK_ARG(fixed)), JK_ERROR_ARGUMENT, "must be a value");
    assert_fails(jk_swap(new_slice(x, 0, 2), new_slice(x, 1, 2)), JK_ERROR_ARGUMENT, "overlaps");
    assert_fails(jk_sort_by_key(x, x, OPERATOR(LESS)), JK_ERROR_ARGUMENT, "overlaps");
    assert_fails(jk_sort(x, JK_ARG(keep_value(peeking))), JK_ERROR_ARGUMENT,
                 "`less` holds a vector that overlaps");
    assert_fails(jk_sort(x, new_functor("a, b", "return a.oops;")), JK_ERROR_COMPILE, "functor:1:");
    assert_fails(jk_argsort(x, new_functor("a, b", "return a.oops;"), x), JK_ERROR_COMPILE,
                 "functor:1:");
    assert_fails(
        jk_argsort(new_vector("int", 129, NULL), OPERATOR(LESS), new_vector("int8_t", 129, NULL)),
        JK_ERROR_ARGUMENT, "reach 128");
    assert_elements(x, int, 3, 2, 1);
}

Test(copy, algorithms_can_be_recorded_and_replayed)
{
    enum { N = 40000 };
    jk_vector *x = new_vector("int", N, NULL), *total = new_vector("int64_t", 1, NULL);
    jk_graph *graph;
    size_t count;
    assert_ok(jk_graph_begin(test_context(), &graph));
    assert_ok(jk_sort(x, OPERATOR(GREATER)));
    assert_ok(jk_select(x, NULL, OPERATOR(IDENTITY), x, NULL));
    assert_ok(jk_inclusive_scan(x, OPERATOR(MIN), x));
    assert_ok(jk_reduce_to(x, OPERATOR(PLUS), JK_ARG(0), total));
    assert_fails(jk_count(x, JK_ARG(0), &count), JK_ERROR_ARGUMENT, "graph");
    assert_ok(jk_graph_end(graph));

    for (int64_t step = 1; step <= 3; step++) {
        assert_ok(
            jk_copy(NEW_VIEW(jk_view_counter, test_context(), N, JK_ARG(1), JK_ARG(step)), x));
        assert_ok(jk_graph_launch(graph, NULL));
        assert_elements(total, int64_t, N + step * N * (N - 1) / 2);
    }
    jk_graph_destroy(graph);
}

// A bundle holds kernels that were compiled for these sizes, and later releases must launch them.
Test(copy, sizes_that_baked_kernels_rely_on_stay_fixed)
{
    const int sizes[] = {JK_TILE_THREADS,     JK_RADIX_THREADS,  JK_COUNT_THREADS,
                         JK_MAX_STAGED_BYTES, JK_TILE_ITEMS(1),  JK_TILE_ITEMS(2),
                         JK_TILE_ITEMS(4),    JK_TILE_ITEMS(12), JK_MERGE_ITEMS(16),
                         JK_RADIX_ITEMS(4),   JK_RADIX_ITEMS(8), JK_RADIX_ITEMS(16),
                         JK_RADIX_ITEMS(24)};
    const int released[] = {256, 384, 1024, 128, 48, 40, 44, 9, 7, 20, 16, 10, 6};
    cr_assert_arr_eq(sizes, released, sizeof released);
}
