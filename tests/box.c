#include "support/fixture.h"

static jk_for *box_loop(const char *params, const char *indices, const char *body)
{
    jk_for *loop;
    assert_ok(jk_for_create(test_context(), params, indices, body, &loop));
    return keep_loop(loop);
}

Test(box, each_point_runs_once_in_every_shape)
{
    jk_for *loop =
        box_loop("a, from", "i, j, k", "a(i - from, j + 2, k) += 1 + i + 100 * j + 10000 * k;");
    uint64_t seed = 7;
    for (int trial = 0; trial < 12; trial++) {
        int64_t extents[3], from = (int64_t)random_below(&seed, 9) - 4;
        for (int axis = 0; axis < 3; axis++)
            extents[axis] = random_below(&seed, 4) ? 1 + (int64_t)random_below(&seed, 40) : 1;
        jk_vector *x = new_vector("int", (size_t)(extents[0] * extents[1] * extents[2]), NULL);
        jk_vector *array = NEW_VIEW(jk_view_array, x, 3, extents, NULL, 0, JK_ORDER_C);
        assert_ok(jk_for_set_shape(loop, (jk_shape)(trial % 4)));
        assert_ok(jk_for_launch_nd(loop, NULL, 3, (int64_t[]){from, -2, 0},
                                   (int64_t[]){from + extents[0], extents[1] - 2, extents[2]},
                                   JK_ARGS(array, from)));

        const int *next = read_all(x);
        int wrong = 0;
        for (int64_t i = from; i < from + extents[0]; i++)
            for (int64_t j = -2; j < extents[1] - 2; j++)
                for (int64_t k = 0; k < extents[2]; k++)
                    wrong += *next++ != 1 + i + 100 * j + 10000 * k;
        cr_assert_eq(wrong, 0, "trial %d", trial);
    }
}

Test(box, each_point_of_two_indices_runs_once_when_tiled)
{
    jk_for *loop = box_loop("x, top, left, width", "i, j",
                            "x[(i - top) * width + j - left] += 1 + 3 * i + 5 * j;");
    assert_ok(jk_for_set_shape(loop, JK_SHAPE_TILED));
    uint64_t seed = 8;
    for (int trial = 0; trial < 24; trial++) {
        int64_t rows = 60 + trial, width = trial % 3 ? 56 + (int64_t)random_below(&seed, 300) : 256;
        int64_t top = (int64_t)random_below(&seed, 9) - 4,
                left = (int64_t)random_below(&seed, 9) - 4;
        bool is_narrow = random_below(&seed, 2);
        size_t count = (size_t)((rows + 8) * width);
        jk_vector *x = new_vector(is_narrow ? "short" : "int", count, NULL),
                  *wide = new_vector("int", count, NULL);
        assert_ok(jk_for_launch_nd(loop, NULL, 2, (int64_t[]){top, left},
                                   (int64_t[]){top + rows, left + width},
                                   JK_ARGS(x, top, left, width)));
        run_body("x, wide", "wide[i] = x[i];", (int64_t)count, JK_ARGS(x, wide));

        const int *next = read_all(wide);
        int wrong = 0;
        for (int64_t i = top; i < top + rows + 8; i++)
            for (int64_t j = left; j < left + width; j++)
                wrong += *next++ != (i < top + rows ? 1 + 3 * i + 5 * j : 0);
        cr_assert_eq(wrong, 0, "trial %d", trial);
    }
}

Test(box, more_than_2_to_the_32_points_are_split)
{
    skip_without_gpu();
    // The halves of the second have 2^32 - 1 points, the most that a part can.
    const int64_t boxes[][2] = {{3, INT32_MAX}, {2 * 65535L, 65537}};
    jk_vector *counts = new_vector("uint8_t", (size_t)1 << 33, NULL),
              *wrong = new_vector("int", 1, NULL);
    jk_for *count = box_loop("counts, width", "i, j", "counts[i * width + j]++;");
    for (int which = 0; which < 2; which++) {
        const int64_t *ends = boxes[which];
        assert_ok(jk_for_launch_nd(count, NULL, 2, NULL, ends, JK_ARGS(counts, ends[1])));
        run_body("counts, wrong", "if (counts[i]-- != 1) wrong[0] = 1;", ends[0] * ends[1],
                 JK_ARGS(counts, wrong));
    }
    assert_elements(wrong, int, 0);
}

Test(box, bad_ranges_are_refused_and_empty_ones_succeed)
{
    jk_for *loop = box_loop("", "i, j", "");
    assert_ok(jk_for_launch_nd(loop, NULL, 2, NULL, (int64_t[]){INT64_MAX, 0}, NULL, 0));
    assert_fails(jk_for_launch_n(loop, 4, NULL, 0), JK_ERROR_ARGUMENT,
                 "indices number 2 and the range's 1");
    assert_fails(jk_for_launch_nd(loop, NULL, 2, NULL, (int64_t[]){1, -1}, NULL, 0),
                 JK_ERROR_ARGUMENT, "index 2 begins at 0");
    assert_fails(jk_for_launch_nd(loop, NULL, 2, NULL, (int64_t[]){INT64_MAX, 2}, NULL, 0),
                 JK_ERROR_ARGUMENT, "overflows");
    assert_fails(jk_for_create(test_context(), "", "a, b, c, d, e", "", &loop), JK_ERROR_ARGUMENT,
                 "1 to 4 indices");
}
