// CUDA's atomic functions. They are stronger here than on a GPU: each is also a fence.
#pragma once

#include <jitkiln/cpu/core.h>

namespace jk
{
namespace cpu
{

// An operation that changes nothing is how code polls a flag.
template <class Value>
inline Value polled(Value old, bool is_unchanged)
{
    if (is_unchanged)
        yield_at_times();
    return old;
}

template <class Value>
inline Value compare_and_swap(Value *address, Value expected, Value value)
{
    const bool swapped = __atomic_compare_exchange_n(address, &expected, value, false,
                                                     __ATOMIC_SEQ_CST, __ATOMIC_SEQ_CST);
    return polled(expected, !swapped || expected == value);
}

} // namespace cpu
} // namespace jk

#define JK_CPU_ATOMIC(name, Value, ...)                                                            \
    static inline Value name(Value *address, Value value)                                          \
    {                                                                                              \
        return __VA_ARGS__;                                                                        \
    }
#define JK_CPU_INTEGER_ATOMIC(name, ...)                                                           \
    JK_CPU_ATOMIC(name, int, __VA_ARGS__)                                                          \
    JK_CPU_ATOMIC(name, unsigned, __VA_ARGS__)                                                     \
    JK_CPU_ATOMIC(name, unsigned long long, __VA_ARGS__)
#define JK_CPU_FETCH(operation) __atomic_fetch_##operation(address, value, __ATOMIC_SEQ_CST)
#define JK_CPU_FETCH_OR_POLL(operation)                                                            \
    jk::cpu::polled(JK_CPU_FETCH(operation), __builtin_constant_p(value) && value == 0)
#define JK_CPU_UPDATE(...)                                                                         \
    jk::cpu::update_atomically(address, [=](decltype(value) old) { return __VA_ARGS__; })

JK_CPU_INTEGER_ATOMIC(atomicAdd, JK_CPU_FETCH_OR_POLL(add))
JK_CPU_INTEGER_ATOMIC(atomicOr, JK_CPU_FETCH_OR_POLL(or))
JK_CPU_INTEGER_ATOMIC(atomicAnd, JK_CPU_FETCH(and))
JK_CPU_INTEGER_ATOMIC(atomicXor, JK_CPU_FETCH(xor))
JK_CPU_INTEGER_ATOMIC(atomicMin, JK_CPU_UPDATE(value < old ? value : old))
JK_CPU_INTEGER_ATOMIC(atomicMax, JK_CPU_UPDATE(value > old ? value : old))
JK_CPU_INTEGER_ATOMIC(atomicExch,
                      jk::cpu::polled(__atomic_exchange_n(address, value, __ATOMIC_SEQ_CST), true))
JK_CPU_ATOMIC(atomicAdd, float, JK_CPU_UPDATE(old + value))
JK_CPU_ATOMIC(atomicAdd, double, JK_CPU_UPDATE(old + value))
JK_CPU_ATOMIC(atomicSub, int, JK_CPU_FETCH(sub))
JK_CPU_ATOMIC(atomicSub, unsigned, JK_CPU_FETCH(sub))
JK_CPU_ATOMIC(atomicMin, long long, JK_CPU_UPDATE(value < old ? value : old))
JK_CPU_ATOMIC(atomicMax, long long, JK_CPU_UPDATE(value > old ? value : old))
JK_CPU_ATOMIC(atomicExch, float, jk::cpu::polled(JK_CPU_UPDATE((void)old, value), true))
JK_CPU_ATOMIC(atomicInc, unsigned, JK_CPU_UPDATE(old >= value ? 0 : old + 1))
JK_CPU_ATOMIC(atomicDec, unsigned, JK_CPU_UPDATE(old == 0 || old > value ? value : old - 1))

#define JK_CPU_COMPARE_AND_SWAP(Value)                                                             \
    static inline Value atomicCAS(Value *address, Value expected, Value value)                     \
    {                                                                                              \
        return jk::cpu::compare_and_swap(address, expected, value);                                \
    }
JK_CPU_COMPARE_AND_SWAP(int)
JK_CPU_COMPARE_AND_SWAP(unsigned)
JK_CPU_COMPARE_AND_SWAP(unsigned short)
JK_CPU_COMPARE_AND_SWAP(unsigned long long)

// The forms for a block and for the system are no different here.
#define JK_CPU_SCOPE(name, scope)                                                                  \
    template <class Value, class... Operands>                                                      \
    inline Value name##scope(Value *address, Operands... operands)                                 \
    {                                                                                              \
        return name(address, Value(operands)...);                                                  \
    }
#define JK_CPU_SCOPES(name) JK_CPU_SCOPE(name, _block) JK_CPU_SCOPE(name, _system)
// clang-format off
JK_CPU_SCOPES(atomicAdd) JK_CPU_SCOPES(atomicSub) JK_CPU_SCOPES(atomicMin) JK_CPU_SCOPES(atomicMax)
JK_CPU_SCOPES(atomicAnd) JK_CPU_SCOPES(atomicOr)  JK_CPU_SCOPES(atomicXor) JK_CPU_SCOPES(atomicInc)
JK_CPU_SCOPES(atomicDec) JK_CPU_SCOPES(atomicCAS) JK_CPU_SCOPES(atomicExch);
// clang-format on
