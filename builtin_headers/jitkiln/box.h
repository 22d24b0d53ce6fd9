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

#ifndef JK_CPU
// Lets the library follow two indices through the PTX, as JK_PLAIN does one.
template <int rank>
__device__ __forceinline__ point<rank> named(point<rank> jk_point)
{
    if constexpr (rank == 2)
        asm("{ .reg .b64 jk_loop_row, jk_loop_index; mov.b64 jk_loop_row, %2; mov.b64 "
            "jk_loop_index, %3;"
            "  mov.b64 %0, jk_loop_row; mov.b64 %1, jk_loop_index; }"
            : "=l"(jk_point.jk_indices[0]), "=l"(jk_point.jk_indices[1])
            : "l"(jk_point.jk_indices[0]), "l"(jk_point.jk_indices[1]));
    return jk_point;
}

// A box of two indices as a packed loop sees it, where a point's number is row * Pitch + column.
template <int Pitch>
struct plane {
    int64_t jk_left, jk_right;
    point<2>
        jk_first; // Of the thread's run. Named, or the compiler would lose track of its number.

    __device__ __forceinline__ plane(const box<2> &jk_box, int64_t jk_first_number)
        : jk_left(jk_box.jk_axes[1].jk_begin), jk_right(jk_left + jk_box.jk_axes[1].jk_extent),
          jk_first(named(locate(jk_first_number)))
    {
    }

    static __device__ __forceinline__ point<2> locate(int64_t jk_number)
    {
        return {unsigned(jk_number) / Pitch, unsigned(jk_number) % Pitch};
    }

    // For a run that the plane holds.
    template <class Run>
    __device__ __forceinline__ point<2> in_run(const Run &, int jk_step) const
    {
        const int64_t jk_column = jk_first.jk_indices[1] + jk_step;
        __builtin_assume(jk_column >= Run::jk_across);
        __builtin_assume(jk_column < Pitch - Run::jk_across);
        return {jk_first.jk_indices[0], jk_column};
    }

    template <class Number>
    static __device__ __forceinline__ Number number(point<2> jk_point)
    {
        return Number(jk_point.jk_indices[0]) * Pitch + Number(jk_point.jk_indices[1]);
    }

    __device__ __forceinline__ bool holds(point<2> jk_point, int jk_length = 1) const
    {
        return jk_point.jk_indices[1] >= jk_left && jk_point.jk_indices[1] <= jk_right - jk_length;
    }

    // A run is kept clear of the edges too, so that the compiler can drop a stencil's tests for
    // them.
    template <class Run>
    __device__ __forceinline__ bool holds_run(const Run &) const
    {
        const int64_t jk_column = jk_first.jk_indices[1];
        return holds(jk_first, Run::jk_length) && jk_column >= Run::jk_across &&
               jk_column <= Pitch - Run::jk_length - Run::jk_across;
    }
};
#else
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
#define JK_LOCATE(box, index) jk::named((box).locate(index))
#endif
