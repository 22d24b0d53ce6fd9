// Reductions, in one launch.
#pragma once

#include <jitkiln/algorithms/combine.h>
#include <jitkiln/algorithms/runs.h>

namespace jk
{

// Whether the order of a built-in operator's operands is free.
template <class Op, class Sum>
constexpr bool commutes = !__is_class(Sum) && (is_same<Op, plus> || is_same<Op, times> ||
                                               is_same<Op, minimum> || is_same<Op, maximum>);

// The result of the elements from `first` on, `length` of them unless `count` is fewer. Every way
// does the same operations in the same order, so alignment cannot change a result.
template <int length, class In, class Op>
__device__ __forceinline__ partial<element_t<In>> reduce_run(const In &in, int64_t first, int count,
                                                             const Op &op)
{
    partial<element_t<In>> sum = {};
    const bool is_inner = first && first <= in.size() - 2 * length;
    if (count >= length && (runs<In>::is_aligned(in) || is_inner)) {
        run_of<element_t<In>, length> run;
        runs<In>::template load<length, true>(in, first, run.values);
#pragma unroll
        for (const auto &value : run.values)
            sum.append(value, op);
    } else {
#pragma unroll 1
        for (int at = 0; at < lesser(count, length); at++)
            sum.append(in[first + at], op);
    }
    return sum;
}

// One thread of the last block calls `finish` with the result. A warp reads a row at a time, with
// one run for each lane. In order, it takes `per_warp` adjacent elements and combines each row as
// it comes. In `any_order`, warps take rows in turn, which suits memory a little better, and lanes
// keep their own sums until the end.
template <bool any_order, class In, class Op, class Finish>
__device__ __forceinline__ void reduce(const In &in, const Op &op, partial<element_t<In>> result,
                                       int64_t per_warp, span<uint64_t> words, unsigned epoch,
                                       Finish finish)
{
    using Sum = element_t<In>;
    constexpr int length = sizeof(Sum) > 32     ? 1
                           : runs<In>::best < 2 ? 4
                                                : 2 * runs<In>::best,
                  row = JK_WARP * length;
    const auto lanes_for = [](int64_t left) {
        return (int(lesser<int64_t>(left, row)) + length - 1) / length;
    };
    const int64_t spacing = any_order ? row : per_warp,
                  step = any_order ? int64_t(gridDim.x) * JK_TILE_WARPS * row : row;
    const int64_t first = (int64_t(blockIdx.x) * JK_TILE_WARPS + warp()) * spacing;
    const int64_t end = any_order ? in.size() : lesser(first + per_warp, in.size());

    partial<Sum> total = {};
#pragma unroll 1
    for (int64_t at = first; at < end; at += step) {
        auto sum = reduce_run<length>(in, at + lane() * length,
                                      int(lesser<int64_t>(end - at, row)) - lane() * length, op);
        if (!any_order)
            sum = {warp_reduce(sum.sum, lanes_for(end - at), op), lane() == 0};
        if (sum.exists)
            total.append(sum.sum, op);
    }
    if (any_order && first < end)
        total.sum = warp_reduce(total.sum, lanes_for(end - first), op);

    const bool is_last = blockIdx.x + 1 == gridDim.x;
    board<Sum>{words, epoch}.exchange(total.sum, lane() == 0, count_busy_warps(in.size(), spacing),
                                      is_last, result, op);
    if (is_last && threadIdx.x == JK_TILE_THREADS - JK_WARP) {
        if (total.exists)
            result.append(total.sum, op);
        finish(result.sum);
    }
}

template <class In, class Op, class Initial, class Out>
__device__ __forceinline__ void reduce_values(const In &in, const Op &op, const Initial &initial,
                                              const Out &out, int64_t per_warp,
                                              span<uint64_t> words, unsigned epoch)
{
    using Sum = element_t<Out>;
    reduce<commutes<Op, Sum>>(converted<Sum>(in), closed<Sum>(op), {convert<Sum>(initial), true},
                              per_warp, words, epoch, [&](const Sum &sum) { out[0] = sum; });
}

// Counts the indices for which `counts(index, element)` holds.
template <class In, class Counts>
__device__ __forceinline__ void count(const In &in, Counts counts, span<int64_t> out,
                                      int64_t per_warp, span<uint64_t> words, unsigned epoch)
{
    reduce<true>(map<int64_t>(in, counts), plus(), {0, true}, per_warp, words, epoch,
                 [&](int64_t sum) { out[0] = sum; });
}

template <class In, class Test>
__device__ __forceinline__ void find(const In &in, const Test &test, int64_t offset,
                                     span<int64_t> out, int64_t per_warp, span<uint64_t> words,
                                     unsigned epoch)
{
    const auto indices = map<int64_t>(
        in, [&](int64_t at, const auto &value) { return passes(test, value) ? at : in.size(); });
    reduce<true>(indices, minimum(), {in.size(), true}, per_warp, words, epoch,
                 [&](int64_t at) { out[0] = offset + at; });
}

template <class Value>
struct indexed {
    Value value;
    int64_t index;
};

template <class In, class Less>
__device__ __forceinline__ void find_extreme(const In &in, const Less &less, bool greatest,
                                             span<int64_t> out, int64_t per_warp,
                                             span<uint64_t> words, unsigned epoch)
{
    using Item = indexed<element_t<In>>;
    const auto items = map<Item>(in, [](int64_t at, const auto &value) { return Item{value, at}; });
    const auto better = [&](const Item &early, const Item &late) {
        return precedes(less, greatest ? early.value : late.value,
                        greatest ? late.value : early.value)
                   ? late
                   : early;
    };
    reduce<false>(items, better, {}, per_warp, words, epoch,
                  [&](const Item &best) { out[0] = best.index; });
}

} // namespace jk
