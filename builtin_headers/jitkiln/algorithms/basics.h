// What all the algorithms share: conversions, orders and tests.
#pragma once

#include <jitkiln/algorithms/sizes.h>
#include <jitkiln/view.h>

namespace jk
{

template <class Left, class Right>
constexpr bool is_same = false;
template <class Type>
constexpr bool is_same<Type, Type> = true;

template <class Type, class = void>
constexpr bool is_tuple = false;
template <class Type>
constexpr bool is_tuple<Type, if_tuple<Type>> = true;

__device__ inline int lane()
{
    return threadIdx.x % JK_WARP;
}

__device__ inline int warp()
{
    return threadIdx.x / JK_WARP;
}

template <class View>
using element_t = typename View::value_t;

template <class View>
__device__ __forceinline__ element_t<View> read(const View &view, int64_t at)
{
    return view[at];
}

template <class To, class From>
__device__ __forceinline__ To convert(const From &from)
{
    if constexpr (is_same<To, From>)
        return from;
    else if constexpr (is_tuple<To> && is_tuple<From>)
        return from.jk_apply([](const auto &...members) { return To::jk_convert(members...); });
    else if constexpr (is_real((From *)0) && sizeof(From) == 2)
        return To(float(from));
    else
        return To(from);
}

template <class View, class Value>
__device__ __forceinline__ void write(const View &view, int64_t at, const Value &value)
{
    view[at] = convert<element_t<View>>(value);
}

template <class To, class From>
__device__ __forceinline__ To reinterpret(const From &from)
{
    // memcpy starts out as a loop, and each loop costs the compiler milliseconds.
    if constexpr (sizeof(To) <= sizeof(From) && alignof(To) <= alignof(From)) {
        return *reinterpret_cast<const To *>(&from);
    } else {
        alignas(To) alignas(From) To to = {};
        if constexpr (sizeof(From) <= sizeof(To))
            *reinterpret_cast<From *>(&to) = from;
        else
            memcpy(&to, &from, sizeof to);
        return to;
    }
}

// Calls step(0) to step(count - 1), and spares the compiler a loop if there is just one.
template <int count, class Step>
__device__ __forceinline__ void unrolled(Step step)
{
    if constexpr (count == 1) {
        step(0);
    } else {
#pragma unroll
        for (int at = 0; at < count; at++)
            step(at);
    }
}

// Room for values in shared memory, where constructors are not allowed.
template <class Value, int count>
struct room {
    alignas(Value) char bytes[count * sizeof(Value)];
    __device__ Value &operator[](int at) { return reinterpret_cast<Value *>(bytes)[at]; }
};

template <class Value>
__device__ constexpr Value lesser(Value left, Value right)
{
    return right < left ? right : left;
}

template <int bytes>
using unsigned_t = typename choose<
    bytes == 8, uint64_t,
    typename choose<bytes == 4, uint32_t,
                    typename choose<bytes == 2, uint16_t, uint8_t>::type>::type>::type;

// Maps numbers one to one onto unsigned integers of the same order.
template <class Number>
struct radix {
    using bits = unsigned_t<sizeof(Number)>;
    static constexpr bits sign = bits(1) << (8 * sizeof(bits) - 1);
    static constexpr bool floating = is_real((Number *)0);

    // Negative NaNs would come first. Subtracting their number wraps them round to the end.
    static __device__ __forceinline__ bits negative_nans()
    {
        const int fraction = sizeof(bits) == 8                               ? 52
                             : sizeof(bits) == 4                             ? 23
                             : float(reinterpret<Number>(bits(0x3c00))) == 1 ? 10
                                                                             : 7;
        return (bits(1) << fraction) - 1;
    }

    static __device__ __forceinline__ bits encode(Number number)
    {
        const bits raw = reinterpret<bits>(number);
        if constexpr (floating)
            return (raw ^ (raw & sign ? bits(-1) : sign)) - negative_nans();
        else
            return Number(-1) < Number(0) ? raw ^ sign : raw;
    }

    static __device__ __forceinline__ Number decode(bits code)
    {
        if constexpr (floating) {
            code += negative_nans();
            return reinterpret<Number>(bits(code ^ (code & sign ? sign : bits(-1))));
        } else {
            return reinterpret<Number>(bits(Number(-1) < Number(0) ? code ^ sign : code));
        }
    }
};

// `less`, with the built-in orders made total on floating-point numbers, as the radix sort has
// them.
template <class Less, class Left, class Right>
__device__ __forceinline__ bool precedes(const Less &less, const Left &left, const Right &right)
{
    if constexpr (is_same<Less, greater>) {
        return precedes(jk::less(), right, left);
    } else if constexpr (is_same<Less, jk::less> && is_same<Left, Right> && is_real((Left *)0)) {
        return radix<Left>::encode(left) < radix<Left>::encode(right);
    } else if constexpr (is_same<Less, jk::less> && (is_real((Left *)0) || is_real((Right *)0))) {
        return precedes(less, convert<double>(left), convert<double>(right));
    } else {
        return less(left, right);
    }
}

template <class Test, class Value>
__device__ __forceinline__ auto passes(const Test &test, const Value &value, int)
    -> decltype(bool(test(value)))
{
    return bool(test(value));
}

template <class Test, class Value>
__device__ __forceinline__ bool passes(const Test &test, const Value &value, long)
{
    return value == test;
}

// Whether a value passes a test, which is a functor or a value to equal.
template <class Test, class Value>
__device__ __forceinline__ bool passes(const Test &test, const Value &value)
{
    return passes(test, value, 0);
}

// Whether a run starts at `first + offset`. The offset is apart to keep its arithmetic in 32 bits.
template <class Keys, class Equal>
__device__ __forceinline__ bool starts_run(const Keys &keys, const Equal &equal, int64_t first,
                                           int offset = 0)
{
    // Without a branch, so that the loads for several elements can be under way together.
    const bool is_first = offset == (first ? -1 : 0);
    return is_first | !equal(read(keys, first + (offset - !is_first)), read(keys, first + offset));
}

// The host passes `false` where a vector is optional and absent.
template <class View>
constexpr bool is_absent = is_same<View, bool>;

// The first index in [low, high) at which `holds` does not, given that it does up to some point.
template <class Index, class Predicate>
__device__ __forceinline__ Index first_failure(Index low, Index high, Predicate holds)
{
    while (low < high) {
        const Index middle = low + (high - low) / 2;
        if (holds(middle))
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

template <class Sorted, class Value, class Less>
__device__ int64_t bound(const Sorted &sorted, const Value &value, const Less &less, bool upper)
{
    return first_failure(int64_t(0), sorted.size(), [&](int64_t at) {
        return upper ? !precedes(less, value, read(sorted, at))
                     : precedes(less, read(sorted, at), value);
    });
}

} // namespace jk
