// The wide loads and stores of the packed shape.
#pragma once

#include <jitkiln/prelude.h>

namespace jk
{

// Moves between memory and registers as one access.
template <int Bytes>
struct alignas(Bytes) words {
    unsigned jk_words[Bytes / 4];
};

template <>
struct words<2> {
    unsigned short jk_word;
};

template <class Value, int Length>
__device__ __forceinline__ void load_run(Value *jk_to, const Value *jk_from)
{
    const auto jk_words = *reinterpret_cast<const words<Length * sizeof(Value)> *>(jk_from);
    memcpy(jk_to, &jk_words, sizeof jk_words);
}

// For a run at any address. It reads no word that does not hold a part of the run.
template <class Value, int Length>
__device__ __forceinline__ void load_skewed_run(Value *jk_to, const Value *jk_from)
{
    constexpr int jk_count = Length * sizeof(Value) / 4;
    const unsigned jk_skew = (uint64_t)jk_from % 4;
    const auto *jk_source = reinterpret_cast<const unsigned *>((const char *)jk_from - jk_skew);
    unsigned jk_words[jk_count + 1];
#pragma unroll
    for (int jk_at = 0; jk_at <= jk_count; jk_at++)
        jk_words[jk_at] = jk_at < jk_count || jk_skew ? jk_source[jk_at] : 0;
#pragma unroll
    for (int jk_at = 0; jk_at < jk_count; jk_at++)
        jk_words[jk_at] = __funnelshift_r(jk_words[jk_at], jk_words[jk_at + 1], 8 * jk_skew);
    memcpy(jk_to, jk_words, 4 * jk_count);
}

// Left to itself, the compiler splits the store of elements that are wider than a byte.
template <class Value, int Length>
__device__ __forceinline__ void store_run(Value *jk_to, const Value *jk_from)
{
    words<Length * sizeof(Value)> jk_run;
    memcpy(&jk_run, jk_from, sizeof jk_run);
#ifndef JK_CPU
    if constexpr (sizeof jk_run == 16)
        asm volatile("st.global.v4.u32 [%0], {%1, %2, %3, %4};"
                     :
                     : "l"(__cvta_generic_to_global(jk_to)), "r"(jk_run.jk_words[0]),
                       "r"(jk_run.jk_words[1]), "r"(jk_run.jk_words[2]), "r"(jk_run.jk_words[3])
                     : "memory");
    else
#endif
        *reinterpret_cast<decltype(jk_run) *>(jk_to) = jk_run;
}

// Changes nothing. A stencil over bytes is bound by the unit that shifts, masks and adds, so this
// has them taken out of their words by dot products, which another unit does.
template <class Value, int Count>
__device__ __forceinline__ void part_bytes(Value *jk_bytes)
{
#if __CUDA_ARCH__ >= 610 && !defined(JK_CPU)
    unsigned jk_words[Count / 4];
    memcpy(jk_words, jk_bytes, Count);
#pragma unroll
    for (int jk_at = 0; jk_at < Count; jk_at++) {
        unsigned jk_byte; // NVRTC 12.2 lacks __dp4a.
        asm("dp4a.u32.u32 %0, %1, %2, 0;"
            : "=r"(jk_byte)
            : "r"(jk_words[jk_at / 4]), "r"(1u << 8 * (jk_at % 4)));
        __builtin_assume(jk_byte < 256);
        jk_bytes[jk_at] = Value(jk_byte);
    }
#endif
}

} // namespace jk
