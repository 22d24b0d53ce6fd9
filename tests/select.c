#include "support/numbers.h"

// Elements are judged by their first byte.
static void check_type(const char *type, size_t bytes, size_t tile, uint64_t seed)
{
    jk_arg is_odd = new_functor("x", "return *(const char *)&x & 1;");
    jk_arg same_parity =
        new_functor("x, y", "return ((*(const char *)&x ^ *(const char *)&y) & 1) == 0;");
    for (size_t place = 0, n; next_size(tile, &place, &n);) {
        char *host = random_elements(&seed, n, bytes, 256), *parted = test_memory(n * bytes),
             *firsts = test_memory(n * bytes);
        size_t odd = 0, placed = 0, runs = 0, got;
        for (size_t i = 0; place % 4 == 0 && i < n; i++)
            host[i * bytes] = (char)(i / 5000);
        for (int parity = 1; parity >= 0; parity--) {
            odd = placed;
            for (size_t i = 0; i < n; i++)
                if ((host[i * bytes] & 1) == parity)
                    memcpy(parted + placed++ * bytes, host + i * bytes, bytes);
        }
        for (size_t i = 0; i < n; i++)
            if (i == 0 || ((host[i * bytes] ^ host[(i - 1) * bytes]) & 1))
                memcpy(firsts + runs++ * bytes, host + i * bytes, bytes);

        jk_vector *in = loosely_placed(&seed, type, n, host),
                  *out = loosely_placed(&seed, type, n, NULL);
        assert_ok(jk_partition(in, NULL, is_odd, out, &got));
        cr_assert_eq(got, odd);
        assert_bytes(out, parted, n);
        assert_ok(jk_unique(in, NULL, same_parity, out, &got));
        cr_assert_eq(got, runs);
        assert_bytes(out, firsts, runs);
        assert_ok(jk_select(in, NULL, is_odd, in, &got));
        cr_assert_eq(got, odd);
        memcpy(host, parted, odd * bytes);
        assert_bytes(in, host, n);
    }
}

Test(select, is_stable_on_bytes_at_every_size)
{
    check_type("uint8_t", 1, 12288, 1);
}

Test(select, is_stable_on_odd_sized_elements_at_every_size)
{
    check_type("int3", 12, 2304, 2);
}

Test(select, is_stable_on_large_elements_at_every_size)
{
    use_structs();
    check_type("bulky", sizeof(struct bulky), 256, 3);
}

Test(select, follows_a_stencil_or_keys)
{
    jk_vector *in = new_vector("float", 5, (float[]){1, 2, 3, 4, 5}),
              *by = new_vector("char", 5, "aabba");
    jk_vector *out = new_vector("double", 5, NULL);
    size_t count;
    assert_ok(jk_select(in, by, JK_ARG('b'), out, NULL));
    assert_elements(out, double, 3, 4, 0, 0, 0);
    assert_ok(jk_unique(in, by, OPERATOR(EQUAL), out, &count));
    assert_elements(out, double, 1, 3, 5, 0, 0);
    assert_ok(jk_partition(in, by, JK_ARG('a'), in, &count));
    assert_elements(in, float, 1, 2, 5, 3, 4);
    cr_assert_eq(count, 3);
}

Test(select, short_output_is_filled_or_refused_untouched)
{
    jk_vector *in = new_vector("int", 4, (int[]){1, 0, 2, 3}), *out = new_vector("int", 3, NULL);
    assert_fails(jk_select(in, NULL, OPERATOR(IDENTITY), new_slice(out, 0, 2), NULL),
                 JK_ERROR_ARGUMENT, "room for 2 elements, and there are 3");
    assert_fails(jk_unique(in, NULL, OPERATOR(EQUAL), out, NULL), JK_ERROR_ARGUMENT, "there are 4");
    assert_elements(out, int, 0, 0, 0);
    assert_ok(jk_select(in, NULL, OPERATOR(IDENTITY), out, NULL));
    assert_elements(out, int, 1, 2, 3);
}

Test(select, goes_past_2_to_the_32_elements)
{
    skip_without_gpu();
    size_t n = (1ULL << 32) + (1 << 26), kept = n / 256 * 255, count;
    jk_vector *bytes = NEW_VIEW(jk_view_counter, test_context(), n, JK_ARG((uint8_t)0), JK_ARG(1));
    jk_vector *out = new_vector("uint8_t", n, NULL);
    assert_ok(jk_select(bytes, NULL, OPERATOR(IDENTITY), out, &count));
    cr_assert_eq(count, kept);
    assert_elements(new_slice(out, kept - 2, 3), uint8_t, 254, 255, 0);
}
