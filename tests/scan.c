#include "../builtin_headers/jitkiln/algorithms/sizes.h"
#include "base/array.h"
#include "support/numbers.h"

Test(scan, composes_in_order_at_every_size)
{
    jk_arg op = use_structs();
    uint64_t seed = 1;
    for (size_t place = 0, n; next_size(5632, &place, &n);) {
        struct affine *host = random_affines(&seed, n),
                      *expected = test_memory((n + 1) * sizeof *host);
        jk_vector *in = loosely_placed(&seed, "affine", n, host),
                  *out = loosely_placed(&seed, "affine", n, NULL);
        expected[0] = (struct affine){1, 0};
        for (size_t i = 0; i < n; i++)
            expected[i + 1] = compose(expected[i], host[i]);
        assert_ok(jk_inclusive_scan(in, op, out));
        assert_bytes(out, expected + 1, n);

        struct affine initial = {7, 9};
        for (size_t i = 0; i < n; i++)
            expected[i] = compose(initial, expected[i]);
        assert_ok(jk_exclusive_scan(in, op, jk_arg_value("affine", &initial, sizeof initial), in));
        assert_bytes(in, expected, n);
    }
}

Test(scan, bytes_add_up_in_the_outputs_type_at_every_size)
{
    uint64_t seed = 2;
    for (size_t place = 0, n; next_size(12288, &place, &n);) {
        uint8_t *host = random_elements(&seed, n, 1, 256), *narrow = test_memory(n);
        uint32_t *wide = test_memory(n * sizeof *wide), sum = 0;
        for (size_t i = 0; i < n; i++) {
            wide[i] = sum + 5;
            narrow[i] = (uint8_t)(sum += host[i]);
        }
        jk_vector *in = loosely_placed(&seed, "uint8_t", n, host),
                  *out = loosely_placed(&seed, "unsigned", n, NULL);
        assert_ok(jk_exclusive_scan(in, OPERATOR(PLUS), JK_ARG(5), out));
        assert_bytes(out, wide, n);
        assert_ok(jk_inclusive_scan(in, OPERATOR(PLUS), in));
        assert_bytes(in, narrow, n);
    }
}

Test(scan, float_scan_has_the_same_bits_on_every_run)
{
    size_t n = on_gpu() ? 20000003 : 400003;
    jk_vector *in = new_vector("float", n, NULL), *out = new_vector("float", n, NULL);
    run_body("x", "x[i] = jk::random(1, i).uniform();", (int64_t)n, JK_ARGS(in));
    assert_ok(jk_inclusive_scan(in, OPERATOR(PLUS), out));
    const float *first = read_all(out);
    cr_assert_float_eq(first[n - 1] / (float)n, 0.5, 0.005);
    for (int run = 0; run < 5; run++) {
        assert_ok(jk_inclusive_scan(in, OPERATOR(PLUS), out));
        assert_bytes(out, first, n);
    }
}

Test(scan, by_key_starts_afresh_at_each_run_at_every_size)
{
    jk_arg op = use_structs();
    uint64_t seed = 3;
    struct affine initial = {3, 1};
    for (size_t place = 0, n; next_size(2816, &place, &n);) {
        struct affine *host = random_affines(&seed, n), *inclusive = test_memory(n * sizeof *host);
        struct affine *exclusive = test_memory(n * sizeof *host),
                      *totals = test_memory(n * sizeof *host);
        short *keys = test_memory(n * sizeof *keys), *run_keys = test_memory(n * sizeof *keys);
        size_t runs = 0, got, run_length = (size_t[]){5000, 3, 30}[place % 3];
        for (size_t i = 0; i < n; i++) {
            bool starts = i == 0 || random_below(&seed, run_length) == 0;
            runs += starts;
            run_keys[runs - 1] = keys[i] = (short)(runs % 3);
            exclusive[i] = starts ? initial : compose(initial, inclusive[i - 1]);
            totals[runs - 1] = inclusive[i] = starts ? host[i] : compose(inclusive[i - 1], host[i]);
        }

        jk_vector *by = loosely_placed(&seed, "short", n, keys),
                  *in = new_vector("affine", n, host);
        jk_vector *out = new_vector("affine", n, NULL), *out_keys = new_vector("short", runs, NULL);
        assert_ok(jk_inclusive_scan_by_key(by, in, OPERATOR(EQUAL), op, out));
        assert_bytes(out, inclusive, n);
        assert_ok(jk_exclusive_scan_by_key(by, in, OPERATOR(EQUAL), op,
                                           jk_arg_value("affine", &initial, sizeof initial), out));
        assert_bytes(out, exclusive, n);
        assert_ok(
            jk_reduce_by_key(by, in, OPERATOR(EQUAL), op, out_keys, new_slice(in, 0, runs), &got));
        cr_assert_eq(got, runs);
        assert_bytes(out_keys, run_keys, runs);
        assert_bytes(in, totals, runs);
    }
}

// Runs of one overflow what a warp fetches ahead, and the longest leave most warps with none.
Test(scan, reduce_by_key_sums_runs_of_any_length_and_width)
{
    const struct {
        const char *key, *value;
        size_t key_bytes, bytes;
    } types[] = {{"int", "uint32_t", 4, 4},
                 {"int64_t", "uint8_t", 8, 1},
                 {"uint8_t", "uint16_t", 1, 2},
                 {"short", "uint64_t", 2, 8}};
    uint64_t seed = 8;
    for (size_t i = 0; i < COUNT_OF(types); i++) {
        size_t bytes = types[i].bytes, key_bytes = types[i].key_bytes;
        size_t tile = JK_TILE_THREADS * JK_TILE_ITEMS(bytes);
        const size_t sizes[] = {tile / 8 + 1, tile - 1, tile, tile + 1, 5 * tile + 77};
        for (size_t turn = 0; turn < 4 * COUNT_OF(sizes); turn++) {
            size_t n = sizes[turn / 4], length = (size_t[]){1, 3, 7, 3000}[turn % 4], runs = 0, got;
            uint8_t *values = random_elements(&seed, n, bytes, 256), *sums = test_memory(n * bytes);
            uint8_t *keys = test_memory(n * key_bytes), *run_keys = test_memory(n * key_bytes);
            for (uint64_t at = 0, sum = 0; at < n; at++) {
                uint64_t value = 0;
                memcpy(&value, values + at * bytes, bytes);
                bool starts = at == 0 || random_below(&seed, length) == 0;
                runs += starts;
                sum = (starts ? 0 : sum) + value;
                memcpy(sums + (runs - 1) * bytes, &sum, bytes);
                memcpy(keys + at * key_bytes, &runs, key_bytes);
                memcpy(run_keys + (runs - 1) * key_bytes, &runs, key_bytes);
            }

            jk_vector *out_keys = new_vector(types[i].key, n, NULL);
            jk_vector *out = new_vector(types[i].value, n, NULL);
            assert_ok(jk_reduce_by_key(new_vector(types[i].key, n, keys),
                                       new_vector(types[i].value, n, values), OPERATOR(EQUAL),
                                       OPERATOR(PLUS), out_keys, out, &got));
            cr_assert_eq(got, runs);
            assert_bytes(out_keys, run_keys, n);
            assert_bytes(out, sums, n);
        }
    }
}

Test(scan, runs_backwards_through_views_and_over_large_elements)
{
    use_structs();
    jk_vector *x = new_vector("int", 4, (int[]){1, 5, 2, 3}),
              *reversed = NEW_VIEW(jk_view_reverse, x);
    assert_ok(jk_inclusive_scan(reversed, OPERATOR(MAX), reversed));
    assert_elements(x, int, 5, 5, 3, 3);
    assert_ok(jk_inclusive_scan(reversed, OPERATOR(PLUS), x));
    assert_elements(x, int, 3, 6, 11, 16);

    uint64_t seed = 4;
    struct bulky *host = random_elements(&seed, 700, sizeof *host, 100);
    jk_vector *large = new_vector("bulky", 700, host);
    assert_ok(jk_inclusive_scan(large, new_functor("x, y", "y.key += x.key; return y;"), large));
    for (size_t i = 1; i < 700; i++)
        host[i].key += host[i - 1].key;
    assert_bytes(large, host, 700);
}

Test(scan, goes_past_2_to_the_32_elements)
{
    skip_without_gpu();
    size_t n = (1ULL << 32) + 777, wrong;
    jk_vector *out = new_vector("int64_t", n, NULL),
              *indices = NEW_VIEW(jk_view_counter, test_context(), n, JK_ARG(0LL), JK_ARG(1));
    assert_ok(jk_exclusive_scan(NEW_VIEW(jk_view_constant, test_context(), n, JK_ARG(1)),
                                OPERATOR(PLUS), JK_ARG(0), out));
    assert_ok(jk_count(NEW_VIEW(jk_view_zip, test_context(), "a, b", JK_ARGS(out, indices)),
                       new_functor("p", "return p.a != p.b;"), &wrong));
    cr_assert_eq(wrong, 0);
}

Test(scan, takes_elements_of_2_kib)
{
    enum { N = 300, WORDS = 512 };
    assert_ok(jk_add_code(test_context(), "struct page { int words[512]; };"));
    jk_vector *pages = new_vector("page", N, NULL);
    run_body("pages", "pages[i].words[511] = 1;", N, JK_ARGS(pages));
    assert_ok(jk_inclusive_scan(
        pages, new_functor("x, y", "y.words[511] += x.words[511]; return y;"), pages));
    cr_assert_eq(((int *)read_all(pages))[N * WORDS - 1], N);
}

Test(scan, keys_need_no_default_constructor_to_be_copied)
{
    assert_ok(jk_add_code(
        test_context(), "struct label { int id; label(int given) : id(given) {}\n"
                        "bool operator==(const label &other) const { return id == other.id; } };"));
    jk_vector *keys = new_vector("label", 4, (int[]){7, 7, 9, 9});
    jk_vector *values = new_vector("int", 4, (int[]){1, 2, 3, 4});
    jk_vector *run_keys = new_vector("label", 4, NULL), *sums = new_vector("int", 4, NULL);
    assert_ok(
        jk_reduce_by_key(keys, values, OPERATOR(EQUAL), OPERATOR(PLUS), run_keys, sums, NULL));
    assert_elements(run_keys, int, 7, 9, 0, 0);
    assert_elements(sums, int, 3, 7, 0, 0);
}
