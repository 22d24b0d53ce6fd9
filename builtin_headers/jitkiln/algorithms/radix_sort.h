// A least-significant-digit radix sort that moves the keys once for each byte, after "Onesweep"
// (Adinets and Merrill, 2022).
#pragma once

#include <jitkiln/algorithms/combine.h>
#include <jitkiln/algorithms/runs.h>

namespace jk
{

template <class Key>
using code_t = typename radix<Key>::bits;

__device__ inline char *dynamic_shared()
{
    extern __shared__ __align__(16) char jk_dynamic_shared[];
    return jk_dynamic_shared;
}

// Counts every digit of every key into `counts`. The block's counters are repeated 2^`spread` times
// so that lanes fall on different banks. Keys of one byte are also copied to `copy`.
template <class Key, class Word>
__device__ __forceinline__ void count_digits(span<Key> keys, span<Key> copy, bool descending,
                                             int spread, span<Word> counts)
{
    constexpr int bins = sizeof(Key) * JK_RADIX_BINS, length = runs<span<Key>>::best;
    unsigned *local = reinterpret_cast<unsigned *>(dynamic_shared());
#pragma unroll 1
    for (int at = threadIdx.x; at < bins << spread; at += JK_COUNT_THREADS)
        local[at] = 0;
    __syncthreads();

    unsigned *own = local + lane() % (1 << spread);
    const auto tally = [&](const Key &key) {
        const code_t<Key> code = radix<Key>::encode(key) ^ code_t<Key>(descending ? -1 : 0);
#pragma unroll
        for (int pass = 0; pass < int(sizeof(Key)); pass++)
            atomicAdd(own + ((pass * JK_RADIX_BINS + uint8_t(code >> 8 * pass)) << spread), 1u);
    };

    const int64_t whole_runs = runs<span<Key>>::is_aligned(keys) ? keys.size() / length : 0;
#pragma unroll 1
    for (int64_t run = JK_THREAD_INDEX; run < whole_runs; run += JK_THREAD_COUNT) {
        run_of<Key, length> loaded;
        runs<span<Key>>::template load<length>(keys, run * length, loaded.values);
        if (sizeof(Key) == 1)
            runs<span<Key>>::template store<length>(copy, run * length, loaded.values);
#pragma unroll
        for (const Key &key : loaded.values)
            tally(key);
    }
#pragma unroll 1
    for (int64_t at = whole_runs * length + JK_THREAD_INDEX; at < keys.size();
         at += JK_THREAD_COUNT) {
        if (sizeof(Key) == 1)
            copy[at] = keys[at];
        tally(keys[at]);
    }
    __syncthreads();

#pragma unroll 1
    for (int bin = threadIdx.x; bin < bins; bin += JK_COUNT_THREADS) {
        Word sum = 0;
#pragma unroll 1
        for (int at = 0; at < 1 << spread; at++)
            sum += local[(bin << spread) + (at + bin) % (1 << spread)];
        if (sum)
            atomicAdd(&counts[bin], sum);
    }
}

// The lanes whose digit is this one's.
__device__ __forceinline__ unsigned lanes_with(unsigned digit)
{
#ifdef JK_CPU
    return __match_any_sync(all_lanes, digit);
#else
    // The GPU's own instruction for this takes a step for each distinct digit.
    unsigned alike[8];
#pragma unroll
    for (int bit = 0; bit < 8; bit++) {
        asm volatile("{ .reg .pred set; setp.ne.u32 set, %1, 0; vote.sync.ballot.b32 %0, set, -1;"
                     "  @!set not.b32 %0, %0; }"
                     : "=r"(alike[bit])
                     : "r"(digit & 1 << bit));
    }
    const auto all_three = [](unsigned first, unsigned second, unsigned third) {
        asm("lop3.b32 %0, %0, %1, %2, 0x80;" : "+r"(first) : "r"(second), "r"(third));
        return first;
    };
    return all_three(all_three(alike[0], alike[1], alike[2]),
                     all_three(alike[3], alike[4], alike[5]), alike[6] & alike[7]);
#endif
}

// The sum of the values of the earlier threads among the first JK_RADIX_BINS. The block calls it.
template <class Word>
__device__ __forceinline__ Word sum_before(Word value, Word *of_warps)
{
    const Word through = warp_scan(value, JK_WARP, plus());
    if (lane() == JK_WARP - 1)
        of_warps[warp()] = through;
    __syncthreads();
    Word before = through - value;
#pragma unroll
    for (int earlier = 0; earlier < JK_RADIX_BINS / JK_WARP - 1; earlier++)
        before += earlier < warp() ? of_warps[earlier] : 0;
    return before;
}

// For one digit, how many keys each tile has, and then where the next tile's go. Counts are exact,
// so unlike a board this may take whichever is there. The top two bits of a word say which; the
// mark of a position alternates between passes, so the words need clearing only once.
template <class Word>
struct digit_chain {
    static constexpr int mark_shift = 8 * sizeof(Word) - 2, window = 4;
    static constexpr Word count_mark = 1, number_mask = (Word(1) << mark_shift) - 1;
    volatile Word *own; // This tile's word. The previous tile's is JK_RADIX_BINS before it.
    Word position_mark;

    __device__ void post_count(Word count) const { *own = count_mark << mark_shift | count; }
    __device__ void post_position(Word position) const
    {
        *own = position_mark << mark_shift | position;
    }

    // Where this tile's keys go. It looks at several tiles at once, or it would fall ever further
    // behind those that are finishing.
    __device__ __forceinline__ Word position() const
    {
        Word sum = 0;
        for (unsigned back = 1;;) {
            Word words[window];
#pragma unroll
            for (int at = 0; at < window; at++)
                words[at] = *(own - uint64_t(lesser(back + at, blockIdx.x)) * JK_RADIX_BINS);
#pragma unroll
            for (int at = 0; at < window; at++) {
                if (words[at] >> mark_shift == position_mark)
                    return sum + (words[at] & number_mask);
                if (words[at] >> mark_shift != count_mark) {
                    __nanosleep(20);
                    break;
                }
                sum += words[at] & number_mask;
                back++;
            }
        }
    }
};

template <class Values>
struct value_of {
    using type = element_t<Values>;
    static constexpr int bytes = sizeof(type);
};

template <>
struct value_of<bool> {
    using type = char;
    static constexpr int bytes = 0;
};

// Moves one tile of `rows` keys a thread by the digit of `pass`. Between passes the keys stay
// encoded. `words` holds the counts of count_digits and then each tile's chain; a lone tile needs
// none.
template <class Key, class Values, class Word>
__device__ __forceinline__ void radix_pass(span<Key> from, span<Key> to, Values from_values,
                                           Values to_values, bool descending, int pass, int rows,
                                           span<Word> words)
{
    using Code = code_t<Key>;
    using Value = typename value_of<Values>::type;
    constexpr int items = JK_RADIX_ITEMS(sizeof(Key) + value_of<Values>::bytes),
                  warps = JK_RADIX_THREADS / JK_WARP;
    __shared__ unsigned counters[warps][JK_RADIX_BINS], of_warps[warps];
    __shared__ Word shifts[JK_RADIX_BINS], wide_of_warps[warps];
    const int tile_size = rows * JK_RADIX_THREADS;
    Code *sorted = reinterpret_cast<Code *>(dynamic_shared());
    Value *sorted_values = reinterpret_cast<Value *>(sorted + tile_size);

    const int64_t tile_first = int64_t(blockIdx.x) * tile_size;
    const int size = int(lesser<int64_t>(from.size() - tile_first, tile_size));
    const int first = warp() * rows * JK_WARP + lane();
    const Code flip = Code(descending ? -1 : 0);
    const auto digit_of = [pass](Code code) { return unsigned(code >> 8 * pass) % JK_RADIX_BINS; };

    // Missing keys count as the greatest, so they stay at the end and are never written. A lone
    // tile stays in shared memory from its first pass to its last.
    const bool is_chained = gridDim.x > 1, is_last = pass + 1 == sizeof(Key),
               is_held = !is_chained && pass > 0;
    const Code *own_codes =
        (is_held ? sorted : reinterpret_cast<const Code *>(from.data()) + tile_first) + first;
    // A short tile skips the rows that it lacks, four at a time so that the others go together.
    const auto is_done_at = [rows](int row) { return row % 4 == 0 && row >= rows; };
    Code codes[items];
    Value values[items];
    const int present = lesser(rows, (size - first + JK_WARP - 1) / JK_WARP);
#pragma unroll
    for (int row = 0; row < items; row++) {
        if (is_done_at(row))
            break;
        codes[row] = row < present ? own_codes[row * JK_WARP] : Code(-1);
        if constexpr (!is_absent<Values>)
            if (row < present)
                values[row] = (is_held ? sorted_values
                                       : from_values.data() + tile_first)[first + row * JK_WARP];
    }
    unsigned *own_counters = counters[warp()];
    for (int bin = lane(); bin < JK_RADIX_BINS; bin += JK_WARP)
        own_counters[bin] = 0;
    __syncwarp();
    if (pass == 0) {
#pragma unroll
        for (int row = 0; row < items; row++)
            if (row < present)
                codes[row] = radix<Key>::encode(reinterpret<Key>(codes[row])) ^ flip;
    }
#pragma unroll
    for (int row = 0; row < items; row++) {
        if (is_done_at(row))
            break;
        if (row < rows)
            atomicAdd(&own_counters[digit_of(codes[row])], 1u);
    }
    __syncthreads();

    // One thread for each digit turns the warps' counts into their places in the sorted tile.
    const unsigned bin = threadIdx.x;
    const bool has_bin = bin < JK_RADIX_BINS;
    const digit_chain<Word> chain = {words.data() +
                                         (sizeof(Key) + uint64_t(blockIdx.x)) * JK_RADIX_BINS + bin,
                                     Word(2 + pass % 2)};
    unsigned count = 0;
    if (has_bin) {
#pragma unroll
        for (int at = 0; at < warps; at++)
            count += counters[at][bin];
        if (blockIdx.x)
            chain.post_count(count);
    }
    const unsigned start = sum_before(count, of_warps);
    Word position = start;
    if (is_chained && blockIdx.x == 0) {
        position = sum_before(has_bin ? words[pass * JK_RADIX_BINS + bin] : 0, wide_of_warps);
        if (has_bin)
            chain.post_position(position + count);
    }
    if (has_bin) {
        unsigned place = start;
#pragma unroll
        for (int at = 0; at < warps; at++) {
            const unsigned own = counters[at][bin];
            counters[at][bin] = place;
            place += own;
        }
    }
    __syncthreads();

    // Within a row, the highest lane with a digit takes places for all that share it.
    const unsigned lower_lanes = (1u << lane()) - 1;
#pragma unroll
    for (int row = 0; row < items; row++) {
        if (row >= rows)
            break;
        const unsigned digit = digit_of(codes[row]), lanes = lanes_with(digit);
        const int leader = 31 - __clz(lanes), rank = __popc(lanes & lower_lanes);
        unsigned place = 0;
        if (lane() == leader)
            place = atomicAdd(&own_counters[digit], rank + 1u);
        place = __shfl_sync(all_lanes, place, leader) + rank;
        sorted[place] = codes[row];
        if constexpr (!is_absent<Values>)
            sorted_values[place] = values[row];
    }

    if (has_bin) {
        if (blockIdx.x) {
            position = chain.position();
            chain.post_position(position + count);
        }
        shifts[bin] = position - start;
    }
    __syncthreads();

    if (!is_chained && !is_last)
        return;
#pragma unroll 2
    for (int place = threadIdx.x; place < size; place += JK_RADIX_THREADS) {
        const Code code = sorted[place];
        const Word at = shifts[digit_of(code)] + place;
        to[at] = is_last ? radix<Key>::decode(code ^ flip) : reinterpret<Key>(code);
        if constexpr (!is_absent<Values>)
            to_values[at] = sorted_values[place];
    }
}

// A lone tile is sorted in place, all in one launch; otherwise each launch makes one pass.
template <class Key, class Values, class Word>
__device__ __forceinline__ void radix_passes(span<Key> from, span<Key> to, Values from_values,
                                             Values to_values, bool descending, int pass, int rows,
                                             span<Word> words)
{
#pragma unroll 1
    for (;;) {
        radix_pass(from, to, from_values, to_values, descending, pass, rows, words);
        if (gridDim.x > 1 || ++pass == sizeof(Key))
            return;
    }
}

} // namespace jk
