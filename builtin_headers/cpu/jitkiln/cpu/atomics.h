// CUDA's atomic functions. They are stronger here than on a GPU: each is also a fence.
#pragma once

#include <jitkiln/cpu/core.h>

namespace jk
{
namespace cpu
{

// Keeps an operand out of deduction, so that it converts to the type at the address.
template <class Value>
struct same {
    using type = Value;
};

template <class Value, class Update>
inline Value update_atomically(Value *address, Update update)
{
    Value old, updated;
    __atomic_load(address, &old, __ATOMIC_RELAXED);
    do
        updated = update(old);
    while (!__atomic_compare_exchange(address, &old, &updated, true, __ATOMIC_SEQ_CST,
                                      __ATOMIC_RELAXED));
    return old;
}

// An operation that changes nothing is how code polls a flag.
template <class Value>
inline Value polled(Value old, bool is_unchanged)
{
    if (is_unchanged)
        yield_at_times();
    return old;
}

template <class Value>
inline auto fetch_add(Value *address, Value value, int) -> decltype(Value(value % value))
{
    return polled(__atomic_fetch_add(address, value, __ATOMIC_SEQ_CST),
                  __builtin_constant_p(value) && value == 0);
}

template <class Value>
inline Value fetch_add(Value *address, Value value, long)
{
    return update_atomically(address, [=](Value old) { return Value(old + value); });
}

} // namespace cpu
} // namespace jk

// Defines a function and its forms for a block and for the system, which are no different here.
#define JK_CPU_ATOMIC_SCOPE(name, ...)                                                             \
    template <class Value>                                                                         \
    inline Value name(Value *address, typename jk::cpu::same<Value>::type value)                   \
    {                                                                                              \
        return __VA_ARGS__;                                                                        \
    }
#define JK_CPU_ATOMIC(name, ...)                                                                   \
    JK_CPU_ATOMIC_SCOPE(name, __VA_ARGS__)                                                         \
    JK_CPU_ATOMIC_SCOPE(name##_block, name(address, value))                                        \
    JK_CPU_ATOMIC_SCOPE(name##_system, name(address, value))
#define JK_CPU_UPDATE(...)                                                                         \
    jk::cpu::update_atomically(address, [=](Value old) -> Value { return __VA_ARGS__; })

JK_CPU_ATOMIC(atomicAdd, jk::cpu::fetch_add(address, value, 0))
JK_CPU_ATOMIC(atomicSub, __atomic_fetch_sub(address, value, __ATOMIC_SEQ_CST))
JK_CPU_ATOMIC(atomicAnd, __atomic_fetch_and(address, value, __ATOMIC_SEQ_CST))
JK_CPU_ATOMIC(atomicXor, __atomic_fetch_xor(address, value, __ATOMIC_SEQ_CST))
JK_CPU_ATOMIC(atomicOr, jk::cpu::polled(__atomic_fetch_or(address, value, __ATOMIC_SEQ_CST),
                                        __builtin_constant_p(value) && value == 0))
JK_CPU_ATOMIC(atomicMin, JK_CPU_UPDATE(value < old ? value : old))
JK_CPU_ATOMIC(atomicMax, JK_CPU_UPDATE(value > old ? value : old))
JK_CPU_ATOMIC(atomicInc, JK_CPU_UPDATE(old >= value ? 0 : old + 1))
JK_CPU_ATOMIC(atomicDec, JK_CPU_UPDATE(old == 0 || old > value ? value : old - 1))
JK_CPU_ATOMIC(atomicExch, jk::cpu::polled(JK_CPU_UPDATE((void)old, value), true))

#define JK_CPU_COMPARE_AND_SWAP(name)                                                              \
    template <class Value>                                                                         \
    inline Value name(Value *address, typename jk::cpu::same<Value>::type expected,                \
                      typename jk::cpu::same<Value>::type value)                                   \
    {                                                                                              \
        bool swapped = __atomic_compare_exchange_n(address, &expected, value, false,               \
                                                   __ATOMIC_SEQ_CST, __ATOMIC_SEQ_CST);            \
        return jk::cpu::polled(expected, !swapped || expected == value);                           \
    }

JK_CPU_COMPARE_AND_SWAP(atomicCAS)
JK_CPU_COMPARE_AND_SWAP(atomicCAS_block)
JK_CPU_COMPARE_AND_SWAP(atomicCAS_system)
