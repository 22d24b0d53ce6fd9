// Views, as a body sees them. Like a span, each is an aggregate with value_t, operator[] and
// size(). src/api/object/view.c supplies the members, in the order in which they are declared here.
#pragma once

#include <jitkiln/operators.h>

// The members that end every view. In debug mode an index that is out of range is reported, and the
// view goes on with index -1, which every source refuses in turn.
#ifdef JK_DEBUG
#define JK_VIEW_END                                                                                \
    int64_t jk_size, jk_label;                                                                     \
    __device__ int64_t size() const                                                                \
    {                                                                                              \
        return jk_size;                                                                            \
    }                                                                                              \
    __device__ bool jk_within(int64_t jk_at, int64_t jk_limit) const                               \
    {                                                                                              \
        return jk::in_range(jk_at, jk_limit, jk_label);                                            \
    }
#else
#define JK_VIEW_END                                                                                \
    int64_t jk_size;                                                                               \
    __device__ int64_t size() const                                                                \
    {                                                                                              \
        return jk_size;                                                                            \
    }                                                                                              \
    __device__ static constexpr bool jk_within(int64_t, int64_t)                                   \
    {                                                                                              \
        return true;                                                                               \
    }
#endif

namespace jk
{

// Slices, strides and reversals.
template <class Source>
struct strided {
    using value_t = typename Source::value_t;
    Source jk_source;
    int64_t jk_first, jk_stride;
    JK_VIEW_END

    __device__ __forceinline__ decltype(auto) operator[](int64_t jk_at) const
    {
        return jk_source[jk_within(jk_at, jk_size) ? jk_first + jk_at * jk_stride : -1];
    }
};

template <class Source, class Indices>
struct permutation {
    using value_t = typename Source::value_t;
    Source jk_source;
    Indices jk_indices;
    JK_VIEW_END

    __device__ __forceinline__ decltype(auto) operator[](int64_t jk_at) const
    {
        using index = typename Indices::value_t;
        return jk_source[jk_within(jk_at, jk_size) ? int64_t(index(jk_indices[jk_at])) : -1];
    }
};

// Computed elements are const, so that assigning to one is an error even if it is a struct.
#pragma nv_diag_suppress 815

template <class Value>
struct constant {
    using value_t = Value;
    Value jk_value;
    JK_VIEW_END

    __device__ __forceinline__ const Value operator[](int64_t jk_at) const
    {
        jk_within(jk_at, jk_size);
        return jk_value;
    }
};

template <class Value, class Step>
struct counter {
    using value_t = Value;
    Value jk_first;
    Step jk_step;
    JK_VIEW_END

    __device__ __forceinline__ const Value operator[](int64_t jk_at) const
    {
        jk_within(jk_at, jk_size);
        return Value(jk_first + jk_at * jk_step);
    }
};

template <class Value, class Source, class Functor>
struct transform {
    using value_t = Value;
    Source jk_source;
    Functor jk_functor;
    JK_VIEW_END

    __device__ __forceinline__ const Value operator[](int64_t jk_at) const
    {
        const typename Source::value_t jk_input = jk_source[jk_within(jk_at, jk_size) ? jk_at : -1];
        return Value(jk_functor(jk_input));
    }
};

// A transform of integers whose element type was not given, and so must not drop a fraction.
template <class Value, class Source, class Functor>
struct integer_check {
    static const Functor &jk_functor();
    static const Value &jk_input();

    template <class Result>
    static auto jk_test(const Result &jk_result, int) -> decltype(void(jk_result % 2), char());
    template <class Result>
    static int jk_test(const Result &, long);

    static_assert(sizeof(jk_test(jk_functor()(jk_input()), 0)) == sizeof(char),
                  "the source holds integers and the functor does not return one; give "
                  "jk_view_transform the element type");
    using type = transform<Value, Source, Functor>;
};

template <class Value, class Source, class Functor>
using integer_transform = typename integer_check<Value, Source, Functor>::type;

// An element that is read and written through an accessor's jk_read and jk_write.
template <class Value, class Accessor>
struct accessed {
    Accessor jk_accessor;
    int64_t jk_at;
    bool jk_exists;

    __device__ operator Value() const
    {
        return jk_exists ? Value(jk_accessor.jk_read(jk_at)) : Value();
    }

    __device__ const accessed &operator=(const Value &jk_value) const
    {
        if (jk_exists)
            jk_accessor.jk_write(jk_at, jk_value);
        return *this;
    }

    __device__ const accessed &operator=(const accessed &jk_other) const
    {
        return *this = Value(jk_other);
    }

#define JK_COMPOUND(symbol)                                                                        \
    template <class Operand>                                                                       \
    __device__ const accessed &operator symbol(const Operand &jk_operand) const                    \
    {                                                                                              \
        Value jk_value = *this;                                                                    \
        jk_value symbol jk_operand;                                                                \
        return *this = jk_value;                                                                   \
    }
    // clang-format off
    JK_COMPOUND(+=) JK_COMPOUND(-=) JK_COMPOUND(*=) JK_COMPOUND(/=) JK_COMPOUND(%=)
    JK_COMPOUND(&=) JK_COMPOUND(|=) JK_COMPOUND(^=) JK_COMPOUND(<<=) JK_COMPOUND(>>=)
#undef JK_COMPOUND
    // clang-format on
};

template <class Value, class Accessor>
struct writable_custom {
    using value_t = Value;
    Accessor jk_accessor;
    JK_VIEW_END

    __device__ __forceinline__ accessed<Value, Accessor> operator[](int64_t jk_at) const
    {
        return {jk_accessor, jk_at, jk_within(jk_at, jk_size)};
    }
};

template <class Value, class Accessor>
struct custom {
    using value_t = Value;
    Accessor jk_accessor;
    JK_VIEW_END

    __device__ __forceinline__ const Value operator[](int64_t jk_at) const
    {
        return jk_within(jk_at, jk_size) ? Value(jk_accessor.jk_read(jk_at)) : Value();
    }
};

template <class Value>
struct discard {
    using value_t = Value;
    JK_VIEW_END

    __device__ Value jk_read(int64_t) const { return Value(); }
    __device__ void jk_write(int64_t, const Value &) const {}

    __device__ __forceinline__ accessed<Value, discard> operator[](int64_t jk_at) const
    {
        return {*this, jk_at, jk_within(jk_at, jk_size)};
    }
};

// An element of a zip: a tuple whose members are the sources' elements, in place.
template <class Value, class Members>
struct zipped : Members {
    __device__ explicit zipped(const Members &jk_members) : Members(jk_members) {}
    zipped(const zipped &) = default;

    __device__ operator Value() const
    {
        return this->jk_apply([](const auto &...jk_members) { return Value{jk_members...}; });
    }

    __device__ const zipped &operator=(const Value &jk_value) const
    {
        this->jk_apply([&](auto &...jk_members) {
            jk_value.jk_apply([&](const auto &...jk_values) { ((jk_members = jk_values), ...); });
        });
        return *this;
    }

    __device__ const zipped &operator=(const zipped &jk_other) const
    {
        return *this = Value(jk_other);
    }

    // A tuple with other names or types is assigned by position.
    template <class Other, class = if_tuple<Other>>
    __device__ const zipped &operator=(const Other &jk_other) const
    {
        return *this = jk_other.jk_apply(
                   [](const auto &...jk_values) { return Value::jk_convert(jk_values...); });
    }
};

template <class Sources>
struct zip;

template <template <class...> class Tuple, class... Sources>
struct zip<Tuple<Sources...>> {
    using value_t = Tuple<typename Sources::value_t...>;
    Tuple<Sources...> jk_sources;
    JK_VIEW_END

    __device__ __forceinline__ auto operator[](int64_t jk_at) const
    {
        return jk_sources.jk_apply([jk_at](const Sources &...jk_source) {
            using members = Tuple<decltype(jk_source[jk_at])...>;
            return zipped<value_t, members>(members{jk_source[jk_at]...});
        });
    }
};

// `dense` means that the strides are those of elements that follow each other in the order.
// `Offset` is int where that can hold every position, which makes for much less arithmetic.
template <int rank, bool fortran, bool dense, class Offset>
struct layout {
    int64_t jk_extents[rank], jk_strides[rank];
};

template <class Source, class Layout>
struct array;

template <class Source, int jk_rank, bool fortran, bool dense, class Offset>
struct array<Source, layout<jk_rank, fortran, dense, Offset>> {
    using value_t = typename Source::value_t;
    Source jk_source;
    layout<jk_rank, fortran, dense, Offset> jk_layout;
    int64_t jk_first; // 0 if dense.
    JK_VIEW_END

    __device__ static constexpr int rank() { return jk_rank; }
    __device__ int64_t extent(int jk_axis) const { return jk_layout.jk_extents[jk_axis]; }
    __device__ int64_t stride(int jk_axis) const
    {
        return dense && jk_axis == jk_axis_at(0) ? 1 : jk_layout.jk_strides[jk_axis];
    }

    // The axes from the fastest to the slowest.
    __device__ static constexpr int jk_axis_at(int jk_place)
    {
        return fortran ? jk_place : jk_rank - 1 - jk_place;
    }

    template <class... Indices>
    __device__ __forceinline__ decltype(auto) operator()(Indices... jk_indices) const
    {
        static_assert(sizeof...(Indices) == jk_rank, "an array takes one index for each dimension");
        Offset jk_at = dense ? 0 : Offset(jk_first);
        int jk_axis = 0;
        bool jk_exists = true;
        ((jk_exists &= jk_within(jk_indices, extent(jk_axis)),
          jk_at += jk_exists ? Offset(jk_indices) * Offset(stride(jk_axis)) : 0, jk_axis++),
         ...);
        return jk_source[jk_exists ? jk_at : -1];
    }

    __device__ __forceinline__ decltype(auto) operator[](int64_t jk_flat) const
    {
        const bool jk_exists = jk_within(jk_flat, jk_size);
        if (dense || !jk_exists)
            return jk_source[jk_exists ? jk_flat : -1];

        using Count = typename choose<sizeof(Offset) == 4, unsigned, uint64_t>::type;
        Count jk_rest = Count(jk_flat);
        Offset jk_at = Offset(jk_first);
#pragma unroll
        for (int jk_place = 0; jk_place < jk_rank - 1; jk_place++) {
            const Count jk_extent = Count(extent(jk_axis_at(jk_place)));
            jk_at += Offset(jk_rest % jk_extent) * Offset(stride(jk_axis_at(jk_place)));
            jk_rest /= jk_extent;
        }
        return jk_source[jk_at + Offset(jk_rest) * Offset(stride(jk_axis_at(jk_rank - 1)))];
    }

    __device__ auto data() const
    {
        static_assert(dense, "only an array whose elements follow each other has data()");
        return jk_source.data();
    }
};

#pragma nv_diag_default 815

} // namespace jk
