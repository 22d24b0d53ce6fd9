// Combines values in order across a warp, a block and a grid. The order of the operations is fixed
// by position alone, never by timing, so floating-point results repeat.
#pragma once

#include <jitkiln/algorithms/basics.h>

namespace jk
{

constexpr unsigned all_lanes = ~0u;

__device__ inline unsigned lower_lanes()
{
    return (1u << lane()) - 1;
}

template <class Value>
struct words_of {
    unsigned words[JK_BOARD_WORDS(sizeof(Value))];
};

template <class Value, class Move>
__device__ __forceinline__ Value shuffle(const Value &value, Move move)
{
    auto parts = reinterpret<words_of<Value>>(value);
    unrolled<JK_BOARD_WORDS(sizeof(Value))>(
        [&](int at) { parts.words[at] = move(parts.words[at]); });
    return reinterpret<Value>(parts);
}

template <class Value>
__device__ __forceinline__ Value from_below(const Value &value, int distance)
{
    return shuffle(value, [=](unsigned word) { return __shfl_up_sync(all_lanes, word, distance); });
}

// The user's operator, with its result brought back to the type of the sum.
template <class Sum, class Op>
__device__ auto closed(const Op &op)
{
    return [op](const Sum &left, const Sum &right) { return convert<Sum>(op(left, right)); };
}

// Lane 0 gets the result of the first `count` lanes. The others' values are never used.
template <class Sum, class Op>
__device__ __forceinline__ Sum warp_reduce(Sum sum, int count, const Op &op)
{
#pragma unroll 1
    for (int distance = 1; distance < JK_WARP; distance *= 2) {
        const Sum above = shuffle(
            sum, [=](unsigned word) { return __shfl_down_sync(all_lanes, word, distance); });
        if (lane() + distance < count)
            sum = op(sum, above);
    }
    return sum;
}

// Each of the first `count` lanes gets the result up to and with its own value.
template <class Sum, class Op>
__device__ __forceinline__ Sum warp_scan(Sum sum, int count, const Op &op)
{
#pragma unroll 1
    for (int distance = 1; distance < JK_WARP; distance *= 2) {
        const Sum below = from_below(sum, distance);
        if (lane() >= distance && lane() < count)
            sum = op(below, sum);
    }
    return sum;
}

// A sum that may have no terms yet, since an operator need not have an identity.
template <class Sum>
struct partial {
    Sum sum;
    bool exists;

    template <class Op>
    __device__ __forceinline__ void append(const Sum &next, const Op &op)
    {
        sum = exists ? op(sum, next) : next;
        exists = true;
    }
};

// Where blocks pass their totals to later blocks, in one launch.
//
// Totals form a tree: level 0 has each block's, and an entry of the next level covers 32 of the one
// below and is posted by the last block that it covers. Everything before a block is then at most
// 31 entries on each level, one for each digit of its number in base 32. No block waits for more
// than one step on each level, where a chain of running sums would have it wait for every block
// before it.
//
// Each word carries the launch's epoch beside 32 bits of the value, so it needs no fence and no
// clearing between launches. A count of elements has room to spill over, and takes a single word.
template <class Sum, bool is_count = false>
struct board {
    static constexpr int width = is_count ? 1 : JK_BOARD_WORDS(sizeof(Sum));
    static constexpr int levels = JK_TILE_WARPS - 1, epoch_shift = 64 - JK_EPOCH_BITS;
    span<uint64_t> words;
    unsigned epoch;

    static __device__ unsigned digit(int level) { return (blockIdx.x >> 5 * level) % JK_WARP; }

    __device__ volatile uint64_t *entry(int level, unsigned number) const
    {
        // The levels' sizes are a geometric series. Adding the level makes up for rounding.
        const unsigned before =
            level ? gridDim.x + level + (gridDim.x - (gridDim.x >> 5 * (level - 1))) / (JK_WARP - 1)
                  : 0;
        return words.data() + (uint64_t(before) + number) * width;
    }

    static __device__ __forceinline__ void post(volatile uint64_t *to, const Sum &sum,
                                                unsigned epoch)
    {
        const uint64_t stamp = uint64_t(epoch) << epoch_shift;
        if constexpr (is_count) {
            *to = stamp | sum;
        } else {
            const auto parts = reinterpret<words_of<Sum>>(sum);
            unrolled<width>([&](int at) { to[at] = stamp | parts.words[at]; });
        }
    }

    // Lane 0 gets the result of the `count` entries before `own`.
    template <class Op>
    __device__ __forceinline__ Sum gather(const volatile uint64_t *own, int count,
                                          const Op &op) const
    {
        const volatile uint64_t *from = own - (count - lane()) * width;
        words_of<Sum> parts = {};
        for (bool waiting = lane() < count; waiting;) {
            waiting = false;
            unrolled<width>([&](int at) {
                const uint64_t word = from[at];
                parts.words[at] = unsigned(word);
                if (is_count)
                    parts.words[JK_BOARD_WORDS(sizeof(Sum)) - 1] = uint16_t(word >> 32);
                waiting |= word >> epoch_shift != epoch;
            });
            if (waiting)
                __nanosleep(200);
        }
        return warp_reduce(reinterpret<Sum>(parts), count, op);
    }

    // The whole block calls it. The first `busy_warps` warps each have a total, in the lane for
    // which `has_total`. If `wants_prefix`, it extends `prefix` by everything before the calling
    // warp.
    template <class Op>
    __device__ __forceinline__ void exchange(const Sum &warp_total, bool has_total, int busy_warps,
                                             bool wants_prefix, partial<Sum> &prefix,
                                             const Op &op) const
    {
        // What comes before a warp, in order: the levels from the top down, and then the warps.
        __shared__ room<Sum, levels + JK_TILE_WARPS> totals;
        Sum *const of_warps = &totals[levels];
        if (has_total)
            of_warps[warp()] = warp_total;
        __syncthreads();

        // The last warp posts the block's total, and those of the groups that the block ends. Each
        // of the others gathers one level.
        const bool posts = warp() == levels;
        partial<Sum> in_block = {};
#pragma unroll 1
        for (int earlier = 0; earlier < lesser(posts ? JK_TILE_WARPS : 0, busy_warps); earlier++)
            in_block.append(of_warps[earlier], op);
#pragma unroll 1
        for (int level = posts ? 0 : warp(); posts ? blockIdx.x + 1 < gridDim.x : wants_prefix;
             level++) {
            volatile uint64_t *own = entry(level, blockIdx.x >> 5 * level);
            if (posts && lane() == 0)
                post(own, in_block.sum, epoch);
            if (posts ? digit(level) != JK_WARP - 1 : digit(level) == 0)
                break;
            const Sum earlier = gather(own, digit(level), op);
            if (lane() == 0 && posts)
                in_block.sum = op(earlier, in_block.sum);
            else if (lane() == 0)
                of_warps[-1 - level] = earlier;
            if (!posts)
                break;
        }
        if (!wants_prefix)
            return;
        __syncthreads();

        const int digits = (32 - __clz(blockIdx.x) + 4) / 5;
#pragma unroll 1
        for (int at = -digits; at < lesser(warp(), busy_warps); at++)
            if (at >= 0 || digit(-1 - at))
                prefix.append(of_warps[at], op);
    }
};

// How many of the block's warps have any of `total` elements, at `per_warp` each.
__device__ __forceinline__ int count_busy_warps(int64_t total, int64_t per_warp)
{
    const int64_t first = (int64_t(blockIdx.x) * JK_TILE_WARPS + lane()) * per_warp;
    return __popc(__ballot_sync(all_lanes, lane() < JK_TILE_WARPS && first < total));
}

} // namespace jk
