// The range of a loop with several indices. Its points are numbered with the last index fastest,
// and the host splits it so that the numbers fit in 32 bits.
#pragma once

#include <jitkiln/prelude.h>

namespace jk
{

template <int rank>
struct point {
    int64_t jk_indices[rank];
};

template <int rank>
struct box {
    struct {
        int64_t jk_begin;
        uint64_t jk_extent;
        uint64_t jk_reciprocal; // (2^64 - 1) / extent, which divides exactly below 2^32.
    } jk_axes[rank];

    __device__ __forceinline__ point<rank> locate(int64_t jk_number) const
    {
        point<rank> jk_point;
        unsigned jk_rest = (unsigned)jk_number;
#pragma unroll
        for (int jk_axis = rank - 1; jk_axis > 0; jk_axis--) {
            const uint64_t jk_next = jk_rest + 1, jk_by = jk_axes[jk_axis].jk_reciprocal;
            const unsigned jk_rows =
                (unsigned)((jk_next * (jk_by >> 32) + (jk_next * (unsigned)jk_by >> 32)) >> 32);
            jk_point.jk_indices[jk_axis] =
                jk_axes[jk_axis].jk_begin +
                (jk_rest - jk_rows * (unsigned)jk_axes[jk_axis].jk_extent);
            jk_rest = jk_rows;
        }
        jk_point.jk_indices[0] = jk_axes[0].jk_begin + jk_rest;
        return jk_point;
    }
};

#ifdef JK_CPU
// Walks a range a row at a time, so that the innermost loop is one that the compiler can vectorise.
template <int rank>
struct rows {
    const box<rank> &jk_box;
    range jk_left, jk_row = {};
    point<rank> jk_first = {};

    bool next()
    {
        jk_first = jk_box.locate(jk_left.begin);
        const auto &jk_axis = jk_box.jk_axes[rank - 1];
        const uint64_t jk_room =
            jk_axis.jk_extent - (jk_first.jk_indices[rank - 1] - jk_axis.jk_begin);
        jk_row = {jk_left.begin, jk_left.count < jk_room ? jk_left.count : jk_room};
        jk_left = {jk_left.begin + (int64_t)jk_row.count, jk_left.count - jk_row.count};
        return jk_row.count;
    }

    point<rank> locate(int64_t jk_number) const
    {
        point<rank> jk_point = jk_first;
        jk_point.jk_indices[rank - 1] += jk_number - jk_row.begin;
        return jk_point;
    }
};
#endif

} // namespace jk

// JK_PLAIN for a box. JK_LOCATE then gives the point that an index stands for.
#ifdef JK_CPU
#define JK_PLAIN_BOX(range, box, rank, index)                                                      \
    for (jk::rows<rank> jk_rows{box, range}; jk_rows.next();)                                      \
    JK_PLAIN(jk_rows.jk_row, index)
#define JK_LOCATE(box, index) jk_rows.locate(index)
#else
#define JK_PLAIN_BOX(range, box, rank, index) JK_PLAIN(range, index)
#define JK_LOCATE(box, index) (box).locate(index)
#endif
