// Which shape a body gets, and what is promised to the compiler. These need NVRTC but no GPU.
#include "base/array.h"
#include "shape/choose.h"
#include "support/fixture.h"

enum { LARGE = 1 << 26 };

static jk_shape shape_of(const char *type, const char *body, int64_t n)
{
    jk_shape shape;
    jk_arg vector = jk_arg_vector_type(type);
    assert_ok(jk_for_shape(new_loop("n, x, y, table", body), n,
                           JK_ARGS(n, vector, vector, jk_arg_vector_type("uint64_t")), &shape));
    return shape;
}

static bool promises_no_alias(const char *body)
{
    char *source;
    jk_arg vector = jk_arg_vector_type("float");
    assert_ok(jk_for_source(
        new_loop("p, address, x, table", body), LARGE,
        JK_ARGS(jk_arg_type("float *"), (uint64_t)0, vector, jk_arg_vector_type("float *")),
        &source));
    assert_contains(source, "JK_TILED");
    bool promised = strstr(source, "__restrict__");
    jk_free(source);
    return promised;
}

Test(shape, only_what_a_launch_needs_is_compiled)
{
    jk_context *context = compile_only_context();
    cr_assert_eq(shape_of("float", "y[i] = x[i];", 1000), JK_SHAPE_PLAIN);
    cr_assert_eq(stats_of(context).compiles, 1);
    cr_assert_eq(shape_of("float", "y[i] = -x[i];", LARGE), JK_SHAPE_TILED);
    cr_assert_eq(stats_of(context).compiles, 2);
}

Test(shape, narrow_elements_are_packed_through_branches_and_edge_tests)
{
    compile_only_context();
    const char *bodies[] = {"if (x[i] > 3) y[i] = x[i];",
                            "y[i] += table[int(x[i])];",
                            "if (i > 0 && i < n - 1) y[i] = x[i - 1] + x[i + 1];",
                            "y[i] = x[max(i - 2, 0)] + x[min(i + 2, x.size() - 1)];",
                            "y[i] = x[i ? i - 1 : n - 1] + x[i == n - 1 ? 0 : i + 1];",
                            "y[i] = x[max(i - 8, 0)] + x[min(i + 8, n - 1)];"};
    for (size_t i = 0; i < sizeof bodies / sizeof *bodies; i++)
        cr_assert_eq(shape_of(i % 2 ? "uint8_t" : "half", bodies[i], LARGE), JK_SHAPE_PACKED, "%s",
                     bodies[i]);
}

static jk_shape shape_with_pitch(jk_for *loop, jk_arg pitch)
{
    jk_shape shape;
    jk_arg bytes = jk_arg_vector_type("uint8_t");
    assert_ok(jk_for_shape(loop, LARGE, JK_ARGS(pitch, LARGE, bytes, bytes), &shape));
    return shape;
}

Test(shape, stencils_over_rows_are_packed)
{
    compile_only_context();
    const char *bodies[] = {
        "if (i >= 512 && i + 512 < n) y[i] = x[i - 512] + x[i + 1] + x[i + 511];",
        "if (i >= 2 * w && i < n - w) y[i] = x[i - 2 * w] + x[i - w + 1] + x[i + w - 1];",
        "y[i] = x[max(i - w, 0)] + x[min(i + w, n - 1)];"};
    for (size_t i = 0; i < COUNT_OF(bodies); i++) {
        jk_for *loop = new_loop("w, n, x, y", bodies[i]);
        cr_assert_eq(shape_with_pitch(loop, JK_ARG(1001)), JK_SHAPE_PACKED, "%s", bodies[i]);
        cr_assert_eq(shape_with_pitch(loop, jk_arg_int64(640)), JK_SHAPE_PACKED, "%s", bodies[i]);
    }
}

Test(shape, two_indices_are_packed_if_they_go_along_rows_of_one_pitch)
{
    jk_context *context = compile_only_context();
    const struct {
        const char *body;
        jk_shape shape;
    } cases[] = {
        {"y[r * w + c] = x[(r - 1) * w + c] + x[r * w + c + 1] + table[r];", JK_SHAPE_PACKED},
        {"y[r * w + c] = x[c * w + r];", JK_SHAPE_TILED},
        {"y[r * w + c] = x[c];", JK_SHAPE_TILED},
        {"y[r * w + c] = x[r * other + c];", JK_SHAPE_TILED},
        {"y[r * w + c] = x[r * w + min(c + 1, w - 1)];", JK_SHAPE_TILED},
    };
    jk_arg bytes = jk_arg_vector_type("uint8_t");
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        jk_for *loop;
        jk_shape shape;
        assert_ok(jk_for_create(context, "w, other, x, y, table", "r, c", cases[i].body, &loop));
        assert_ok(
            jk_for_shape(keep_loop(loop), LARGE, JK_ARGS(4096, 2048, bytes, bytes, bytes), &shape));
        cr_assert_eq(shape, cases[i].shape, "%s", cases[i].body);
        cr_assert_eq(stats_of(context).compiles, 2 * (i + 1), "%s", cases[i].body);
    }
}

Test(shape, only_a_few_pitches_of_a_loop_are_compiled_in)
{
    jk_context *context = compile_only_context();
    jk_for *loop = new_loop("w, n, x, y", "y[i] = x[i - w] + x[i + w];");
    for (int turn = 0; turn < 20; turn++)
        cr_assert_eq(shape_with_pitch(loop, JK_ARG(100 + turn % 10)),
                     turn % 10 < 4 ? JK_SHAPE_PACKED : JK_SHAPE_TILED, "turn %d", turn);
    cr_assert_eq(stats_of(context).compiles, 6, "plain, four packed and tiled");
}

Test(shape, rows_that_would_not_repay_a_compile_are_tiled)
{
    jk_context *context = compile_only_context();
    jk_for *stencil = new_loop("w, n, x, y", "y[i] = x[i - w] + x[i + w];"),
           *shift = new_loop("w, n, x, y", "y[i] = x[i + w];"),
           *in_place = new_loop("w, n, x, y", "y[i + w] = y[i - w];");
    cr_assert_eq(shape_with_pitch(stencil, JK_ARG(LARGE / 4)), JK_SHAPE_TILED);
    cr_assert_eq(shape_with_pitch(stencil, JK_ARG(-100)), JK_SHAPE_TILED);
    cr_assert_eq(shape_with_pitch(shift, JK_ARG(100)), JK_SHAPE_TILED);
    cr_assert_eq(shape_with_pitch(in_place, JK_ARG(100)), JK_SHAPE_TILED);
    cr_assert_eq(stats_of(context).compiles, 6, "plain and tiled for each");
}

Test(shape, very_long_loops_that_widen_their_elements_are_packed)
{
    compile_only_context();
    jk_for *loop = new_loop("x, y", "y[i] = x[i];");
    jk_arg narrow = jk_arg_vector_type("uint8_t"), wide = jk_arg_vector_type("float");
    jk_shape shapes[4];
    assert_ok(jk_for_shape(loop, LARGE, JK_ARGS(narrow, wide), &shapes[0]));
    assert_ok(jk_for_shape(loop, LARGE / 32, JK_ARGS(narrow, wide), &shapes[1]));
    assert_ok(jk_for_shape(loop, LARGE, JK_ARGS(wide, narrow), &shapes[2]));
    assert_ok(jk_for_shape(new_loop("x, y", "x[i] = y[i] = 1;"), LARGE, JK_ARGS(narrow, wide),
                           &shapes[3]));
    for (int i = 0; i < 4; i++)
        cr_assert_eq(shapes[i], i ? JK_SHAPE_TILED : JK_SHAPE_PACKED, "case %d", i);
}

Test(shape, very_long_stencils_on_wide_elements_are_packed_unless_they_branch_on_data)
{
    compile_only_context();
    const char *body = "if (i > 0 && i < n - 1) y[i] = x[i - 1] + x[i + 1];";
    cr_assert_eq(shape_of("float", body, LARGE), JK_SHAPE_PACKED);
    cr_assert_eq(shape_of("float", body, LARGE / 32), JK_SHAPE_TILED);
    body = "if (i > 0 && i < n - 1 && y[i] > 0) y[i] = x[i - 1] + x[i + 1];";
    cr_assert_eq(shape_of("float", body, LARGE), JK_SHAPE_TILED);
}

Test(shape, packed_run_is_stored_in_one_piece)
{
    compile_only_context();
    jk_for *loop = new_loop("x, y", "y[i] = x[i];");
    assert_ok(jk_for_set_shape(loop, JK_SHAPE_PACKED));
    const char *types[] = {"uint8_t", "half", "float", "double"};
    for (size_t i = 0; i < COUNT_OF(types); i++) {
        char *ptx;
        jk_arg vector = jk_arg_vector_type(types[i]);
        assert_ok(jk_for_ptx(loop, LARGE, JK_ARGS(vector, vector), &ptx));
        assert_contains(ptx, "st.global.v4.u32");
        jk_free(ptx);
    }
}

Test(shape, what_registers_cannot_stand_in_for_is_not_packed)
{
    compile_only_context();
    const char *bodies[] = {
        "y[i] = y[i + 1];",
        "y[2 * i] = x[i];",
        "(&y[i + 1])[-1] = x[i];",
        "y[i] = *(volatile short *)&x[i];",
        "y[i] = *(const int *)&x[i] / 3;",
        "y[i] = (uint64_t)&x[i] + x[i];",
        "y.data()[i] = x[i];",
        "y[i] = x[i < n / 2 ? i : 0];",
    };
    for (size_t i = 0; i < sizeof bodies / sizeof *bodies; i++)
        cr_assert_eq(shape_of("short", bodies[i], LARGE), JK_SHAPE_TILED, "%s", bodies[i]);
}

Test(shape, variables_and_warp_operations_stay_plain_but_tables_do_not)
{
    assert_ok(
        jk_add_code(compile_only_context(),
                    "__device__ int calls; __device__ const float lookup[4] = {1, 5, 2, 7};"));
    cr_assert_eq(shape_of("float", "y[i] = atomicAdd(&calls, 1);", LARGE), JK_SHAPE_PLAIN);
    cr_assert_eq(shape_of("float", "table[i] = (uint64_t)&calls;", LARGE), JK_SHAPE_PLAIN);
    cr_assert_eq(shape_of("float", "y[i] = __shfl_xor_sync(~0u, x[i], 1);", LARGE), JK_SHAPE_PLAIN);
    cr_assert_eq(shape_of("float", "y[i] = lookup[int(x[i]) & 3];", LARGE), JK_SHAPE_TILED);
}

Test(shape, no_alias_is_promised_only_if_every_route_to_memory_is_a_vector)
{
    jk_context *context = compile_only_context();
    assert_ok(jk_set_constant(context, "held", jk_arg_vector_type("float")));
    assert_ok(jk_add_code(context, "__noinline__ float peek(const float *at) { return *at; }"));
    cr_assert(promises_no_alias("x[i] += address;"));
    cr_assert(
        promises_no_alias("float local[8] = {}; local[i & 7] = 1; x[i] = local[address & 7];"));
    const char *routes[] = {
        "x[i] = p[i];",    "x[i] = ((float *)address)[i];",  "x[i] = *table[i];",
        "x[i] = held[i];", "x[i] = *(address ? &x[i] : p);", "x[i] = peek(&x[i]);"};
    for (size_t i = 0; i < sizeof routes / sizeof *routes; i++)
        cr_assert_not(promises_no_alias(routes[i]), "%s", routes[i]);
}

// For a body that reads the first span and writes the second, both at the index.
static struct plan plan_for(uintptr_t from, uintptr_t to)
{
    const struct type *element = &scalar_types[JK_KIND_INT16];
    struct facts facts = {
        .spans = {{.pattern = PATTERN_NEAR}, {.pattern = PATTERN_NEAR, .written = true}}};
    struct situation situation = {.count = LARGE,
                                  .ceiling = JK_SHAPE_PACKED,
                                  .span_count = 2,
                                  .spans = {{from, LARGE, element}, {to, LARGE, element}}};
    return plan_choose(&situation, &facts);
}

Test(shape, addresses_decide_between_packing_tiling_and_no_promise)
{
    uintptr_t base = 1 << 20, end = base + 2 * LARGE;
    cr_assert_eq(plan_for(base + 6, end + 6).shape, JK_SHAPE_PACKED);
    struct plan same = plan_for(base, base), skewed = plan_for(base, end + 2),
                overlapping = plan_for(base + 16, end);
    cr_assert(same.shape == JK_SHAPE_PACKED && same.spans[1].same_as == 0);
    cr_assert(skewed.shape == JK_SHAPE_PACKED && skewed.spans[0].staging == STAGING_SKEWED);
    cr_assert(overlapping.shape == JK_SHAPE_TILED && !overlapping.no_alias);
}

Test(shape, stencil_on_vectors_that_are_aligned_unlike_is_packed_up_to_4_bytes)
{
    struct facts facts = {.spans = {{.pattern = PATTERN_NEAR, .after = 1},
                                    {.pattern = PATTERN_NEAR, .written = true}}};
    const jk_kind kinds[] = {JK_KIND_FLOAT, JK_KIND_DOUBLE};
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        const struct type *element = &scalar_types[kinds[i]];
        struct situation situation = {
            .count = LARGE,
            .ceiling = JK_SHAPE_PACKED,
            .span_count = 2,
            .spans = {{8, LARGE, element}, {(uintptr_t)1 << 40, LARGE, element}}};
        cr_assert_eq(plan_choose(&situation, &facts).shape, i ? JK_SHAPE_TILED : JK_SHAPE_PACKED);
    }
}

Test(shape, middling_plain_launches_give_each_multiprocessor_as_many_blocks)
{
    enum { UNITS = 132 };
    for (int count = 4 * UNITS * LOOP_BLOCK_SIZE; count <= MAX_PLAIN_COUNT; count += 997) {
        int size = plain_block_size((uint64_t)count, UNITS, 16);
        int busiest = howmany(howmany(count, size), UNITS) * size;
        cr_assert(size % 32 == 0 && size <= 512 && busiest <= 1.13 * count / UNITS,
                  "%d iterations in blocks of %d", count, size);
        cr_assert_eq(plain_block_size((uint64_t)count, UNITS, 64), LOOP_BLOCK_SIZE);
    }
}
