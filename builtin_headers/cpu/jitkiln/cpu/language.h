// The pieces of the standard library that NVRTC has without any #include.
#pragma once

#include <jitkiln/cpu/core.h>

namespace jk
{
namespace cpu
{

template <class Value>
struct unreferenced {
    using type = Value;
};

template <class Value>
struct unreferenced<Value &> : unreferenced<Value> {
};

template <class Value>
struct unreferenced<Value &&> : unreferenced<Value> {
};

} // namespace cpu
} // namespace jk

namespace std
{

template <class Value>
constexpr typename jk::cpu::unreferenced<Value>::type &&move(Value &&value) noexcept
{
    return static_cast<typename jk::cpu::unreferenced<Value>::type &&>(value);
}

template <class Value>
constexpr Value &&forward(typename jk::cpu::unreferenced<Value>::type &value) noexcept
{
    return static_cast<Value &&>(value);
}

template <class Value>
constexpr Value &&forward(typename jk::cpu::unreferenced<Value>::type &&value) noexcept
{
    return static_cast<Value &&>(value);
}

// The compiler fills in the members.
template <class Value>
class initializer_list
{
    const Value *items = nullptr;
    size_t count = 0;

    constexpr initializer_list(const Value *items, size_t count) : items(items), count(count) {}

public:
    using value_type = Value;
    using iterator = const Value *;
    using const_iterator = const Value *;

    initializer_list() = default;
    constexpr size_t size() const { return count; }
    constexpr const Value *begin() const { return items; }
    constexpr const Value *end() const { return items + count; }
};

} // namespace std
