// A vector, as a body sees it.
#pragma once

#include <jitkiln/scalar.h>

#ifdef JK_DEBUG
#include <jitkiln/debug.h>
#endif

namespace jk
{

template <class Element>
struct unqualified {
    using type = Element;
};

template <class Element>
struct unqualified<const Element> {
    using type = Element;
};

// An aggregate, so that it can be a __constant__ object. A read-only vector has const elements.
template <class Element>
struct span {
    using value_t = typename unqualified<Element>::type;

    Element *jk_data;
    int64_t jk_size;

#ifdef JK_DEBUG
    int64_t jk_label;

    __device__ Element &operator[](int64_t jk_at) const
    {
        return in_range(jk_at, jk_size, jk_label) ? jk_data[jk_at] : nowhere<value_t>();
    }
#else
    __device__ __forceinline__ Element &operator[](int64_t jk_at) const { return jk_data[jk_at]; }
#endif

    __device__ __forceinline__ Element *data() const { return jk_data; }
    __device__ __forceinline__ int64_t size() const { return jk_size; }
};

} // namespace jk
