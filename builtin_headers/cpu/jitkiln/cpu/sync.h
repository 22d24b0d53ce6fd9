// Barriers and warp functions. A thread leaves its operands for the device, and waits.
#pragma once

#include <jitkiln/cpu/core.h>

namespace jk
{
namespace cpu
{

// Returns how many threads asked to be counted.
static inline int barrier(const char *site, bool is_counted)
{
    self->site = site;
    self->value = is_counted;
    wait(JK_CPU_AT_BARRIER);
    return work->barrier_count;
}

static inline long long exchange(jk_cpu_state operation, unsigned mask, long long value)
{
    self->mask = mask;
    self->value = value;
    wait(operation);
    return self->result;
}

static inline int lane()
{
    return ((threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x) % warpSize;
}

// What CUDA's overloads make of a value: narrow integers become int.
template <class Value>
using promoted = decltype(+*(Value *)nullptr);

template <class Value>
inline long long bits_of(Value value)
{
    static_assert(sizeof value <= sizeof(long long), "a warp function takes at most 8 bytes");
    return bit_cast<long long>(value);
}

template <class Value>
inline Value shuffle(unsigned mask, Value value, int source_lane)
{
    self->source_lane = source_lane % warpSize;
    return bit_cast<Value>(exchange(JK_CPU_SHUFFLE, mask, bits_of(value)));
}

// A lane keeps its own value if the source lies past the end of its segment.
static inline int lane_in_reach(unsigned source_lane, int width)
{
    return source_lane <= unsigned(lane() | (width - 1)) ? source_lane : lane();
}

} // namespace cpu
} // namespace jk

// The counter gives each barrier a string of its own, even among several on one line.
#define JK_CPU_QUOTE(text) #text
#define JK_CPU_NUMBER(number) JK_CPU_QUOTE(number)
#define JK_CPU_BARRIER(is_counted)                                                                 \
    jk::cpu::barrier(__FILE__ ":" JK_CPU_NUMBER(__LINE__) "\0" JK_CPU_NUMBER(__COUNTER__),         \
                     is_counted)
#define __syncthreads() ((void)JK_CPU_BARRIER(false))
#define __syncthreads_count(...) JK_CPU_BARRIER(int(__VA_ARGS__) != 0)
#define __syncthreads_or(...) int(JK_CPU_BARRIER(int(__VA_ARGS__) != 0) != 0)
#define __syncthreads_and(...) int(JK_CPU_BARRIER(int(__VA_ARGS__) == 0) == 0)
#define __activemask() unsigned(jk::cpu::exchange(JK_CPU_ACTIVE_MASK, 0, __COUNTER__))

static inline unsigned __ballot_sync(unsigned mask, int predicate)
{
    return jk::cpu::exchange(JK_CPU_BALLOT, mask, predicate != 0);
}

static inline void __syncwarp(unsigned mask = ~0u)
{
    __ballot_sync(mask, 0);
}

static inline int __any_sync(unsigned mask, int predicate)
{
    return __ballot_sync(mask, predicate) != 0;
}

static inline int __all_sync(unsigned mask, int predicate)
{
    return __ballot_sync(mask, !predicate) == 0;
}

template <class Value>
inline unsigned __match_any_sync(unsigned mask, Value value)
{
    return jk::cpu::exchange(JK_CPU_MATCH, mask, jk::cpu::bits_of(+value));
}

static inline int __uni_sync(unsigned mask, int predicate)
{
    return __any_sync(mask, predicate) == __all_sync(mask, predicate);
}

template <class Value>
inline unsigned __match_all_sync(unsigned mask, Value value, int *all_match)
{
    const unsigned peers = __match_any_sync(mask, value);
    *all_match = peers == __ballot_sync(mask, 1);
    return *all_match ? peers : 0;
}

#define JK_CPU_DEFINE_SHUFFLE(name, Operand, ...)                                                  \
    template <class Value>                                                                         \
    inline jk::cpu::promoted<Value> name(unsigned mask, Value value, Operand operand,              \
                                         int width = warpSize)                                     \
    {                                                                                              \
        const int lane = jk::cpu::lane(), step = operand & (warpSize - 1);                         \
        return jk::cpu::shuffle(mask, +value, __VA_ARGS__);                                        \
    }

JK_CPU_DEFINE_SHUFFLE(__shfl_sync, int, (lane & -width) | (step & (width - 1)))
JK_CPU_DEFINE_SHUFFLE(__shfl_up_sync, unsigned, lane - step >= (lane & -width) ? lane - step : lane)
JK_CPU_DEFINE_SHUFFLE(__shfl_down_sync, unsigned, jk::cpu::lane_in_reach(lane + step, width))
JK_CPU_DEFINE_SHUFFLE(__shfl_xor_sync, int, jk::cpu::lane_in_reach(lane ^ step, width))

#define JK_CPU_REDUCE(name, Value, operation)                                                      \
    static inline Value name(unsigned mask, Value value)                                           \
    {                                                                                              \
        return jk::cpu::exchange(operation, mask, value);                                          \
    }

JK_CPU_REDUCE(__reduce_add_sync, int, JK_CPU_ADD)
JK_CPU_REDUCE(__reduce_min_sync, int, JK_CPU_MIN)
JK_CPU_REDUCE(__reduce_max_sync, int, JK_CPU_MAX)
JK_CPU_REDUCE(__reduce_add_sync, unsigned, JK_CPU_ADD)
JK_CPU_REDUCE(__reduce_min_sync, unsigned, JK_CPU_MIN)
JK_CPU_REDUCE(__reduce_max_sync, unsigned, JK_CPU_MAX)
JK_CPU_REDUCE(__reduce_and_sync, unsigned, JK_CPU_AND)
JK_CPU_REDUCE(__reduce_or_sync, unsigned, JK_CPU_OR)
JK_CPU_REDUCE(__reduce_xor_sync, unsigned, JK_CPU_XOR)
