// The packed shape: a thread runs adjacent iterations on copies of its elements, which it loads and
// stores 16 bytes at a time. The copies are arrays that the compiler turns into registers once the
// iterations are unrolled, so branches in the body do not stand in the way of wide accesses.
//
// The library uses this only where the plain shape's PTX has shown every access to be a constant
// distance from the index, and drops it again if an array is still in memory afterwards. A distance
// that depends on an argument is made constant by compiling that argument in.
#pragma once

#include <jitkiln/wide.h>

namespace jk
{

// One iteration's place in a pack.
template <class Value>
struct slot {
    int64_t jk_index;
    int jk_index_as_int;
    int jk_before, jk_after, jk_row_length;
    Value *jk_loaded;  // Its element, with the neighbours around it. Null outside a pack.
    Value *jk_written; // In an output, the element to store.
    bool *jk_touched;

    __device__ __forceinline__ bool holds(int64_t jk_across) const
    {
        return jk_across >= -jk_before && jk_across <= jk_after;
    }

    __device__ __forceinline__ void try_next_row(int &jk_row, int64_t &jk_across,
                                                 int64_t jk_across_next) const
    {
        if (!holds(jk_across)) {
            jk_row++;
            jk_across = jk_across_next;
        }
    }
};

// Where a stencil over a flat image reads besides its own row, as distances from the index.
// If every position `FitsInt`, one that is an int is compared as such: the compiler sees through
// arithmetic only if it is all of one width.
template <bool FitsInt, int... Distances>
struct far_rows {
    // Takes the place of jk::span.
    template <class Element>
    struct window {
        using value_t = typename unqualified<Element>::type;

        Element *jk_data;
        int64_t jk_size;
        slot<value_t> jk_slot;

        template <class Position>
        __device__ __forceinline__ Element &operator[](Position jk_position) const
        {
            const int64_t jk_at = jk_position;
            if (!jk_slot.jk_loaded)
                return jk_data[jk_at];

            // The first row that holds the element, and its place there.
            const int64_t jk_distance = FitsInt && sizeof(Position) == sizeof(int)
                                            ? int(unsigned(jk_at) - jk_slot.jk_index_as_int)
                                            : jk_at - jk_slot.jk_index;
            int64_t jk_across = jk_distance;
            int jk_row = 0;
            if (!jk_slot.jk_written)
                (..., jk_slot.try_next_row(jk_row, jk_across, jk_distance - Distances));

            // The library drops the shape unless the compiler has proved that this cannot happen.
            if (!jk_slot.holds(jk_across))
                asm volatile("{ jk_stray: trap; }");
            if (!jk_slot.jk_written)
                return jk_slot.jk_loaded[jk_row * jk_slot.jk_row_length + jk_across];

            // Copied at the first touch, so that the load is dead if the body only overwrites it.
            if (!*jk_slot.jk_touched)
                *jk_slot.jk_written = *jk_slot.jk_loaded;
            *jk_slot.jk_touched = true;
            return *jk_slot.jk_written;
        }

        __device__ __forceinline__ int64_t size() const { return jk_size; }
    };
};

// The compiler drops the loads of whatever the body does not read.
template <class Value, int Length, int Before, int After, bool Skewed, int... Rows>
struct input_pack {
    static constexpr int jk_row_length = Before + Length + After;
    Value jk_values[(1 + sizeof...(Rows)) * jk_row_length];

    template <int Row>
    __device__ __forceinline__ void load_row(Value *jk_to, const Value *jk_first)
    {
        // A row that starts off a boundary comes out of the two aligned runs around it.
        constexpr int jk_skip = Skewed ? 0 : Row & (Length - 1),
                      jk_held = jk_skip ? 2 * Length : Length;
        Value jk_runs[jk_held];
        if constexpr (Skewed)
            load_skewed_run<Value, Length>(jk_runs, jk_first + Row);
        else
            load_run<Value, Length>(jk_runs, jk_first + Row - jk_skip);
        if constexpr (jk_skip != 0)
            load_run<Value, Length>(jk_runs + Length, jk_first + Row - jk_skip + Length);
        if constexpr (sizeof(Value) == 1 && Length >= 4 && sizeof...(Rows))
            part_bytes<Value, jk_held>(jk_runs);
#pragma unroll
        for (int jk_at = -Before; jk_at < Length + After; jk_at++)
            jk_to[Before + jk_at] = unsigned(jk_skip + jk_at) < jk_held ? jk_runs[jk_skip + jk_at]
                                                                        : jk_first[Row + jk_at];
    }

    __device__ __forceinline__ explicit input_pack(const Value *jk_first)
    {
        Value *jk_to = jk_values;
        load_row<0>(jk_to, jk_first);
        (..., load_row<Rows>(jk_to += jk_row_length, jk_first));
    }

    __device__ __forceinline__ jk::slot<Value> slot(int jk_step, int64_t jk_index,
                                                    int jk_as_int = 0)
    {
        return {jk_index, jk_as_int, Before, After, jk_row_length, jk_values + Before + jk_step};
    }
};

template <class Value, int Length>
struct output_pack {
    Value *jk_first;
    Value jk_loaded[Length], jk_written[Length];
    bool jk_touched[Length] = {};

    __device__ __forceinline__ explicit output_pack(Value *jk_at) : jk_first(jk_at)
    {
        load_run<Value, Length>(jk_loaded, jk_first);
    }

    __device__ __forceinline__ jk::slot<Value> slot(int jk_step, int64_t jk_index,
                                                    int jk_as_int = 0)
    {
        return {jk_index,
                jk_as_int,
                0,
                0,
                0,
                jk_loaded + jk_step,
                jk_written + jk_step,
                jk_touched + jk_step};
    }

    // An element that the body left alone is not stored: another stream may be writing it.
    __device__ __forceinline__ void store()
    {
        bool jk_all = true;
#pragma unroll
        for (int jk_step = 0; jk_step < Length; jk_step++)
            jk_all &= jk_touched[jk_step];
        if (jk_all)
            return store_run<Value, Length>(jk_first, jk_written);
#pragma unroll
        for (int jk_step = 0; jk_step < Length; jk_step++)
            if (jk_touched[jk_step])
                jk_first[jk_step] = jk_written[jk_step];
    }
};

struct leftovers {
    int64_t jk_first;
    int jk_left, jk_step;
};

// Which of the range's runs is the calling thread's. In a stencil, a block takes a piece of each of
// several rows rather than a stretch of one, so that its own cache holds most of what it reads. The
// blocks that cover those rows are a band, and the last few may be too few for one.
template <int BlockSize, int Length, int... Rows>
__device__ __forceinline__ uint64_t thread_number()
{
    constexpr int jk_pitch = [] {
        const int jk_rows[] = {0, (Rows < 0 ? -Rows : Rows)...};
        int jk_least = 0;
        for (const int jk_row : jk_rows)
            jk_least = jk_least && jk_least < jk_row ? jk_least : jk_row;
        return jk_least;
    }();
    constexpr unsigned jk_band_rows = 4, jk_width = BlockSize / jk_band_rows;
    constexpr unsigned jk_band = (jk_pitch / Length + jk_width / 2) / jk_width;
    if constexpr (jk_band > jk_band_rows) {
        const unsigned jk_place = blockIdx.x % jk_band, jk_first = blockIdx.x - jk_place;
        const unsigned jk_piece = threadIdx.x / jk_width * jk_band + jk_place;
        if (gridDim.x - jk_first >= jk_band)
            return (uint64_t)jk_first * BlockSize + (jk_piece * jk_width + threadIdx.x % jk_width);
    }
    return (uint64_t)blockIdx.x * BlockSize + threadIdx.x;
}

// A thread's share of the range: `Length` iterations that start on a boundary of the vectors. The
// first thread also takes the few before the first boundary.
template <int BlockSize, int Length, int Reach, class>
struct run;

template <int BlockSize, int Length, int Reach, bool FitsInt, int... Rows>
struct run<BlockSize, Length, Reach, far_rows<FitsInt, Rows...>> {
    static constexpr int jk_reach = [] {
        int jk_most = 0;
        (..., (jk_most = Rows > jk_most ? Rows : -Rows > jk_most ? -Rows : jk_most));
        return jk_most + Reach;
    }();
    static constexpr int jk_across = Reach, jk_length = Length,
                         jk_margin = sizeof...(Rows) ? jk_reach + Length
                                     : Reach         ? Reach + 1
                                                     : 0;
    range jk_range;
    unsigned jk_head; // The iterations before the first boundary.
    uint64_t jk_offset;
    int64_t jk_first;

    template <class Value>
    __device__ __forceinline__ run(range jk_all, const Value *jk_data)
        : jk_range(jk_all),
          jk_head((0 - ((uint64_t)jk_data / sizeof(Value) + jk_all.begin)) % Length),
          jk_offset(thread_number<BlockSize, Length, Rows...>() * Length + jk_head),
          jk_first((int64_t)(jk_all.begin + jk_offset))
    {
    }

    __device__ __forceinline__ unsigned own_head() const
    {
        return blockIdx.x | threadIdx.x ? 0 : jk_head;
    }

    __device__ __forceinline__ bool is_whole() const
    {
        return jk_offset + Length <= jk_range.count && !own_head();
    }

    // Whether the run, with all that is loaded around it and one more, lies inside [0, size).
    __device__ __forceinline__ bool fits(int64_t jk_size) const
    {
        return jk_size >= 0 && jk_first >= jk_margin && jk_first <= jk_size - (Length + jk_margin);
    }

    // What follows from that, in the forms in which bodies test for the edges or clamp to them.
    template <bool Clamps, class Size>
    __device__ __forceinline__ void assume_inside(int64_t jk_index, Size jk_size) const
    {
        if constexpr (assumes_tests(Clamps)) {
            __builtin_assume(jk_index >= jk_margin);
            __builtin_assume(jk_index < jk_size);
        }
#pragma unroll
        for (int jk_distance = 1; jk_distance <= Reach; jk_distance++) {
            assume_room<Clamps>(jk_index, jk_size, -jk_distance);
            assume_room<Clamps>(jk_index, jk_size, jk_distance);
        }
        (..., assume_room<Clamps>(jk_index, jk_size, Rows));
        if constexpr (!Clamps && sizeof...(Rows) && Reach)
            assume_room<Clamps>(jk_index, jk_size, jk_reach); // A corner.
    }

    // Both kinds of form together take the compiler seconds, if there are more than a few.
    static __device__ constexpr bool assumes_tests(bool jk_clamps)
    {
        return !jk_clamps || jk_reach <= 2;
    }

    template <bool Clamps, class Size>
    static __device__ __forceinline__ void assume_room(int64_t jk_index, Size jk_size,
                                                       int jk_distance)
    {
        const int64_t jk_at = jk_index + jk_distance, jk_last = jk_size - 1;
        if constexpr (Clamps) {
            const int64_t jk_clamped[] = {
                jk_distance < 0 ? ::max(jk_at, 0ll) : ::min(jk_at, jk_last),
                jk_distance < 0 ? ::max(0ll, jk_at) : ::min(jk_last, jk_at)};
            __builtin_assume(jk_clamped[0] - jk_index == jk_distance);
            __builtin_assume(jk_clamped[1] - jk_index == jk_distance);
        }
        if (assumes_tests(Clamps) && jk_distance > 0) {
            __builtin_assume(jk_at < jk_size);
            __builtin_assume(jk_at != jk_size);
            __builtin_assume(jk_index < jk_size - jk_distance);
            __builtin_assume(jk_index != jk_size - jk_distance);
        }
    }

    // The calling thread's share of the runs of the lanes in `jk_owners`. The fewer those are, the
    // more lanes each gets, so that one at the end of a row does not hold its warp up.
    __device__ __forceinline__ leftovers share_out(unsigned jk_owners) const
    {
        const uint64_t jk_start = jk_offset - own_head(),
                       jk_end = ::min(jk_offset + Length, jk_range.count);
        const int jk_count = jk_start < jk_end ? int(jk_end - jk_start) : 0;

        const int jk_runs = __popc(jk_owners), jk_lanes = 1 << (__clz(jk_runs - 1) - 27);
        const int jk_number = threadIdx.x % 32 / jk_lanes, jk_skipped = threadIdx.x % jk_lanes;
        int jk_owner;
        asm("fns.b32 %0, %1, 0, %2;" : "=r"(jk_owner) : "r"(jk_owners), "r"(jk_number + 1));
        const uint64_t jk_owners_start = __shfl_sync(~0u, jk_start, jk_owner);
        const int jk_owners_count = __shfl_sync(~0u, jk_count, jk_owner);
        return {int64_t(jk_range.begin + jk_owners_start + jk_skipped),
                jk_number < jk_runs ? jk_owners_count - jk_skipped : 0, jk_lanes};
    }

    template <int Before, int After, bool Skewed, class Value>
    __device__ __forceinline__ auto input(const Value *jk_data) const
    {
        return input_pack<Value, Length, Before, After, Skewed, Rows...>(jk_data + jk_first);
    }

    template <class Value>
    __device__ __forceinline__ auto output(Value *jk_data) const
    {
        return output_pack<Value, Length>(jk_data + jk_first);
    }
};

// An argument that gives the pitch is an integer, or the layout of an array.
template <int Pitch, class Integer>
__device__ __forceinline__ bool has_pitch(Integer jk_value)
{
    return jk_value == Pitch;
}

template <int Pitch, class Integer>
__device__ __forceinline__ Integer with_pitch(Integer)
{
    return Pitch;
}

template <int Rank, bool Fortran, bool Dense, class Offset>
struct layout;

template <int Pitch, bool Fortran, bool Dense, class Offset>
__device__ __forceinline__ bool has_pitch(layout<2, Fortran, Dense, Offset> jk_layout)
{
    return jk_layout.jk_strides[Fortran] == Pitch &&
           (!Dense || jk_layout.jk_extents[!Fortran] == Pitch);
}

template <int Pitch, bool Fortran, bool Dense, class Offset>
__device__ __forceinline__ auto with_pitch(layout<2, Fortran, Dense, Offset> jk_layout)
{
    jk_layout.jk_strides[Fortran] = Pitch;
    if (Dense)
        jk_layout.jk_extents[!Fortran] = Pitch;
    return jk_layout;
}

} // namespace jk

#define JK_PACKED(run, step, index, ...)                                                           \
    _Pragma("unroll") for (int step = 0; step < (run).jk_length; step++)                           \
    {                                                                                              \
        const int64_t index = (run).jk_first + step;                                               \
        __VA_ARGS__                                                                                \
    }

// Ends a packed entry point, with the runs that are cut short or reach outside a vector.
#define JK_UNPACKED(run, was_packed, index)                                                        \
    const unsigned jk_unpacked = __ballot_sync(~0u, !(was_packed));                                \
    if (!jk_unpacked)                                                                              \
        return;                                                                                    \
    jk::leftovers jk_rest = (run).share_out(jk_unpacked);                                          \
    _Pragma("unroll 1") for (int64_t index = jk_rest.jk_first; jk_rest.jk_left > 0;                \
                             jk_rest.jk_left -= jk_rest.jk_step, index += jk_rest.jk_step)
