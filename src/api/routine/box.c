#include "api/routine/box.h"

#include <inttypes.h>
#include <stdckdint.h>

// Nothing divides by the first axis's extent.
static void set_axis(struct box *box, size_t i, int64_t begin, uint64_t extent)
{
    box->axes[i] = (struct axis){begin, extent, i && extent ? UINT64_MAX / extent : 0};
}

// False if it overflows.
static bool count_points(struct box *box)
{
    bool overflows = false, empty = false;
    box->count = 1;
    for (size_t i = 0; i < box->rank; i++) {
        overflows |= ckd_mul(&box->count, box->count, box->axes[i].extent);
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
        set_axis(box, i, first, (uint64_t)end[i] - (uint64_t)first);
    }
    return count_points(box) ? JK_OK
                             : fail(JK_ERROR_ARGUMENT, "the number of iterations overflows");
}

jk_status box_split(struct box box, box_part_fn *run, void *job)
{
    if (box.count <= UINT32_MAX)
        return run(&box, job);

    size_t i = 0;
    while (box.axes[i].extent == 1)
        i++;
    struct axis whole = box.axes[i];
    uint64_t half = whole.extent / 2;
    set_axis(&box, i, whole.begin, half);
    count_points(&box);
    jk_status status = box_split(box, run, job);
    set_axis(&box, i, whole.begin + (int64_t)half, whole.extent - half);
    count_points(&box);
    return status == JK_OK ? box_split(box, run, job) : status;
}
