// The built-in functors, and what all tuples have in common.
#pragma once

#include <jitkiln/prelude.h>

// These enclose a functor's definition. Compilers only warn of a path that returns no value.
#ifndef JK_CPU
#define JK_FUNCTOR_BEGIN _Pragma("nv_diagnostic push") _Pragma("nv_diag_error 117, 940")
#define JK_FUNCTOR_END _Pragma("nv_diagnostic pop")
#else
#define JK_FUNCTOR_BEGIN                                                                           \
    _Pragma("GCC diagnostic push") _Pragma("GCC diagnostic error \"-Wreturn-type\"")
#define JK_FUNCTOR_END _Pragma("GCC diagnostic pop")
#endif

namespace jk
{

// A tuple's template is generated for its member names, with one method: jk_apply(function), which
// calls the function with the members.
template <class Type>
using if_tuple = typename Type::jk_is_tuple;

// -1, 0 or 1, by the first members that differ.
template <class Left, class Right>
__device__ int compare_members(const Left &jk_left, const Right &jk_right)
{
    return jk_left.jk_apply([&](const auto &...jk_lefts) {
        return jk_right.jk_apply([&](const auto &...jk_rights) {
            int jk_order = 0;
            ((jk_order = jk_order ? jk_order : (jk_rights < jk_lefts) - (jk_lefts < jk_rights)),
             ...);
            return jk_order;
        });
    });
}

template <class Left, class Right>
__device__ bool equal_members(const Left &jk_left, const Right &jk_right)
{
    return jk_left.jk_apply([&](const auto &...jk_lefts) {
        return jk_right.jk_apply(
            [&](const auto &...jk_rights) { return ((jk_lefts == jk_rights) && ...); });
    });
}

#define JK_BINARY_FUNCTOR(name, expression)                                                        \
    struct name {                                                                                  \
        template <class Left, class Right>                                                         \
        __device__ auto operator()(const Left &jk_left, const Right &jk_right) const               \
        {                                                                                          \
            return expression;                                                                     \
        }                                                                                          \
    }
#define JK_UNARY_FUNCTOR(name, expression)                                                         \
    struct name {                                                                                  \
        template <class Value>                                                                     \
        __device__ auto operator()(const Value &jk_value) const                                    \
        {                                                                                          \
            return expression;                                                                     \
        }                                                                                          \
    }

// Whether a value is a floating-point number of any width.
template <class Value>
__device__ constexpr auto is_real(const Value *) -> decltype(promoted_t<Value>() * 1, true)
{
    return promoted_t<Value>(0.5) > 0;
}

__device__ constexpr bool is_real(...)
{
    return false;
}

// Whether `second` is the one to keep. Unlike `<` alone this does not depend on the order in which
// values meet: a NaN always wins, and the zeroes are told apart.
template <bool greatest, class Value>
__device__ bool beats(const Value &jk_second, const Value &jk_first)
{
    if constexpr (is_real((Value *)0)) {
        const promoted_t<Value> jk_new = jk_second, jk_old = jk_first;
        if (jk_new == jk_old)
            return (signbit(jk_old) != 0) == greatest && (signbit(jk_new) != 0) != greatest;
        return jk_old == jk_old && !(greatest ? jk_new < jk_old : jk_new > jk_old);
    } else {
        return greatest ? jk_first < jk_second : jk_second < jk_first;
    }
}

template <bool greatest>
struct extreme {
    template <class Value>
    __device__ Value operator()(const Value &jk_left, const Value &jk_right) const
    {
        return beats<greatest>(jk_right, jk_left) ? jk_right : jk_left;
    }

    template <class Left, class Right>
    __device__ auto operator()(const Left &jk_left, const Right &jk_right) const
    {
        using common = decltype(jk_left + jk_right);
        return (*this)(common(jk_left), common(jk_right));
    }
};

using minimum = extreme<false>;
using maximum = extreme<true>;

// clang-format off
JK_BINARY_FUNCTOR(plus, jk_left + jk_right);
JK_BINARY_FUNCTOR(minus, jk_left - jk_right);
JK_BINARY_FUNCTOR(times, jk_left * jk_right);
JK_BINARY_FUNCTOR(divide, jk_left / jk_right);
JK_BINARY_FUNCTOR(modulo, jk_left % jk_right);
JK_BINARY_FUNCTOR(equal, jk_left == jk_right);
JK_BINARY_FUNCTOR(not_equal, jk_left != jk_right);
JK_BINARY_FUNCTOR(less, jk_left < jk_right);
JK_BINARY_FUNCTOR(less_equal, jk_left <= jk_right);
JK_BINARY_FUNCTOR(greater, jk_left > jk_right);
JK_BINARY_FUNCTOR(greater_equal, jk_left >= jk_right);
JK_BINARY_FUNCTOR(logical_and, jk_left && jk_right);
JK_BINARY_FUNCTOR(logical_or, jk_left || jk_right);
JK_BINARY_FUNCTOR(bit_and, jk_left & jk_right);
JK_BINARY_FUNCTOR(bit_or, jk_left | jk_right);
JK_BINARY_FUNCTOR(bit_xor, jk_left ^ jk_right);
JK_UNARY_FUNCTOR(identity, jk_value);
JK_UNARY_FUNCTOR(negate, -jk_value);
JK_UNARY_FUNCTOR(logical_not, !jk_value);
JK_UNARY_FUNCTOR(bit_not, ~jk_value);
// clang-format on

#undef JK_BINARY_FUNCTOR
#undef JK_UNARY_FUNCTOR

} // namespace jk

#define JK_TUPLE_COMPARISON(symbol, expression)                                                    \
    template <class Left, class Right, class = jk::if_tuple<Left>, class = jk::if_tuple<Right>>    \
    __device__ bool operator symbol(const Left &jk_left, const Right &jk_right)                    \
    {                                                                                              \
        return expression;                                                                         \
    }

JK_TUPLE_COMPARISON(==, jk::equal_members(jk_left, jk_right))
JK_TUPLE_COMPARISON(!=, !jk::equal_members(jk_left, jk_right))
JK_TUPLE_COMPARISON(<, jk::compare_members(jk_left, jk_right) < 0)
JK_TUPLE_COMPARISON(<=, jk::compare_members(jk_left, jk_right) <= 0)
JK_TUPLE_COMPARISON(>, jk::compare_members(jk_left, jk_right) > 0)
JK_TUPLE_COMPARISON(>=, jk::compare_members(jk_left, jk_right) >= 0)

#undef JK_TUPLE_COMPARISON
