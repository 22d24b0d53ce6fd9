// Counter-based random numbers: Philox4x32-10, from "Parallel random numbers: as easy as 1, 2, 3"
// (Salmon, Moraes, Dror and Shaw, 2011).
#pragma once

#include <jitkiln/prelude.h>

namespace jk
{

struct random_block {
    uint32_t words[4];
};

__device__ __forceinline__ random_block philox(random_block jk_counter, uint32_t jk_key0,
                                               uint32_t jk_key1)
{
#pragma unroll
    for (int jk_round = 0; jk_round < 10; jk_round++) {
        const uint32_t *jk_words = jk_counter.words;
        const uint64_t jk_low = 0xd2511f53ull * jk_words[0], jk_high = 0xcd9e8d57ull * jk_words[2];
        jk_counter = {{uint32_t(jk_high >> 32) ^ jk_words[1] ^ jk_key0, uint32_t(jk_high),
                       uint32_t(jk_low >> 32) ^ jk_words[3] ^ jk_key1, uint32_t(jk_low)}};
        jk_key0 += 0x9e3779b9;
        jk_key1 += 0xbb67ae85;
    }
    return jk_counter;
}

// One of 2^64 independent streams for each seed. The seed is the key; the counter is the block's
// number, from `first_block` on, followed by the stream's.
class random
{
public:
    __device__ random(uint64_t jk_seed, uint64_t jk_stream, uint64_t jk_first_block = 0)
        : jk_key(jk_seed), jk_number(jk_stream), jk_next(jk_first_block)
    {
    }

    __device__ __forceinline__ uint32_t bits()
    {
        if (!jk_left) {
            jk_block = philox({{uint32_t(jk_next), uint32_t(jk_next >> 32), uint32_t(jk_number),
                                uint32_t(jk_number >> 32)}},
                              uint32_t(jk_key), uint32_t(jk_key >> 32));
            jk_next++;
            jk_left = 4;
        }
        // Shifted rather than indexed, which keeps the block in registers.
        const uint32_t *jk_words = jk_block.words, jk_word = jk_words[0];
        jk_block = {{jk_words[1], jk_words[2], jk_words[3], 0}};
        jk_left--;
        return jk_word;
    }

    // In [0, 1).
    __device__ __forceinline__ float uniform() { return float(bits() >> 8) * 0x1p-24f; }

    __device__ __forceinline__ double uniform_double()
    {
        const uint64_t jk_high = bits();
        return double((jk_high << 32 | bits()) >> 11) * 0x1p-53;
    }

    // With mean 0 and deviation 1, by the Box-Muller transform.
    __device__ __forceinline__ float normal()
    {
        const float jk_radius = sqrtf(-2 * logf(1 - uniform()));
        return jk_radius * cospif(2 * uniform());
    }

    __device__ __forceinline__ double normal_double()
    {
        const double jk_radius = sqrt(-2 * log(1 - uniform_double()));
        return jk_radius * cospi(2 * uniform_double());
    }

private:
    uint64_t jk_key, jk_number, jk_next;
    random_block jk_block = {};
    int jk_left = 0;
};

} // namespace jk
