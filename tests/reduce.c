#include <math.h>

#include "base/array.h"
#include "support/numbers.h"

Test(reduce, composes_in_order_at_every_size)
{
    jk_arg op = use_structs();
    uint64_t seed = 1;
    for (size_t place = 0, n; next_size(2048, &place, &n);) {
        struct affine *host = random_affines(&seed, n), initial = {3, 5}, expected = initial, got;
        for (size_t i = 0; i < n; i++)
            expected = compose(expected, host[i]);
        assert_ok(jk_reduce(loosely_placed(&seed, "affine", n, host), op,
                            jk_arg_value("affine", &initial, sizeof initial), &got, sizeof got));
        cr_assert(got.scale == expected.scale && got.shift == expected.shift, "of %zu", n);
    }
}

Test(reduce, sums_counts_and_finds_among_bytes_at_every_size)
{
    uint64_t seed = 2;
    for (size_t place = 0, n; next_size(16384, &place, &n);) {
        uint8_t *host = random_elements(&seed, n, 1, 200);
        if (n)
            host[n - 1 - random_below(&seed, n) / 4] = 255;
        int64_t sum = -7, got;
        size_t sevens = 0, least = 0, most = 0, answer;
        for (size_t i = 0; i < n; i++) {
            sum += host[i];
            sevens += host[i] == 7;
            least = host[i] < host[least] ? i : least;
            most = host[i] > host[most] ? i : most;
        }

        jk_vector *x = loosely_placed(&seed, "uint8_t", n, host);
        assert_ok(jk_reduce(x, OPERATOR(PLUS), JK_ARG(-7LL), &got, sizeof got));
        cr_assert_eq(got, sum, "of %zu", n);
        assert_ok(jk_count(x, JK_ARG(7), &answer));
        cr_assert_eq(answer, sevens);
        assert_ok(jk_min_element(x, OPERATOR(LESS), &answer));
        cr_assert_eq(answer, least);
        assert_ok(jk_max_element(x, OPERATOR(LESS), &answer));
        cr_assert_eq(answer, most);
        assert_ok(jk_find(x, JK_ARG(255), &answer));
        cr_assert_eq(answer, most);
        assert_ok(jk_find(x, JK_ARG(254), &answer));
        cr_assert_eq(answer, n);
    }
}

Test(reduce, float_sum_has_the_same_bits_on_every_run_and_at_any_alignment)
{
    enum { N = 300007 };
    uint64_t seed = 3;
    float *host = test_memory(N * sizeof *host), first = 0, again;
    double exact = 0;
    for (size_t i = 0; i < N; i++)
        exact += host[i] = (float)random_below(&seed, 1000000) / 7;
    for (int run = 0; run < 10; run++) {
        assert_ok(jk_reduce(loosely_placed(&seed, "float", N, host), OPERATOR(PLUS), JK_ARG(0.0f),
                            &again, sizeof again));
        first = run ? first : again;
        cr_assert_eq(again, first);
    }
    cr_assert_lt(fabs(first / exact - 1), 1e-6);
}

Test(reduce, takes_views_tuples_halves_and_large_elements)
{
    use_structs();
    jk_context *context = test_context();
    jk_vector *counter = NEW_VIEW(jk_view_counter, context, 100, JK_ARG(1), JK_ARG(1));
    jk_vector *halves = new_vector("half", 100, NULL), *out = new_vector("double", 1, NULL);
    assert_ok(jk_copy(counter, halves));
    assert_ok(jk_reduce_to(
        NEW_VIEW(jk_view_transform, halves, "float", new_functor("x", "return x * 0.5f;")),
        OPERATOR(PLUS), JK_ARG(1), out));
    assert_elements(out, double, 2526);

    jk_object *initial;
    int range[2];
    assert_ok(jk_tuple_create(context, "least, most", JK_ARGS(50, 50), &initial));
    assert_ok(jk_reduce(
        NEW_VIEW(jk_view_zip, context, "a, b", JK_ARGS(counter, halves)),
        new_functor("x, y", "return decltype(x){min(x.least, y.least), max(x.most, y.most)};"),
        JK_ARG(keep_value(initial)), range, sizeof range));
    cr_assert(range[0] == 1 && range[1] == 100);

    uint64_t seed = 4;
    struct bulky *host = random_elements(&seed, 3000, sizeof *host, 100), total = {};
    host[2999].rest[38] = 9;
    int expected = 0;
    for (size_t i = 0; i < 3000; i++)
        expected += host[i].key;
    assert_ok(jk_reduce(new_vector("bulky", 3000, host),
                        new_functor("x, y", "y.key += x.key; return y;"),
                        jk_arg_value("bulky", &total, sizeof total), &total, sizeof total));
    cr_assert(total.key == expected && total.rest[38] == 9);
}

Test(reduce, loop_reduces_what_its_body_returns)
{
    jk_vector *x = new_vector("float", 4, (float[]){1, -2, 3, 4});
    jk_for *loop =
        new_loop("x, shift", "if (x[i + shift] < 0) return 0;\nreturn x[i + shift] * i;");
    double sum;
    assert_ok(
        jk_for_reduce(loop, -2, 2, JK_ARGS(x, 2), OPERATOR(PLUS), JK_ARG(0.5), &sum, sizeof sum));
    cr_assert_eq(sum, 2.5);
    assert_fails(jk_for_reduce(new_loop("", "\nreturn oops;"), 0, 1, NULL, 0, OPERATOR(PLUS),
                               JK_ARG(0.5), &sum, sizeof sum),
                 JK_ERROR_COMPILE, "loop:2:8");
}

Test(reduce, goes_past_2_to_the_32_elements)
{
    skip_without_gpu();
    size_t n = (1ULL << 32) + 12345, answer;
    jk_vector *counter = NEW_VIEW(jk_view_counter, test_context(), n, JK_ARG(0ULL), JK_ARG(1));
    uint64_t sum;
    assert_ok(jk_reduce(counter, OPERATOR(PLUS), JK_ARG(0ULL), &sum, sizeof sum));
    cr_assert_eq(sum, (n - 1) / 2 * n);
    assert_ok(jk_find(counter, JK_ARG(n - 2), &answer));
    cr_assert_eq(answer, n - 2);
}

Test(reduce, nan_is_the_greatest_element_and_wins_a_minimum)
{
    jk_vector *x = new_vector("double", 5, (double[]){0.0, -NAN, -0.0, INFINITY, -0.0});
    size_t index;
    double least;
    assert_ok(jk_min_element(x, OPERATOR(LESS), &index));
    cr_assert_eq(index, 2);
    assert_ok(jk_max_element(x, OPERATOR(LESS), &index));
    cr_assert_eq(index, 1);
    assert_ok(jk_reduce(x, OPERATOR(MIN), JK_ARG(1.0), &least, sizeof least));
    cr_assert(isnan(least));
}

Test(reduce, mistaken_types_are_refused)
{
    jk_vector *x = new_vector("float", 2, NULL);
    float sum;
    assert_fails(jk_reduce(x, OPERATOR(PLUS), JK_ARG(0), &sum, sizeof sum), JK_ERROR_ARGUMENT,
                 "whole number");
    assert_fails(jk_reduce(x, OPERATOR(PLUS), JK_ARG(0.0), &sum, sizeof sum), JK_ERROR_ARGUMENT,
                 "8 bytes and not 4");
    assert_fails(jk_reduce(x, JK_ARG(JK_PLUS), JK_ARG(0.0f), &sum, sizeof sum), JK_ERROR_ARGUMENT,
                 "jk_reduce: `op`");
    assert_fails(jk_reduce_to(x, OPERATOR(PLUS), JK_ARG(0), x), JK_ERROR_ARGUMENT, "must have 1");
}

Test(reduce, is_not_compiled_again_when_code_is_added)
{
    jk_vector *x = new_vector("int", 2, (int[]){3, 4});
    for (int round = 0, sum; round < 2; round++) {
        assert_ok(jk_reduce(x, OPERATOR(TIMES), JK_ARG(1), &sum, sizeof sum));
        cr_assert_eq(sum, 12);
        assert_ok(jk_add_code(test_context(), "#error The library's own kernels never see this."));
    }
    cr_assert_eq(stats_of(test_context()).compiles, 1);
}

// More calls than a board has epochs. Each result also has to come from its own call.
Test(reduce, stays_right_over_a_hundred_thousand_calls)
{
    skip_without_gpu();
    enum { COUNT = 40000 };
    jk_vector *ones = new_vector("int", COUNT, NULL), *kept = new_vector("int", COUNT, NULL);
    assert_ok(jk_fill(ones, JK_ARG(1)));
    for (int round = 0, sum; round < 50000; round++) {
        assert_ok(jk_select(ones, NULL, JK_ARG(round % 2), kept, NULL));
        assert_ok(jk_reduce(ones, OPERATOR(PLUS), JK_ARG(round), &sum, sizeof sum));
        if (sum != COUNT + round)
            cr_assert_fail("call %d gave %d", round, sum);
    }
}

// One of them is the pattern that the host expects the result to replace.
Test(reduce, gives_every_value_of_a_byte)
{
    jk_vector *zeroes = new_vector("uint8_t", 3, NULL);
    for (int value = 0; value <= UINT8_MAX; value++) {
        uint8_t sum;
        assert_ok(jk_reduce(zeroes, OPERATOR(PLUS), JK_ARG((uint8_t)value), &sum, sizeof sum));
        cr_assert_eq(sum, value);
    }
}

Test(reduce, takes_each_element_once_at_every_distance_from_a_boundary)
{
    enum { N = 1000, SPARE = 16 };
    const char *const types[] = {"uint8_t", "uint16_t", "uint32_t", "uint64_t"};
    uint64_t seed = 9;
    for (size_t type = 0, bytes = 1; type < COUNT_OF(types); type++, bytes *= 2) {
        char *host = random_elements(&seed, N + SPARE, bytes, 256);
        jk_vector *whole = new_vector(types[type], N + SPARE, host), *slice;
        for (size_t skipped = 0; skipped < SPARE / bytes; skipped++) {
            uint64_t expected = 0, sum;
            for (size_t i = skipped; i < skipped + N; i++) {
                uint64_t element = 0;
                memcpy(&element, host + i * bytes, bytes);
                expected += element;
            }
            assert_ok(jk_vector_slice(whole, skipped, N, &slice));
            assert_ok(jk_reduce(slice, OPERATOR(PLUS), JK_ARG((uint64_t)0), &sum, sizeof sum));
            cr_assert_eq(sum, expected, "of %s after %zu", types[type], skipped);
            jk_vector_destroy(slice);
        }
    }
}
