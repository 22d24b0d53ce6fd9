#include <math.h>
#include <stdlib.h>

#include "support/numbers.h"

struct order {
    const char *elements;
    size_t bytes;
    long double (*key)(const void *element);
    int direction;
};

static int compare_indices(const void *left, const void *right, void *argument)
{
    const struct order *order = argument;
    uint32_t a = *(const uint32_t *)left, b = *(const uint32_t *)right;
    long double x = order->key(order->elements + a * order->bytes),
                y = order->key(order->elements + b * order->bytes);
    return x != y ? order->direction * (x < y ? -1 : 1) : a < b ? -1 : 1;
}

static uint32_t *stable_order(struct order order, size_t count)
{
    uint32_t *indices = test_memory(count * sizeof *indices);
    for (size_t i = 0; i < count; i++)
        indices[i] = (uint32_t)i;
    qsort_r(indices, count, sizeof *indices, compare_indices, &order);
    return indices;
}

static void *gathered(const void *elements, size_t bytes, const uint32_t *indices, size_t count)
{
    char *out = test_memory(count * bytes);
    for (size_t i = 0; i < count; i++)
        memcpy(out + i * bytes, (const char *)elements + indices[i] * bytes, bytes);
    return out;
}

#define KEY(name, type)                                                                            \
    static long double name(const void *element)                                                   \
    {                                                                                              \
        return *(const type *)element;                                                             \
    }
KEY(int8_key, int8_t)
KEY(uint16_key, uint16_t)
KEY(int32_key, int32_t)
KEY(int64_key, int64_t)

// With no `less`, the built-in orders take turns.
static void check_sorts(const char *type, struct order order, const jk_arg *less, size_t tile,
                        uint64_t seed)
{
    size_t most = on_gpu() ? 300000 : 3 * tile;
    for (size_t place = 0, n; next_size(tile, &place, &n) && n < most;) {
        order.elements = random_elements(&seed, n, order.bytes, place % 4 ? 256 : 5);
        order.direction = less || place % 2 ? 1 : -1;
        jk_arg by = less ? *less : order.direction > 0 ? OPERATOR(LESS) : OPERATOR(GREATER);
        const uint32_t *expected = stable_order(order, n);

        jk_vector *keys = loosely_placed(&seed, type, n, order.elements),
                  *indices = new_vector("unsigned", n, NULL);
        assert_ok(jk_argsort(keys, by, indices));
        assert_bytes(indices, expected, n);
        assert_ok(jk_sort(keys, by));
        assert_bytes(keys, gathered(order.elements, order.bytes, expected, n), n);
    }
}

Test(sort, radix_is_stable_on_1_byte_keys_at_every_size)
{
    check_sorts("int8_t", (struct order){.bytes = 1, .key = int8_key}, NULL, 7680, 1);
}

Test(sort, radix_is_stable_on_2_byte_keys_at_every_size)
{
    check_sorts("uint16_t", (struct order){.bytes = 2, .key = uint16_key}, NULL, 6144, 2);
}

Test(sort, radix_is_stable_on_4_byte_keys_at_every_size)
{
    check_sorts("int", (struct order){.bytes = 4, .key = int32_key}, NULL, 7680, 3);
}

Test(sort, radix_is_stable_on_8_byte_keys_at_every_size)
{
    check_sorts("long", (struct order){.bytes = 8, .key = int64_key}, NULL, 3840, 4);
}

Test(sort, merge_is_stable_on_structs_at_every_size)
{
    jk_arg less = new_functor("a, b", "return char(a.x) < char(b.x);");
    check_sorts("int2", (struct order){.bytes = 8, .key = int8_key}, &less, 3840, 5);
}

Test(sort, merge_is_stable_on_large_elements_at_every_size)
{
    use_structs();
    jk_arg less = new_functor("a, b", "return char(a.key) < char(b.key);");
    check_sorts("bulky", (struct order){.bytes = sizeof(struct bulky), .key = int8_key}, &less, 200,
                6);
}

Test(sort, every_real_type_puts_negative_zero_first_and_nans_last)
{
    const char *types[] = {"half", "bfloat16", "float", "double"};
    jk_vector *source =
        new_vector("double", 8, (double[]){NAN, 0.0, -INFINITY, -NAN, 1.5, -0.0, INFINITY, -2});
    jk_vector *indices = new_vector("int", 8, NULL), *back = new_vector("double", 8, NULL);
    for (size_t i = 0; i < 4; i++) {
        jk_vector *keys = new_vector(types[i], 8, NULL);
        assert_ok(jk_copy(source, keys));
        assert_ok(jk_argsort(keys, OPERATOR(LESS), indices));
        assert_elements(new_slice(indices, 0, 6), int, 2, 7, 5, 1, 4, 6);
        assert_ok(jk_sort(keys, OPERATOR(GREATER)));
        assert_ok(jk_copy(keys, back));
        const double *got = read_all(back);
        cr_assert(isnan(got[0]) && isnan(got[1]) && got[2] == INFINITY && signbit(got[5]) &&
                      got[7] == -INFINITY,
                  "%s", types[i]);
    }
}

Test(sort, takes_views_as_keys_and_values)
{
    use_structs();
    jk_vector *x = new_vector("int", 6, (int[]){3, -1, 1, -2, 2, -3}),
              *names = new_vector("char", 3, "cab");
    jk_vector *large =
        new_vector("bulky", 3, (struct bulky[]){{.key = 30}, {.key = 10}, {.key = 20}});
    jk_vector *rows = NEW_VIEW(jk_view_zip, test_context(), "name, rest", JK_ARGS(names, large));
    assert_ok(jk_sort_by_key(NEW_VIEW(jk_view_strided, x, 2), rows, OPERATOR(LESS)));
    assert_elements(x, int, 1, -1, 2, -2, 3, -3);
    assert_elements(names, char, 'a', 'b', 'c');
    cr_assert_eq(((struct bulky *)read_all(large))[2].key, 30);

    jk_vector *major = new_vector("int", 3, (int[]){2, 1, 2});
    assert_ok(jk_sort(NEW_VIEW(jk_view_zip, test_context(), "major, minor", JK_ARGS(major, names)),
                      OPERATOR(GREATER)));
    assert_elements(names, char, 'c', 'a', 'b');
}

Test(sort, comparator_that_is_no_order_stays_in_bounds)
{
    use_options((jk_options){.debug = JK_ON});
    uint64_t seed = 7;
    jk_vector *keys = new_vector("int", 20000, random_elements(&seed, 20000, 4, 256));
    assert_ok(jk_sort(keys, new_functor("a, b", "return (a ^ b >> 3) & 1;")));
}

Test(sort, goes_past_2_to_the_32_elements)
{
    skip_without_gpu();
    size_t each = (1 << 16) + 1, n = each << 16, wrong;
    jk_vector *keys = new_vector("uint16_t", n, NULL);
    run_body("keys", "keys[i] = i * 40503;", (int64_t)n, JK_ARGS(keys));
    assert_ok(jk_sort(keys, OPERATOR(LESS)));
    assert_ok(jk_for_reduce(new_loop("keys, each", "return keys[i] != i / each;"), 0, (int64_t)n,
                            JK_ARGS(keys, each), OPERATOR(PLUS), JK_ARG((size_t)0), &wrong,
                            sizeof wrong));
    cr_assert_eq(wrong, 0);
}

Test(sort, merge_and_bounds_agree_with_a_stable_sort)
{
    uint64_t seed = 8;
    for (size_t place = 0, n; next_size(3840, &place, &n) && n < 200000;) {
        size_t cut = random_below(&seed, n + 1), answer;
        struct order order = {random_elements(&seed, n, 2, place % 2 ? 256 : 9), 2, uint16_key, 1};
        jk_vector *keys = new_vector("uint16_t", n, order.elements),
                  *values = new_vector("unsigned", n, NULL);
        jk_vector *sides[][2] = {{new_slice(keys, 0, cut), new_slice(values, 0, cut)},
                                 {new_slice(keys, cut, n - cut), new_slice(values, cut, n - cut)}};
        assert_ok(
            jk_copy(NEW_VIEW(jk_view_counter, test_context(), n, JK_ARG(0), JK_ARG(1)), values));
        for (int side = 0; side < 2; side++)
            assert_ok(jk_sort_by_key(sides[side][0], sides[side][1], OPERATOR(LESS)));

        const uint32_t *expected = stable_order(order, n);
        const uint16_t *sorted = gathered(order.elements, 2, expected, n);
        jk_vector *merged = new_vector("uint16_t", n, NULL);
        assert_ok(jk_merge(sides[0][0], sides[1][0], OPERATOR(LESS), merged));
        assert_bytes(merged, sorted, n);
        assert_ok(jk_merge_by_key(sides[0][0], sides[0][1], sides[1][0], sides[1][1],
                                  OPERATOR(LESS), keys, values));
        assert_bytes(values, expected, n);

        uint32_t *lower = test_memory(n * sizeof *lower), *upper = test_memory(n * sizeof *upper);
        for (size_t i = 0, back = n - 1; i < n; i++, back--) {
            lower[i] = i && sorted[i] == sorted[i - 1] ? lower[i - 1] : (uint32_t)i;
            upper[back] =
                i && sorted[back] == sorted[back + 1] ? upper[back + 1] : (uint32_t)back + 1;
        }
        assert_ok(jk_lower_bounds(merged, merged, OPERATOR(LESS), values));
        assert_bytes(values, lower, n);
        assert_ok(jk_upper_bounds(merged, merged, OPERATOR(LESS), values));
        assert_bytes(values, upper, n);
        assert_ok(
            jk_lower_bound(merged, JK_ARG(n ? 0.5 + sorted[n >> 1] : 0), OPERATOR(LESS), &answer));
        cr_assert_eq(answer, n ? upper[n / 2] : 0);
        assert_ok(jk_upper_bound(merged, JK_ARG(70000), OPERATOR(LESS), &answer));
        cr_assert_eq(answer, n);
    }
}
