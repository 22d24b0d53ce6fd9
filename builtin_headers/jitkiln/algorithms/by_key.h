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

// The greatest number below `limit`, a power of two, that `holds` for. It must hold for all below.
template <int limit, class Holds>
__device__ __forceinline__ int last_that(Holds holds)
{
    int found = 0;
#pragma unroll
    for (int step = limit / 2; step; step /= 2)
        found += holds(found + step) ? step : 0;
    return found;
}

// The first key of each run in a stretch. If there are few, the lanes share them evenly and fetch
// them at once, as they may have left the cache by the time that the blocks before this one have
// counted their runs. A lane searches for its own, since a list would take memory from the tile.
template <class Value, class Keys>
struct run_heads {
    using key = element_t<Keys>;
    // The most keys that a lane holds.
    static constexpr int few = sizeof(key) > 32 ? 1 : lesser<int>(8, 32 / sizeof(key));
    static constexpr int most_rows = 2 * JK_WARP;
    const unsigned *rows;
    uint16_t *runs_before; // Each row.
    int count, places[few];
    room<key, few> held; // A key may have no default constructor.

    __device__ __forceinline__ run_heads(const stretch<Value> &own, const Keys &keys,
                                         const run_starts<Value> &starts)
        : rows(starts.rows)
    {
        __shared__ uint16_t of_warps[JK_TILE_WARPS][most_rows];
        runs_before = of_warps[warp()];
        const auto runs_in = [&](int row) {
            return row * JK_WARP < own.size ? __popc(rows[row]) : 0;
        };
        const int row = 2 * lane(), first = runs_in(row), second = runs_in(row + 1);
        const int through = warp_scan(first + second, JK_WARP, plus());
        runs_before[row] = through - second - first;
        runs_before[row + 1] = through - second;
        count = __shfl_sync(all_lanes, through, JK_WARP - 1);
        __syncwarp();
        if (are_few())
            for_own_runs([&](int at, int run) {
                held[at] = keys[own.first + (places[at] = place_of(run))];
            });
    }

    // Calls `found(run, at, key)` for each, with both numbers counted from the stretch's first.
    template <class Found>
    __device__ __forceinline__ void visit(const stretch<Value> &own, const Keys &keys, Found found)
    {
        if (are_few())
            for_own_runs([&](int at, int run) { found(run, places[at], held[at]); });
        else
            visit_rows(own, keys, found);
    }

private:
    __device__ bool are_few() const { return count <= few * JK_WARP; }

    template <class Step>
    __device__ __forceinline__ void for_own_runs(Step step) const
    {
        unrolled<few>([&](int at) {
            if (const int run = at * JK_WARP + lane(); run < count)
                step(at, run);
        });
    }

    __device__ __forceinline__ int place_of(int run) const
    {
        const int row = last_that<most_rows>([&](int row) { return runs_before[row] <= run; });
        const int rank = run - runs_before[row];
        const unsigned starts = rows[row];
        return row * JK_WARP + last_that<JK_WARP>([&](int bit) {
                   return __popc(starts << (JK_WARP - bit)) <= rank;
               });
    }

    template <class Found>
    __device__ __forceinline__ void visit_rows(const stretch<Value> &own, const Keys &keys,
                                               Found found)
    {
        constexpr int batch = stretch<Value>::batch;
#pragma unroll 1
        for (int first_row = 0; first_row * JK_WARP < own.size; first_row += batch) {
            room<key, batch> fetched;
#pragma unroll
            for (int row = first_row; row < first_row + batch; row++)
                if (rows[row] >> lane() & 1)
                    fetched[row - first_row] = keys[own.first + row * JK_WARP + lane()];
#pragma unroll
            for (int row = first_row; row < first_row + batch; row++)
                if (const unsigned starts = rows[row]; starts >> lane() & 1)
                    found(runs_before[row] + __popc(starts & lower_lanes()), row * JK_WARP + lane(),
                          fetched[row - first_row]);
        }
    }
};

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
    run_heads<Sum, Keys> heads(own, keys, starts);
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

    const int64_t first_run = __shfl_sync(all_lanes, before.starts, 0);
    heads.visit(own, keys, [&](int run, int at, const auto &key) {
        write(out_keys, first_run + run, key);
        if (first_run + run)
            out[first_run + run - 1] = own[at];
    });
    if (own.size && own.first + own.size == in.size() && lane() == (own.size - 1) / own.items) {
        const int64_t runs = before.starts + __popcll(own_starts);
        out[runs - 1] = own_starts ? walk.sum.sum : add(before.sum, walk.sum.sum);
        if (count.size())
            count[0] = runs;
    }
}

} // namespace jk
