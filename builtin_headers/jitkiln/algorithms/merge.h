// Merging by "merge path" (Odeh, Green, Mwassi, Shmueli and Birk, 2012), and the sort built on it.
#pragma once

#include <jitkiln/algorithms/basics.h>

namespace jk
{

template <class Key, class Value>
struct keyed {
    Key key;
    Value value;
};

template <class Key>
struct keyed<Key, void> {
    Key key;
};

// Keys, with their values if there are any.
template <class Keys, class Values>
struct columns {
    Keys keys;
    Values values;
    using item = keyed<element_t<Keys>, element_t<Values>>;

    template <class Item>
    __device__ __forceinline__ Item get(int64_t at) const
    {
        return {convert<decltype(Item::key)>(read(keys, at)),
                convert<decltype(Item::value)>(read(values, at))};
    }

    __device__ __forceinline__ void set(int64_t at, const item &from) const
    {
        keys[at] = from.key;
        values[at] = from.value;
    }
};

template <class Keys>
struct columns<Keys, bool> {
    Keys keys;
    bool absent;
    using item = keyed<element_t<Keys>, void>;

    template <class Item>
    __device__ __forceinline__ Item get(int64_t at) const
    {
        return {convert<decltype(Item::key)>(read(keys, at))};
    }

    __device__ __forceinline__ void set(int64_t at, const item &from) const { keys[at] = from.key; }
};

template <class Keys, class Values>
__device__ columns<Keys, Values> columns_of(const Keys &keys, const Values &values)
{
    return {keys, values};
}

// How many of the first `taken` merged elements come from the left.
template <class Index, class Left, class Right, class Less>
__device__ __forceinline__ Index merge_path(Left left, Index left_count, Right right,
                                            Index right_count, Index taken, const Less &less)
{
    return first_failure<Index>(
        taken > right_count ? taken - right_count : 0, lesser(taken, left_count),
        [&](Index at) { return !precedes(less, right(taken - 1 - at), left(at)); });
}

// The two sorted stretches that an output index is merged from. With a `width` they are neighbours
// of that length in one vector, and otherwise the whole of two.
struct stretches {
    int64_t left_first, left_count, right_first, right_count;

    __device__ stretches(int64_t at, int64_t width, int64_t left_size, int64_t right_size)
        : left_first(width ? at / (2 * width) * (2 * width) : 0),
          left_count(width ? lesser(width, left_size - left_first) : left_size),
          right_first(width ? left_first + left_count : 0),
          right_count(width ? lesser(width, left_size - right_first) : right_size)
    {
    }
};

// How many elements of its left stretch come before output index `at`.
template <class Key, class LeftKeys, class RightKeys, class Less>
__device__ int64_t split_at(int64_t at, const LeftKeys &left, const RightKeys &right, int64_t width,
                            const Less &less)
{
    const stretches from(at, width, left.size(), right.size());
    return merge_path(
        [&](int64_t index) { return convert<Key>(read(left, from.left_first + index)); },
        from.left_count,
        [&](int64_t index) { return convert<Key>(read(right, from.right_first + index)); },
        from.right_count, at - from.left_first, less);
}

template <class Item>
struct merge_tile {
    static constexpr int items = JK_MERGE_ITEMS(sizeof(Item)), capacity = items * JK_TILE_THREADS;
    room<Item, capacity> slots;

    // Merges the stretches [first, middle) and [middle, end) in place. Each thread produces its own
    // `items` slots, and the whole block calls it.
    template <class Less>
    __device__ __forceinline__ void merge(int first, int middle, int end, const Less &less)
    {
        const int own = threadIdx.x * items, taken = lesser(own, end) - first;
        int left = first + merge_path([&](int at) { return slots[first + at].key; }, middle - first,
                                      [&](int at) { return slots[middle + at].key; }, end - middle,
                                      taken, less);
        int right = middle + taken - (left - first);

        Item merged[items], lefts = slots[lesser(left, capacity - 1)],
                            rights = slots[lesser(right, capacity - 1)];
#pragma unroll
        for (int item = 0; item < items; item++) {
            const bool from_right =
                right < end && (left >= middle || precedes(less, rights.key, lefts.key));
            merged[item] = from_right ? rights : lefts;
            const Item next = slots[lesser(from_right ? ++right : ++left, capacity - 1)];
            if (from_right)
                rights = next;
            else
                lefts = next;
        }
        __syncthreads();
#pragma unroll
        for (int item = 0; item < items; item++)
            slots[own + item] = merged[item];
        __syncthreads();
    }

    template <class Get>
    __device__ __forceinline__ void load(int size, Get get)
    {
        Item loaded[items];
#pragma unroll
        for (int item = 0; item < items; item++)
            loaded[item] = get(lesser<int>(item * JK_TILE_THREADS + threadIdx.x, size - 1));
#pragma unroll
        for (int item = 0; item < items; item++)
            slots[item * JK_TILE_THREADS + threadIdx.x] = loaded[item];
        __syncthreads();
    }

    template <class Out>
    __device__ __forceinline__ void store(const Out &out, int64_t first, int size)
    {
#pragma unroll
        for (int item = 0; item < items; item++)
            if (const int at = item * JK_TILE_THREADS + threadIdx.x; at < size)
                out.set(first + at, slots[at]);
    }
};

// Writes one tile of the output. `splits` holds split_at for the start of each tile, or is empty if
// the tiles are too few to be worth a launch for that.
template <class Left, class Right, class Out, class Less>
__device__ __forceinline__ void merge(const Left &left, const Right &right, const Out &out,
                                      int64_t width, span<int64_t> splits, const Less &less)
{
    using Item = typename Out::item;
    __shared__ merge_tile<Item> tile;
    const int64_t first = int64_t(blockIdx.x) * tile.capacity;
    const int size = int(lesser<int64_t>(out.keys.size() - first, tile.capacity));
    const stretches from(first, width, left.keys.size(), right.keys.size());

    __shared__ int64_t ends[2];
    if (const int side = warp(); side < 2 && lane() == 0 && blockIdx.x + side < gridDim.x)
        ends[side] = splits.size()
                         ? splits[blockIdx.x + side]
                         : split_at<decltype(Item::key)>(first + side * tile.capacity, left.keys,
                                                         right.keys, width, less);
    __syncthreads();

    // The limits matter only if `less` is no order: they keep every read inside the stretches.
    const int64_t taken = first - from.left_first, left_taken = ends[0];
    const int64_t right_left = from.right_count - (taken - left_taken);
    const bool ends_stretches = taken + size == from.left_count + from.right_count;
    int64_t from_left = (ends_stretches ? from.left_count : ends[1]) - left_taken;
    from_left = lesser<int64_t>(size, -lesser(-from_left, lesser<int64_t>(0, right_left - size)));

    const int middle = int(from_left);
    const int64_t left_first = from.left_first + left_taken,
                  right_first = from.right_first + taken - left_taken - middle;
    tile.load(size, [&](int at) {
        return at < middle ? left.template get<Item>(left_first + at)
                           : right.template get<Item>(right_first + at);
    });
    tile.merge(0, middle, size, less);
    tile.store(out, first, size);
}

// The same for one element, for those too large for shared memory.
template <class Left, class Right, class Out, class Less>
__device__ void merge_one(int64_t at, const Left &left, const Right &right, const Out &out,
                          int64_t width, const Less &less)
{
    using Item = typename Out::item;
    using Key = decltype(Item::key);
    const stretches from(at, width, left.keys.size(), right.keys.size());
    const int64_t lefts = split_at<Key>(at, left.keys, right.keys, width, less),
                  rights = at - from.left_first - lefts;
    const int64_t left_at = from.left_first + lefts, right_at = from.right_first + rights;
    const bool from_right =
        rights < from.right_count &&
        (lefts == from.left_count || precedes(less, convert<Key>(read(right.keys, right_at)),
                                              convert<Key>(read(left.keys, left_at))));
    out.set(at, from_right ? right.template get<Item>(right_at) : left.template get<Item>(left_at));
}

// Sorts one tile. `in` and `out` may be the same.
template <class In, class Out, class Less>
__device__ __forceinline__ void sort_tile(const In &in, const Out &out, const Less &less)
{
    using Item = typename Out::item;
    __shared__ merge_tile<Item> tile;
    constexpr int items = merge_tile<Item>::items;
    const int64_t first = int64_t(blockIdx.x) * tile.capacity;
    const int size = int(lesser<int64_t>(out.keys.size() - first, tile.capacity)),
              own = threadIdx.x * items;
    tile.load(size, [&](int at) { return in.template get<Item>(first + at); });

    // Swapping only neighbours keeps equal keys in order.
    Item run[items];
#pragma unroll
    for (int item = 0; item < items; item++)
        run[item] = tile.slots[own + item];
#pragma unroll
    for (int round = 0; round < items; round++) {
#pragma unroll
        for (int item = 1 + round % 2; item < items; item += 2) {
            if (own + item < size && precedes(less, run[item].key, run[item - 1].key)) {
                const Item moved = run[item];
                run[item] = run[item - 1];
                run[item - 1] = moved;
            }
        }
    }
#pragma unroll
    for (int item = 0; item < items; item++)
        tile.slots[own + item] = run[item];
    __syncthreads();

#pragma unroll 1
    for (int threads = 1; threads * items < size; threads *= 2) {
        const int start = lesser<int>((threadIdx.x & -(2 * threads)) * items, size);
        tile.merge(start, lesser(start + threads * items, size),
                   lesser(start + 2 * threads * items, size), less);
    }
    tile.store(out, first, size);
}

} // namespace jk
