// Reads and writes a thread's run of adjacent elements, 16 bytes at a time where a view allows it.
#pragma once

#include <jitkiln/algorithms/basics.h>

namespace jk
{

// function(index, source[index]) for each index.
template <class Value, class Source, class Function>
struct mapped {
    using value_t = Value;
    Source source;
    Function function;

    __device__ int64_t size() const { return source.size(); }
    __device__ __forceinline__ Value operator[](int64_t at) const
    {
        return function(at, read(source, at));
    }
};

template <class Value, class Source, class Function>
__device__ mapped<Value, Source, Function> map(const Source &source, Function function)
{
    return {source, function};
}

template <int length, class View>
__device__ __forceinline__ void load_singly(const View &view, int64_t first,
                                            element_t<View> *values)
{
#pragma unroll
    for (int at = 0; at < length; at++)
        values[at] = view[first + at];
}

// `best` is the length of run that suits the view. `load` may be given any run whose length is a
// power of two and that starts at a multiple of that. Unless the view is_aligned, it must be told
// that the run `may_be_skewed`, and there must be as many elements again on either side.
template <class View>
struct runs {
    static constexpr int best = 1;
    static __device__ bool is_aligned(const View &) { return true; }

    template <int length, bool may_be_skewed = false>
    static __device__ __forceinline__ void load(const View &view, int64_t first,
                                                element_t<View> *values)
    {
        load_singly<length>(view, first, values);
    }

    template <int length>
    static __device__ __forceinline__ void store(const View &view, int64_t first,
                                                 const element_t<View> *values)
    {
#pragma unroll
        for (int at = 0; at < length; at++)
            view[first + at] = values[at];
    }
};

// Moves as one access if it has 16 bytes or fewer, and otherwise as few as its size allows.
template <int bytes, int alignment = lesser(16, bytes & -bytes)>
struct alignas(alignment) piece {
    unsigned_t<lesser(alignment, 4)> words[bytes / lesser(alignment, 4)];
};

// Takes a piece that starts off a boundary out of the aligned memory around it.
template <class Value, int bytes>
__device__ __forceinline__ void load_skewed(const Value *from, piece<bytes> &to)
{
    const unsigned skew = (uint64_t)from & (16 - alignof(Value));
    const auto around = *reinterpret_cast<const piece<bytes + 16> *>((const char *)from - skew);
    const auto pair = [&](int at) { return skew & 8 ? around.words[at + 2] : around.words[at]; };
    const auto word = [&](int at) { return skew & 4 ? pair(at + 1) : pair(at); };
#pragma unroll
    for (int at = 0; at < bytes / 4; at++)
        if constexpr (alignof(Value) >= 4)
            to.words[at] = word(at);
        else
            to.words[at] = __funnelshift_r(word(at), word(at + 1), 8 * skew);
}

// The `values` of a load or a store.
template <class Value, int length>
struct run_of {
    alignas(Value) alignas(piece<length * sizeof(Value)>) Value values[length];
};

template <class Element>
struct runs<span<Element>> {
    using value = element_t<span<Element>>;
    static constexpr int best = JK_RUN_LENGTH(sizeof(value));
    static __device__ bool is_aligned(const span<Element> &view)
    {
        return (uint64_t)view.data() % 16 == 0;
    }

    template <int length, bool may_be_skewed = false>
    static __device__ __forceinline__ void load(const span<Element> &view, int64_t first,
                                                value *values)
    {
        using moved = piece<length * sizeof(value)>;
        if (!may_be_skewed || is_aligned(view))
            *reinterpret_cast<moved *>(values) =
                *reinterpret_cast<const moved *>(view.data() + first);
        else if constexpr (may_be_skewed && best > 1 && length >= best)
            load_skewed(view.data() + first, *reinterpret_cast<moved *>(values));
        else if constexpr (may_be_skewed)
            load_singly<length>(view, first, values);
    }

    template <int length>
    static __device__ __forceinline__ void store(const span<Element> &view, int64_t first,
                                                 const value *values)
    {
        using moved = piece<length * sizeof(value)>;
        *reinterpret_cast<moved *>(view.data() + first) = *reinterpret_cast<const moved *>(values);
    }
};

template <class Value, class Source, class Function>
struct runs<mapped<Value, Source, Function>> {
    using view_t = mapped<Value, Source, Function>;
    static constexpr int best = runs<Source>::best;
    static __device__ bool is_aligned(const view_t &view)
    {
        return runs<Source>::is_aligned(view.source);
    }

    template <int length, bool may_be_skewed = false>
    static __device__ __forceinline__ void load(const view_t &view, int64_t first, Value *values)
    {
        run_of<element_t<Source>, length> inputs;
        runs<Source>::template load<length, may_be_skewed>(view.source, first, inputs.values);
#pragma unroll
        for (int at = 0; at < length; at++)
            values[at] = view.function(first + at, inputs.values[at]);
    }
};

template <class Value, class Source, class Functor>
struct runs<transform<Value, Source, Functor>> {
    using view_t = transform<Value, Source, Functor>;
    static constexpr int best = runs<Source>::best;
    static __device__ bool is_aligned(const view_t &view)
    {
        return runs<Source>::is_aligned(view.jk_source);
    }

    template <int length, bool may_be_skewed = false>
    static __device__ __forceinline__ void load(const view_t &view, int64_t first, Value *values)
    {
        const auto inner = map<Value>(view.jk_source, [&](int64_t, const auto &input) {
            return Value(view.jk_functor(input));
        });
        runs<typename unqualified<decltype(inner)>::type>::template load<length, may_be_skewed>(
            inner, first, values);
    }
};

template <class Value, class View>
__device__ auto converted(const View &view)
{
    if constexpr (is_same<Value, element_t<View>>)
        return view;
    else
        return map<Value>(view, [](int64_t, const auto &value) { return convert<Value>(value); });
}

// Stores a run that will not be read again soon. Keeping it out of the cache's way makes a long
// scan over a tenth faster.
template <int length, class View>
__device__ __forceinline__ void store_streaming(const View &view, int64_t first,
                                                const element_t<View> *values)
{
#ifndef JK_CPU
    if constexpr (is_same<View, span<element_t<View>>> && length * sizeof *values == sizeof(uint4))
        __stcs(reinterpret_cast<uint4 *>(view.data() + first),
               *reinterpret_cast<const uint4 *>(values));
    else
#endif
        runs<View>::template store<length>(view, first, values);
}

} // namespace jk
