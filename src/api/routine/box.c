#include "api/routine/box.h"

#include <inttypes.h>

// False if it overflows.
static bool count_points(const struct box *box, int64_t *count)
{
    bool overflows = false, empty = false;
    *count = 1;
    for (size_t i = 0; i < box->rank; i++) {
        overflows |= __builtin_mul_overflow(*count, box->axes[i].extent, count);
        empty |= !box->axes[i].extent;
    }
    return empty || !overflows;
}

jk_status box_read(size_t rank, const int64_t *begin, const int64_t *end, struct box *box)
{
    box->rank = rank;
    for (size_t i = 0; i < rank; i++) {
        int64_t first = begin ? begin[i] : 0;
        if (first > end[i])
            return fail(JK_ERROR_ARGUMENT,
                        "the range of index %zu begins at %" PRId64 ", after its end at %" PRId64,
                        i + 1, first, end[i]);
        box->axes[i] = (struct axis){.begin = first, .extent = (uint64_t)end[i] - (uint64_t)first};
    }
    int64_t count;
    return count_points(box, &count)
               ? JK_OK
               : fail(JK_ERROR_ARGUMENT, "the number of iterations overflows");
}

jk_status box_split(struct box box, box_part_fn *run, void *job)
{
    int64_t count;
    count_points(&box, &count);
    if (count <= UINT32_MAX) {
        for (size_t i = 1; count && i < box.rank; i++)
            box.axes[i].reciprocal = UINT64_MAX / box.axes[i].extent;
        return run(&box, (uint64_t)count, job);
    }

    struct axis *axis = box.axes;
    while (axis->extent == 1)
        axis++;
    uint64_t whole = axis->extent;
    axis->extent = whole / 2;
    jk_status status = box_split(box, run, job);
    axis->begin += (int64_t)(whole / 2);
    axis->extent = whole - whole / 2;
    return status == JK_OK ? box_split(box, run, job) : status;
}
