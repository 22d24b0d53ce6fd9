// Scans, in one pass over memory, and the algorithms by key that are scans underneath.
#pragma once

#include <jitkiln/algorithms/combine.h>
#include <jitkiln/algorithms/runs.h>

namespace jk
{

// Turns a tile into its scan, which starts from `prefix`. An exclusive scan's prefix must exist.
template <bool exclusive, class Sum, class Op>
__device__ __forceinline__ void scan_tile(stretch<Sum> &own, int64_t total, partial<Sum> prefix,
                                          const Op &op, board<Sum> totals)
{
    partial<Sum> of_thread = {};
    own.template visit_own<false>([&](const Sum &value) { of_thread.append(value, op); });
    const int busy_lanes = (own.size + own.items - 1) / own.items;
    const Sum through = warp_scan(of_thread.sum, busy_lanes, op), below = from_below(through, 1);
    totals.exchange(through, lane() == busy_lanes - 1, count_busy_warps(total, own.capacity), true,
                    prefix, op);

    if (lane() > 0 && lane() < busy_lanes)
        prefix.append(below, op);
    own.template visit_own<true>([&](Sum &value) {
        const Sum before = prefix.sum;
        prefix.exists |= exclusive;
        prefix.append(value, op);
        value = exclusive ? before : prefix.sum;
    });
}

// The host passes `nothing` as the initial value of an inclusive scan.
using nothing = identity;

template <class In, class Op, class Initial, class Out>
__device__ __forceinline__ void scan(const In &in, const Op &op, const Initial &initial,
                                     const Out &out, span<uint64_t> words, unsigned epoch)
{
    using Sum = element_t<Out>;
    constexpr bool exclusive = !is_same<Initial, nothing>;
    partial<Sum> prefix = {};
    if constexpr (exclusive)
        prefix = {convert<Sum>(initial), true};

    stretch<Sum> own(in.size());
    own.load(converted<Sum>(in));
    scan_tile<exclusive>(own, in.size(), prefix, closed<Sum>(op), board<Sum>{words, epoch});
    own.store(out);
}

// A stretch of elements: how many runs start in it, and the sum since the last of those did.
template <class Sum>
struct segment {
    int64_t starts;
    Sum sum;
};

// Calls `emit(index, segment, starts_at)` with the scan of each element, where `starts_at(index)`
// says whether a run starts there. `first(sum)` adjusts a run's first element.
template <bool exclusive, class Sum, class Keys, class In, class Equal, class Op, class First,
          class Emit>
__device__ __forceinline__ void scan_runs(const Keys &keys, const In &in, const Equal &equal,
                                          const Op &op, span<uint64_t> words, unsigned epoch,
                                          First first, Emit emit)
{
    using Segment = segment<Sum>;
    const auto segments = map<Segment>(in, [&](int64_t at, const auto &value) {
        return starts_run(keys, equal, at) ? Segment{1, first(convert<Sum>(value))}
                                           : Segment{0, convert<Sum>(value)};
    });
    const auto join = [&](const Segment &left, const Segment &right) {
        return Segment{left.starts + right.starts,
                       right.starts ? right.sum : op(left.sum, right.sum)};
    };

    stretch<Segment> own(in.size());
    own.load(segments);
    scan_tile<exclusive>(own, in.size(), {{}, exclusive}, join, board<Segment>{words, epoch});
    __syncwarp();

    // Within the stretch, the counts tell without another look at the keys.
    const auto starts_at = [&](int64_t index) {
        const int after = int(index - own.first) + exclusive;
        return stretch<Segment>::items > 1 && after > 0 && after < own.size
                   ? own[after].starts != own[after - 1].starts
                   : starts_run(keys, equal, index);
    };
#pragma unroll 1
    for (int at = lane(); at < own.size; at += JK_WARP)
        emit(own.first + at, own[at], starts_at);
}

template <class Keys, class In, class Equal, class Op, class Initial, class Out>
__device__ __forceinline__ void scan_by_key(const Keys &keys, const In &in, const Equal &equal,
                                            const Op &op, const Initial &initial, const Out &out,
                                            span<uint64_t> words, unsigned epoch)
{
    using Sum = element_t<Out>;
    const auto add = closed<Sum>(op);
    if constexpr (is_same<Initial, nothing>) {
        scan_runs<false, Sum>(
            keys, in, equal, add, words, epoch, identity(),
            [&](int64_t at, const segment<Sum> &scanned, const auto &) { out[at] = scanned.sum; });
    } else {
        const Sum start = convert<Sum>(initial);
        scan_runs<true, Sum>(
            keys, in, equal, add, words, epoch, [&](const Sum &sum) { return add(start, sum); },
            [&](int64_t at, const segment<Sum> &scanned, const auto &starts_at) {
                out[at] = starts_at(at) ? start : scanned.sum;
            });
    }
}

template <class Keys, class In, class Equal, class Op, class OutKeys, class Out>
__device__ __forceinline__ void reduce_by_key(const Keys &keys, const In &in, const Equal &equal,
                                              const Op &op, const OutKeys &out_keys, const Out &out,
                                              span<int64_t> count, span<uint64_t> words,
                                              unsigned epoch)
{
    using Sum = element_t<Out>;
    scan_runs<false, Sum>(keys, in, equal, closed<Sum>(op), words, epoch, identity(),
                          [&](int64_t at, const segment<Sum> &scanned, const auto &starts_at) {
                              const bool is_last = at + 1 == in.size();
                              if (starts_at(at))
                                  write(out_keys, scanned.starts - 1, read(keys, at));
                              if (is_last || starts_at(at + 1))
                                  out[scanned.starts - 1] = scanned.sum;
                              if (is_last && count.size())
                                  count[0] = scanned.starts;
                          });
}

} // namespace jk
