// Stable selection and partition, in one pass over memory.
#pragma once

#include <jitkiln/algorithms/combine.h>
#include <jitkiln/algorithms/stretch.h>

namespace jk
{

// Copies the elements for which `keeps(index, element)`. With `both`, count[0] already holds how
// many those are, and the others follow them.
template <bool both, class In, class Keeps, class Out>
__device__ __forceinline__ void compact(const In &in, Keeps keeps, const Out &out,
                                        span<int64_t> count, span<uint64_t> words, unsigned epoch)
{
    using Value = element_t<In>;
    stretch<Value> own(in.size());
    own.load(in);

    // The warp goes through its stretch a row at a time. Unless the others are wanted too, it
    // closes up the kept elements as it goes, so that they can be written side by side.
    constexpr int items = stretch<Value>::items, batch = stretch<Value>::batch;
    constexpr bool closes_up = !both && items > 1;
    __shared__ unsigned rows_kept[JK_TILE_WARPS][closes_up ? 1 : items];
    int kept = 0;
#pragma unroll 1
    for (int first_row = 0; first_row * JK_WARP < own.size; first_row += batch) {
        Value values[batch];
#pragma unroll
        for (int row = 0; row < batch; row++)
            values[row] = own[(first_row + row) * JK_WARP + lane()];
        __syncwarp();
#pragma unroll
        for (int row = 0; row < batch; row++) {
            const int at = (first_row + row) * JK_WARP + lane();
            const bool is_kept = at < own.size && keeps(own.first + at, values[row]);
            const unsigned lanes = __ballot_sync(all_lanes, is_kept);
            if (closes_up && is_kept)
                own[kept + __popc(lanes & lower_lanes())] = values[row];
            if (!closes_up && lane() == 0)
                rows_kept[warp()][first_row + row] = lanes;
            kept += __popc(lanes);
        }
    }

    partial<int64_t> before = {0, true};
    board<int64_t, true>{words, epoch}.exchange(kept, lane() == 0, JK_TILE_WARPS, true, before,
                                                plus());
    if (!both && count.size() && blockIdx.x + 1 == gridDim.x && threadIdx.x == JK_TILE_THREADS - 1)
        count[0] = before.sum + kept;

    if constexpr (closes_up) {
#pragma unroll 4
        for (int at = lane(); at < kept; at += JK_WARP)
            write(out, before.sum + at, own[at]);
    } else {
#pragma unroll 1
        for (int at = lane(); at < own.size; at += JK_WARP) {
            const unsigned lanes = rows_kept[warp()][at / JK_WARP];
            const int64_t kept_before = before.sum + __popc(lanes & lower_lanes());
            if (lanes >> lane() & 1)
                write(out, kept_before, own[at]);
            else if (both)
                write(out, count[0] + (own.first + at - kept_before), own[at]);
            before.sum += __popc(lanes);
        }
    }
}

// Not part of the lambda below, where NVRTC 12.2 would compile the discarded branch too.
template <class Stencil, class Value>
__device__ __forceinline__ auto tested(const Stencil &stencil, int64_t at, const Value &value)
{
    if constexpr (is_absent<Stencil>)
        return value;
    else
        return read(stencil, at);
}

template <bool both, class In, class Stencil, class Test, class Out>
__device__ __forceinline__ void select(const In &in, const Stencil &stencil, const Test &test,
                                       const Out &out, span<int64_t> count, span<uint64_t> words,
                                       unsigned epoch)
{
    const auto keeps = [&](int64_t at, const auto &value) {
        return passes(test, tested(stencil, at, value));
    };
    compact<both>(in, keeps, out, count, words, epoch);
}

template <class In, class Keys, class Equal, class Out>
__device__ __forceinline__ void unique(const In &in, const Keys &keys, const Equal &equal,
                                       const Out &out, span<int64_t> count, span<uint64_t> words,
                                       unsigned epoch)
{
    compact<false>(
        in, [&](int64_t at, const auto &) { return starts_run(keys, equal, at); }, out, count,
        words, epoch);
}

} // namespace jk
