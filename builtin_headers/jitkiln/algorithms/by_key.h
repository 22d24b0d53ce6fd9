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

// Replaces each element with `result(starts_run, sum before it, sum with it)`, where each run's sum
// starts from `initial`. Returns how many runs start before the thread's elements, and the sum
// with the last of those elements.
template <class Sum, class Op, class Result>
__device__ __forceinline__ segment<Sum>
scan_runs(stretch<Sum> &own, int64_t count, const run_starts<Sum> &starts, partial<Sum> initial,
          const Op &op, board<segment<Sum>> totals, Result result)
{
    using Segment = segment<Sum>;
    const uint64_t own_starts = starts.of_thread(own.own_count());
    uint64_t ahead = own_starts;
    partial<Sum> sum = {};
    const auto take = [&](const Sum &value) {
        const bool is_start = ahead & 1;
        ahead >>= 1;
        sum.sum = is_start && initial.exists ? initial.sum : sum.sum;
        sum.exists = is_start ? initial.exists : sum.exists;
        sum.append(value, op);
        return is_start;
    };
    const auto join = [&](const Segment &left, const Segment &right) {
        return Segment{left.starts + right.starts,
                       right.starts ? right.sum : op(left.sum, right.sum)};
    };

    partial<Segment> before = {};
    own.template visit_own<false>(take);
    scan_threads(own, count, Segment{__popcll(own_starts), sum.sum}, before, join, totals);

    // Only the very first element has no sum before it, and that starts a run.
    ahead = own_starts;
    sum = {before.sum.sum, true};
    own.template visit_own<true>([&](Sum &value) {
        const Sum earlier = sum.sum;
        const bool is_start = take(value);
        value = result(is_start, earlier, sum.sum);
    });
    return {before.sum.starts, sum.sum};
}

template <class Keys, class In, class Equal, class Op, class Initial, class Out>
__device__ __forceinline__ void scan_by_key(const Keys &keys, const In &in, const Equal &equal,
                                            const Op &op, const Initial &initial, const Out &out,
                                            span<uint64_t> words, unsigned epoch)
{
    using Sum = element_t<Out>;
    const partial<Sum> start = starting_from<Sum>(initial);
    stretch<Sum> own(in.size());
    own.begin_load(converted<Sum>(in));
    const run_starts<Sum> starts(own, keys, equal);
    own.end_load();
    scan_runs(own, in.size(), starts, start, closed<Sum>(op), {words, epoch},
              [&](bool is_start, const Sum &before, const Sum &with) {
                  return !start.exists ? with : is_start ? start.sum : before;
              });
    own.store(out);
}

// The element that starts a run writes its own key, and the sum of the run before.
template <class Keys, class In, class Equal, class Op, class OutKeys, class Out>
__device__ __forceinline__ void reduce_by_key(const Keys &keys, const In &in, const Equal &equal,
                                              const Op &op, const OutKeys &out_keys, const Out &out,
                                              span<int64_t> count, span<uint64_t> words,
                                              unsigned epoch)
{
    using Sum = element_t<Out>;
    stretch<Sum> own(in.size());
    own.begin_load(converted<Sum>(in));
    const run_starts<Sum> starts(own, keys, equal);
    own.end_load();
    const segment<Sum> scanned =
        scan_runs(own, in.size(), starts, {}, closed<Sum>(op), {words, epoch},
                  [](bool, const Sum &before, const Sum &) { return before; });
    __syncwarp();

    constexpr int batch = stretch<Sum>::batch;
    int64_t runs = __shfl_sync(all_lanes, scanned.starts, 0);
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
            if (lanes >> lane() & 1) {
                const int64_t run = runs + __popc(lanes & lower_lanes());
                write(out_keys, run, first_keys[row]);
                if (run)
                    out[run - 1] = own[(first_row + row) * JK_WARP + lane()];
            }
            runs += __popc(lanes);
        }
    }
    if (own.size && own.first + own.size == in.size() && lane() == (own.size - 1) / own.items) {
        out[runs - 1] = scanned.sum;
        if (count.size())
            count[0] = runs;
    }
}

} // namespace jk
