// Scans, in one pass over memory.
#pragma once

#include <jitkiln/algorithms/combine.h>
#include <jitkiln/algorithms/stretch.h>

namespace jk
{

// Extends `prefix` by the totals of all the threads before this one. The whole block calls it.
template <class Value, class Sum, class Op>
__device__ __forceinline__ void scan_threads(const stretch<Value> &own, int64_t count,
                                             const Sum &of_thread, partial<Sum> &prefix,
                                             const Op &op, board<Sum> totals)
{
    const int busy_lanes = (own.size + own.items - 1) / own.items;
    const Sum through = warp_scan(of_thread, busy_lanes, op), below = from_below(through, 1);
    totals.exchange(through, lane() == busy_lanes - 1, count_busy_warps(count, own.capacity), true,
                    prefix, op);
    if (lane() > 0 && lane() < busy_lanes)
        prefix.append(below, op);
}

// The host passes `nothing` as the initial value of an inclusive scan.
using nothing = identity;

template <class Sum, class Initial>
__device__ __forceinline__ partial<Sum> starting_from(const Initial &initial)
{
    if constexpr (is_same<Initial, nothing>)
        return {};
    else
        return {convert<Sum>(initial), true};
}

template <class In, class Op, class Initial, class Out>
__device__ __forceinline__ void scan(const In &in, const Op &op, const Initial &initial,
                                     const Out &out, span<uint64_t> words, unsigned epoch)
{
    using Sum = element_t<Out>;
    constexpr bool exclusive = !is_same<Initial, nothing>;
    const auto add = closed<Sum>(op);
    stretch<Sum> own(in.size());
    own.load(converted<Sum>(in));

    partial<Sum> of_thread = {}, prefix = starting_from<Sum>(initial);
    own.template visit_own<false>([&](const Sum &value) { of_thread.append(value, add); });
    scan_threads(own, in.size(), of_thread.sum, prefix, add, board<Sum>{words, epoch});
    own.template visit_own<true>([&](Sum &value) {
        const Sum before = prefix.sum;
        prefix.exists |= exclusive;
        prefix.append(value, add);
        value = exclusive ? before : prefix.sum;
    });
    own.store(out);
}

} // namespace jk
