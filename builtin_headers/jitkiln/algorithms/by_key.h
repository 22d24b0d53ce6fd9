// Scans and reductions that start afresh at each run of equal keys, in one pass over memory.
#pragma once

#include <jitkiln/algorithms/scan.h>

namespace jk
{

// Where runs start in a warp's stretch: a word for each row of 32 elements, and a bit for each.
template <class Value>
struct run_starts {
    static constexpr int items = stretch<Value>::items, batch = stretch<Value>::batch;
    unsigned *rows;

    template <class Keys, class Equal>
    __device__ __forceinline__ run_starts(const stretch<Value> &own, const Keys &keys,
                                          const Equal &equal)
    {
        __shared__ unsigned of_warps[JK_TILE_WARPS][items + 2];
        rows = of_warps[warp()];
#pragma unroll 1
        for (int first_row = 0; first_row * JK_WARP < own.size; first_row += batch) {
            bool starts[batch];
#pragma unroll
            for (int row = 0; row < batch; row++) {
                const int at = (first_row + row) * JK_WARP + lane();
                starts[row] =
                    starts_run(keys, equal, own.first, lesser(at, own.size - 1)) & (at < own.size);
            }
#pragma unroll
            for (int row = 0; row < batch; row++)
                if (const unsigned lanes = __ballot_sync(all_lanes, starts[row]); lane() == 0)
                    rows[first_row + row] = lanes;
        }
        __syncwarp();
    }

    // The bits of the calling thread's own `count` elements.
    __device__ __forceinline__ uint64_t of_thread(int count) const
    {
        const int first = lane() * items;
        const unsigned *words = rows + first / JK_WARP;
        const uint64_t bits = __funnelshift_r(words[0], words[1], first) |
                              uint64_t(__funnelshift_r(words[1], words[2], first)) << JK_WARP;
        return count > 0 ? bits & ~(~0ull << count) : 0;
    }
};

// Some adjacent elements: how many runs start among them, and the sum since the last of those did.
template <class Sum>
struct segment {
    int64_t starts;
    Sum sum;
};

// The segment of all the elements before the calling thread's, given that of its own. The whole
// block calls it. Only the very first element has no sum before it, and that starts a run.
template <class Sum, class Op>
__device__ __forceinline__ segment<Sum> segment_before(const stretch<Sum> &own, int64_t count,
                                                       segment<Sum> of_thread, const Op &op,
                                                       board<segment<Sum>> totals)
{
    const auto join = [&](const segment<Sum> &left, const segment<Sum> &right) {
        return segment<Sum>{left.starts + right.starts,
                            right.starts ? right.sum : op(left.sum, right.sum)};
    };
    partial<segment<Sum>> before = {};
    scan_threads(own, count, of_thread, before, join, totals);
    return before.sum;
}

// A thread's way through its elements, on which each run's sum starts from `initial`.
template <class Sum>
struct run_walk {
    uint64_t starts_ahead;
    partial<Sum> initial, sum;

    // Returns whether the value starts a run.
    template <class Op>
    __device__ __forceinline__ bool take(const Sum &value, const Op &op)
    {
        const bool is_start = starts_ahead & 1;
        starts_ahead >>= 1;
        sum.sum = is_start && initial.exists ? initial.sum : sum.sum;
        sum.exists = is_start ? initial.exists : sum.exists;
        sum.append(value, op);
        return is_start;
    }
};

template <class Keys, class In, class Equal, class Op, class Initial, class Out>
__device__ __forceinline__ void scan_by_key(const Keys &keys, const In &in, const Equal &equal,
                                            const Op &op, const Initial &initial, const Out &out,
                                            span<uint64_t> words, unsigned epoch)
{
    using Sum = element_t<Out>;
    const auto add = closed<Sum>(op);
    const partial<Sum> start = starting_from<Sum>(initial);
    stretch<Sum> own(in.size());
    own.begin_load(converted<Sum>(in));
    const run_starts<Sum> starts(own, keys, equal);
    own.end_load();

    const uint64_t own_starts = starts.of_thread(own.own_count());
    run_walk<Sum> walk = {own_starts, start, {}};
    own.template visit_own<false>([&](const Sum &value) { walk.take(value, add); });
    const segment<Sum> before =
        segment_before(own, in.size(), {__popcll(own_starts), walk.sum.sum}, add, {words, epoch});

    walk = {own_starts, start, {before.sum, true}};
    own.template visit_own<true>([&](Sum &value) {
        const Sum earlier = walk.sum.sum;
        const bool is_start = walk.take(value, add);
        value = !start.exists ? walk.sum.sum : is_start ? start.sum : earlier;
    });
    own.store(out);
}

// Calls `found(run, at, key)` for each start of a run in the stretch. The calling thread has
// `own_starts`, of which the first is run number `first_run`.
template <class Sum, class Keys, class Found>
__device__ __forceinline__ void for_each_start(const stretch<Sum> &own,
                                               const run_starts<Sum> &starts, uint64_t own_starts,
                                               int64_t first_run, const Keys &keys, Found found)
{
    // If each thread has few, theirs are nearly side by side in the output as it is.
    constexpr int few = 3, batch = stretch<Sum>::batch;
    if (__all_sync(all_lanes, __popcll(own_starts) <= few)) {
#pragma unroll 1
        for (; own_starts; own_starts &= own_starts - 1) {
            const int at = lane() * own.items + __ffsll(own_starts) - 1;
            found(first_run++, at, read(keys, own.first + at));
        }
        return;
    }

    int64_t runs = __shfl_sync(all_lanes, first_run, 0);
#pragma unroll 1
    for (int first_row = 0; first_row * JK_WARP < own.size; first_row += batch) {
        room<element_t<Keys>, batch> first_keys; // A key may have no default constructor.
#pragma unroll
        for (int row = 0; row < batch; row++)
            if (starts.rows[first_row + row] >> lane() & 1)
                first_keys[row] = keys[own.first + (first_row + row) * JK_WARP + lane()];
#pragma unroll
        for (int row = 0; row < batch; row++) {
            const unsigned lanes = starts.rows[first_row + row];
            if (lanes >> lane() & 1)
                found(runs + __popc(lanes & lower_lanes()), (first_row + row) * JK_WARP + lane(),
                      first_keys[row]);
            runs += __popc(lanes);
        }
    }
}

// The element that starts a run writes its own key, and the sum of the run before.
template <class Keys, class In, class Equal, class Op, class OutKeys, class Out>
__device__ __forceinline__ void reduce_by_key(const Keys &keys, const In &in, const Equal &equal,
                                              const Op &op, const OutKeys &out_keys, const Out &out,
                                              span<int64_t> count, span<uint64_t> words,
                                              unsigned epoch)
{
    using Sum = element_t<Out>;
    const auto add = closed<Sum>(op);
    stretch<Sum> own(in.size());
    own.template begin_load<true>(converted<Sum>(in)); // The keys will be read again.
    const run_starts<Sum> starts(own, keys, equal);
    own.end_load();

    // Each element becomes the sum before it. Only at a thread's first start is a part missing.
    const uint64_t own_starts = starts.of_thread(own.own_count());
    run_walk<Sum> walk = {own_starts, {}, {}};
    own.template visit_own<true>([&](Sum &value) {
        const Sum earlier = walk.sum.sum;
        walk.take(value, add);
        value = earlier;
    });
    const segment<Sum> before =
        segment_before(own, in.size(), {__popcll(own_starts), walk.sum.sum}, add, {words, epoch});
    if (own_starts) {
        Sum &first = own[lane() * own.items + __ffsll(own_starts) - 1];
        first = own_starts & 1 ? before.sum : add(before.sum, first);
    }
    __syncwarp();

    for_each_start(own, starts, own_starts, before.starts, keys,
                   [&](int64_t run, int at, const auto &key) {
                       write(out_keys, run, key);
                       if (run)
                           out[run - 1] = own[at];
                   });
    if (own.size && own.first + own.size == in.size() && lane() == (own.size - 1) / own.items) {
        const int64_t runs = before.starts + __popcll(own_starts);
        out[runs - 1] = own_starts ? walk.sum.sum : add(before.sum, walk.sum.sum);
        if (count.size())
            count[0] = runs;
    }
}

} // namespace jk
