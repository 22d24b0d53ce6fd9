#include "api/routine/box.h"

#include <inttypes.h>

static struct axis axis_of(int64_t begin, uint64_t extent)
{
    return (struct axis){begin, extent, extent ? UINT64_MAX / extent : 0};
}

// False if it overflows.
static bool count_points(struct box *box)
{
    bool overflows = false, empty = false;
    box->count = 1;
    for (size_t i = 0; i < box->rank; i++) {
        overflows |= __builtin_mul_overflow(box->count, box->axes[i].extent, &box->count);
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
        box->axes[i] = axis_of(first, (uint64_t)end[i] - (uint64_t)first);
    }
    return count_points(box) ? JK_OK
                             : fail(JK_ERROR_ARGUMENT, "the number of iterations overflows");
}

jk_status box_split(struct box box, box_part_fn *run, void *job)
{
    count_points(&box);
    if (box.count <= UINT32_MAX)
        return run(&box, job);

    struct axis *axis = box.axes;
    while (axis->extent == 1)
        axis++;
    uint64_t whole = axis->extent;
    *axis = axis_of(axis->begin, whole / 2);
    jk_status status = box_split(box, run, job);
    *axis = axis_of(axis->begin + (int64_t)(whole / 2), whole - whole / 2);
    return status == JK_OK ? box_split(box, run, job) : status;
}
