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

struct image {
    int64_t rows, pitch, begin[2], end[2];
    const int *given;
};

static int count_wrong_points(struct image image, const int *got)
{
    int wrong = 0;
    for (int64_t r = 0; r < image.rows; r++) {
        for (int64_t c = 0; c < image.pitch; c++) {
            const int *at = image.given + r * image.pitch + c;
            bool runs =
                r >= image.begin[0] && r < image.end[0] && c >= image.begin[1] && c < image.end[1];
            bool is_inner = r > 0 && r < image.rows - 1 && c > 0 && c < image.pitch - 1;
            int added = !runs       ? 0
                        : !is_inner ? 1
                                    : at[-image.pitch] + 2 * at[-1] + at[image.pitch + 1] +
                                          (int)((r + 3 * c) % 7);
            wrong += *got++ != 5 + added;
        }
    }
    return wrong;
}

// Through arrays in either order, and through vectors with the pitch as an argument.
static void check_packed_stencils(uint64_t pitches)
{
    const char *bodies[] = {
        "y(r, c) += r < 1 || c < 1 || r > h - 2 || c > w - 2 ? 1 : int(x(r - 1, c)) + 2 * int(x(r, "
        "c - 1)) + int(x(r + 1, c + 1)) + int((r + 3 * c) % 7);",
        "y(c, r) += r < 1 || c < 1 || r > h - 2 || c > w - 2 ? 1 : int(x(c, r - 1)) + 2 * int(x(c "
        "- 1, r)) + int(x(c + 1, r + 1)) + int((r + 3 * c) % 7);",
        "y[r * w + c] += r < 1 || c < 1 || r > h - 2 || c > w - 2 ? 1 : int(x[(r - 1) * w + c]) + "
        "2 * int(x[r * w + c - 1]) + int(x[(r + 1) * w + c + 1]) + int((r + 3 * c) % 7);"};
    uint64_t seed = 9;
    for (int trial = 0; trial < (on_gpu() ? 18 : 3); trial++) {
        struct image image = {.rows = 3 + (int64_t)random_below(&seed, 40),
                              .pitch = trial % 4 ? 3 + (int64_t)random_below(&seed, pitches) : 128};
        int64_t count = image.rows * image.pitch, extents[] = {image.rows, image.pitch};
        const char *type = trial % 2 ? "short" : "uint8_t";
        jk_vector *wide = new_vector("int", (size_t)count, NULL), *vectors[2];
        jk_arg args[] = {{}, {}, JK_ARG((int)image.pitch), JK_ARG(image.rows)};
        for (int which = 0; which < 2; which++) {
            vectors[which] = new_slice(new_vector(type, (size_t)count + 16, NULL),
                                       random_below(&seed, 2) * 3, (size_t)count);
            args[which] = JK_ARG(trial % 3 == 0   ? NEW_VIEW(jk_view_array, vectors[which], 2,
                                                             extents, NULL, 0, JK_ORDER_C)
                                 : trial % 3 == 1 ? NEW_VIEW(jk_view_array, vectors[which], 2,
                                                             (int64_t[]){image.pitch, image.rows},
                                                             NULL, 0, JK_ORDER_FORTRAN)
                                                  : vectors[which]);
        }
        run_body("x, wide", "x[i] = wide[i] = i * i % 53;", count, JK_ARGS(vectors[0], wide));
        image.given = read_all(wide);

        jk_shape shape;
        jk_for *loop = box_loop("x, y, w, h", "r, c", bodies[trial % 3]);
        assert_ok(jk_for_set_shape(loop, JK_SHAPE_PACKED));
        assert_ok(jk_for_shape(loop, count, args, 4, &shape));
        cr_assert(!on_gpu() || shape == JK_SHAPE_PACKED, "trial %d", trial);
        for (int turn = 0; turn < 6; turn++) {
            for (int axis = 0; axis < 2; axis++) {
                image.begin[axis] =
                    (int64_t)random_below(&seed, turn < 3 ? 2 : (uint64_t)extents[axis]);
                image.end[axis] =
                    extents[axis] -
                    (int64_t)random_below(
                        &seed, turn < 3 ? 2 : (uint64_t)(extents[axis] - image.begin[axis]));
            }
            run_body("y", "y[i] = 5;", count, JK_ARGS(vectors[1]));
            assert_ok(jk_for_launch_nd(loop, NULL, 2, image.begin, image.end, args, 4));
            run_body("y, wide", "wide[i] = y[i];", count, JK_ARGS(vectors[1], wide));
            cr_assert_eq(count_wrong_points(image, read_all(wide)), 0, "trial %d, turn %d", trial,
                         turn);
        }
    }
}

Test(box, packed_stencils_change_exactly_the_points_of_any_box)
{
    check_packed_stencils(700);
}

Test(box, packed_stencils_do_so_over_rows_that_are_dealt_in_bands)
{
    check_packed_stencils(7000);
}

// Its points overlap as elements, or lie before the first, so they cannot be numbered by the pitch.
Test(box, box_that_is_wider_than_its_pitch_or_starts_before_it_runs_whole)
{
    enum { PITCH = 300, COUNT = 40 * PITCH };
    jk_vector *x = new_vector("uint8_t", COUNT, NULL), *wrong = new_vector("int", 1, NULL);
    jk_for *loop = box_loop("x, w", "r, c", "x[r * w + c] += 1;");
    assert_ok(jk_for_set_shape(loop, JK_SHAPE_PACKED));
    assert_ok(jk_for_launch_nd(loop, NULL, 2, NULL, (int64_t[]){40, PITCH}, JK_ARGS(x, PITCH)));
    assert_ok(jk_for_launch_nd(loop, NULL, 2, NULL, (int64_t[]){1, COUNT}, JK_ARGS(x, PITCH)));
    assert_ok(jk_for_launch_nd(loop, NULL, 2, (int64_t[]){1, -PITCH}, (int64_t[]){41, 0},
                               JK_ARGS(x, PITCH)));
    assert_ok(jk_for_launch_nd(loop, NULL, 2, (int64_t[]){-1, PITCH}, (int64_t[]){39, 2L * PITCH},
                               JK_ARGS(x, PITCH)));
    run_body("x, wrong", "if (x[i] != 4) wrong[0] = 1;", COUNT, JK_ARGS(x, wrong));
    assert_elements(wrong, int, 0);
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
