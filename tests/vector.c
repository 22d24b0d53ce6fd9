#include "support/fixture.h"

#include <jitkiln/algorithms.h>

Test(vector, starts_zeroed_even_in_reused_memory)
{
    jk_vector *dirty;
    assert_ok(jk_vector_create(test_context(), "int", 3, (int[]){1, 2, 3}, &dirty));
    cr_assert_eq(stats_of(test_context()).vector_bytes, 12);
    jk_vector_destroy(dirty);
    cr_assert_eq(stats_of(test_context()).vector_bytes, 0);
    assert_elements(new_vector("int", 3, NULL), int, 0, 0, 0);
}

Test(vector, slices_and_wrappers_share_its_memory)
{
    jk_vector *whole = new_vector(" unsigned  short ", 5, NULL), *wrapped;
    jk_vector *middle = new_slice(new_slice(whole, 1, 4), 1, 2);
    cr_assert_str_eq(jk_vector_type(middle), "uint16_t");
    assert_ok(jk_vector_write(middle, 0, 2, (uint16_t[]){7, 8}));
    assert_ok(jk_vector_wrap(test_context(), "uint16_t", 3, jk_vector_address(middle), &wrapped));
    run_body("x", "x[i] += 100;", 3, JK_ARGS(wrapped));
    jk_vector_destroy(wrapped);
    assert_elements(whole, uint16_t, 0, 0, 107, 108, 100);
}

Test(vector, bad_sizes_and_ranges_are_refused)
{
    jk_context *context = test_context();
    jk_vector *x = new_vector("double", 4, NULL), *made = x;
    double host[4];
    assert_fails(jk_vector_create(context, "int", (size_t)-5, NULL, &made), JK_ERROR_ARGUMENT,
                 "negative");
    cr_assert_null(made);
    assert_fails(jk_vector_create(context, "double", SIZE_MAX / 4, NULL, &made), JK_ERROR_ARGUMENT,
                 "overflows");
    assert_fails(jk_vector_create(context, "char", (size_t)1 << 50, NULL, &made), JK_ERROR_MEMORY,
                 "out of device memory");
    assert_fails(jk_vector_create(context, "flaot", 1, NULL, &made), JK_ERROR_COMPILE,
                 "type \"flaot\"");
    assert_fails(jk_vector_slice(x, 3, 2, &made), JK_ERROR_ARGUMENT, "out of range");
    assert_fails(jk_vector_read(x, 2, SIZE_MAX, host), JK_ERROR_ARGUMENT, "out of range");
    assert_fails(jk_vector_write(x, 0, 1, NULL), JK_ERROR_ARGUMENT, "`host` is NULL");
    assert_fails(jk_vector_wrap(context, "double", 1, (char *)jk_vector_address(x) + 4, &made),
                 JK_ERROR_ARGUMENT, "not aligned");
    assert_ok(jk_vector_read(x, 4, 0, NULL));
}

Test(vector_alone, running_out_of_device_memory_leaves_the_context_usable)
{
    skip_unless_alone_on_gpu();
    jk_device_info info;
    jk_vector *too_large;
    assert_ok(jk_context_device(test_context(), &info));
    assert_fails(jk_vector_create(test_context(), "char", info.memory_bytes, NULL, &too_large),
                 JK_ERROR_MEMORY, "out of memory");
    assert_elements(new_vector("int", 1, (int[]){3}), int, 3);
}

Test(vector, holds_structs_and_notices_when_their_definition_changes)
{
    jk_context *context = test_context();
    assert_ok(jk_add_header(context, "pair.h", "struct pair { int key; float value; };"));
    assert_ok(jk_add_include(context, "pair.h"));
    jk_vector *old = new_vector("pair", 2, NULL);
    jk_for *loop = new_loop("pairs", "pairs[i].key = i + 1;");
    assert_ok(jk_for_launch_n(loop, 2, JK_ARGS(old)));
    assert_elements(old, int, 1, 0, 2, 0);

    assert_ok(jk_add_header(context, "pair.h", "struct pair { int key; float value, weight; };"));
    assert_fails(jk_for_launch_n(loop, 2, JK_ARGS(old)), JK_ERROR_COMPILE,
                 "size of pair has changed");
    jk_vector *fresh = new_vector("pair", 2, NULL);
    assert_ok(jk_for_launch_n(loop, 2, JK_ARGS(fresh)));
    assert_elements(fresh, int, 1, 0, 0, 2, 0, 0);
}

Test(vector, notices_when_only_a_structs_alignment_changes)
{
    jk_context *context = test_context();
    assert_ok(jk_add_header(context, "pair.h", "struct pair { int key, value; };"));
    assert_ok(jk_add_include(context, "pair.h"));
    jk_vector *old = new_vector("pair", 1, NULL);

    size_t alignment;
    assert_ok(jk_add_header(context, "pair.h", "struct alignas(8) pair { int key, value; };"));
    assert_ok(jk_type_layout(context, "pair", NULL, &alignment));
    cr_assert_eq(alignment, 8);

    jk_object *tuple;
    jk_arg pair = jk_arg_value("pair", (int[]){3, 4}, 2 * sizeof(int));
    assert_ok(jk_tuple_create(context, "tag, both", JK_ARGS((char)1, pair), &tuple));
    assert_ok(jk_set_constant(context, "tagged", JK_ARG(keep_value(tuple))));
    jk_for *loop = new_loop("pairs", "pairs[i] = tagged.both;");
    assert_fails(jk_for_launch_n(loop, 1, JK_ARGS(old)), JK_ERROR_COMPILE,
                 "alignment of pair has changed");
    jk_vector *fresh = new_vector("pair", 1, NULL);
    assert_ok(jk_for_launch_n(loop, 1, JK_ARGS(fresh)));
    assert_elements(fresh, int, 3, 4);
}

Test(vector, peak_bytes_outlast_a_vector_and_count_scratch)
{
    enum { COUNT = 100000, BYTES = COUNT * sizeof(int) };
    jk_vector *brief;
    assert_ok(jk_vector_create(test_context(), "int", COUNT, NULL, &brief));
    jk_vector_destroy(brief);
    cr_assert_eq(stats_of(test_context()).vector_bytes, 0);
    jk_vector *keys = new_vector("int", COUNT, NULL);
    cr_assert_eq(stats_of(test_context()).peak_vector_bytes, BYTES);

    assert_ok(jk_sort(keys, jk_arg_operator(JK_LESS)));
    cr_assert_lt(stats_of(test_context()).vector_bytes, 2 * BYTES);
    cr_assert_geq(stats_of(test_context()).peak_vector_bytes, 2 * BYTES);
}
