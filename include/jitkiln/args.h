// The machinery of JK_ARG and JK_ARGS. Names that end in an underscore are not part of the API.
#include "../jitkiln.h"

#ifndef JITKILN_ARGS_H
#define JITKILN_ARGS_H

// The scalars that are passed as they are: the end of the function's name, the type and the kind.
#define JK_SCALARS_(X)                                                                             \
    X(bool, bool, JK_KIND_BOOL)                                                                    \
    X(char, char, JK_KIND_CHAR)                                                                    \
    X(int8, int8_t, JK_KIND_INT8)                                                                  \
    X(uint8, uint8_t, JK_KIND_UINT8)                                                               \
    X(int16, int16_t, JK_KIND_INT16)                                                               \
    X(uint16, uint16_t, JK_KIND_UINT16)                                                            \
    X(int32, int32_t, JK_KIND_INT32)                                                               \
    X(uint32, uint32_t, JK_KIND_UINT32)                                                            \
    X(int64, int64_t, JK_KIND_INT64)                                                               \
    X(uint64, uint64_t, JK_KIND_UINT64)                                                            \
    X(float, float, JK_KIND_FLOAT)                                                                 \
    X(double, double, JK_KIND_DOUBLE)

// Inline twins of the jk_arg_ functions, to keep calls off the way to a launch.
static inline jk_arg jk_inline_bytes_(jk_kind kind, const void *value, size_t bytes)
{
    jk_arg arg = {(uint16_t)kind, 0, 0, NULL, {{0, 0}}};
    __builtin_memcpy(&arg.as, value, bytes);
    return arg;
}

#define JK_INLINE_(name, type, kind)                                                               \
    static inline jk_arg jk_inline_##name##_(type value)                                           \
    {                                                                                              \
        return jk_inline_bytes_(kind, &value, sizeof value);                                       \
    }
JK_SCALARS_(JK_INLINE_)
JK_INLINE_(vector, const jk_vector *, JK_KIND_VECTOR)
JK_INLINE_(object, const jk_object *, JK_KIND_OBJECT)

// Each C type that JK_ARG takes, and the function that converts it. Device code has no long double.
#define JK_ARG_TYPES_(X)                                                                           \
    X(bool, jk_inline_bool_)                                                                       \
    X(char, jk_inline_char_)                                                                       \
    X(signed char, jk_inline_int8_)                                                                \
    X(unsigned char, jk_inline_uint8_)                                                             \
    X(short, jk_inline_int16_)                                                                     \
    X(unsigned short, jk_inline_uint16_)                                                           \
    X(int, jk_inline_int32_)                                                                       \
    X(unsigned, jk_inline_uint32_)                                                                 \
    X(long, jk_inline_int64_)                                                                      \
    X(unsigned long, jk_inline_uint64_)                                                            \
    X(long long, jk_inline_int64_)                                                                 \
    X(unsigned long long, jk_inline_uint64_)                                                       \
    X(float, jk_inline_float_)                                                                     \
    X(double, jk_inline_double_)                                                                   \
    X(long double, jk_arg_long_double_)                                                            \
    X(jk_vector *, jk_inline_vector_)                                                              \
    X(const jk_vector *, jk_inline_vector_)                                                        \
    X(jk_object *, jk_inline_object_)                                                              \
    X(const jk_object *, jk_inline_object_)                                                        \
    X(jk_arg, jk_arg_itself_)

static inline jk_arg jk_arg_itself_(jk_arg arg)
{
    return arg;
}

static inline jk_arg jk_arg_long_double_(long double value)
{
    return jk_arg_double((double)value);
}

#ifdef __cplusplus

extern "C++" {

#define JK_OVERLOAD_(type, make)                                                                   \
    static inline jk_arg jk_arg_from_(type value)                                                  \
    {                                                                                              \
        return make(value);                                                                        \
    }
JK_ARG_TYPES_(JK_OVERLOAD_)

// A raw pointer would otherwise become a bool. Use jk_vector_wrap or jk_arg_pointer.
template <class Pointee>
jk_arg jk_arg_from_(Pointee *) = delete;

// std::complex, known by its members so that this header need not include <complex>.
template <class Complex>
static inline auto jk_arg_from_(const Complex &value) -> decltype((void)value.imag(), jk_arg())
{
    return sizeof value.imag() == sizeof(float)
               ? jk_arg_complex_float((float)value.real(), (float)value.imag())
               : jk_arg_complex_double((double)value.real(), (double)value.imag());
}

template <size_t Count>
struct jk_arg_list_ {
    jk_arg items[Count];
    const jk_arg *data() const { return items; }
};

template <class... Values>
static inline jk_arg_list_<sizeof...(Values)> jk_args_from_(Values... values)
{
    return {{jk_arg_from_(values)...}};
}
}

#define JK_ARG(value) jk_arg_from_(value)
#define JK_ARGS(...)                                                                               \
    jk_args_from_(__VA_ARGS__).data(), sizeof jk_args_from_(__VA_ARGS__) / sizeof(jk_arg)

#else

static inline jk_arg jk_arg_complex_float_(float _Complex value)
{
    return jk_arg_complex_float(__extension__ __real__ value, __extension__ __imag__ value);
}

static inline jk_arg jk_arg_complex_double_(double _Complex value)
{
    return jk_arg_complex_double(__extension__ __real__ value, __extension__ __imag__ value);
}

// clang-format off
#ifdef __FLT16_MAX__
#define JK_FLOAT16_CASE_ _Float16: jk_arg_half,
#else
#define JK_FLOAT16_CASE_
#endif

#define JK_CASE_(type, make) type: (make), // NOLINT(bugprone-macro-parentheses): a type
#define JK_ARG(value)                                                                              \
    (__extension__ _Generic((value), JK_ARG_TYPES_(JK_CASE_) JK_FLOAT16_CASE_                      \
                            float _Complex: jk_arg_complex_float_,                                 \
                            double _Complex: jk_arg_complex_double_,                               \
                            long double _Complex: jk_arg_complex_double_)(value))
// clang-format on

#define JK_ARGS(...)                                                                               \
    ((const jk_arg[]){JK_EACH_(JK_COUNT_(__VA_ARGS__), __VA_ARGS__)}), JK_COUNT_(__VA_ARGS__)

#define JK_EACH_(count, ...) JK_EACH_OF_(count, __VA_ARGS__)
#define JK_EACH_OF_(count, ...) JK_EACH_##count##_(__VA_ARGS__)
#define JK_EACH_1_(first) JK_ARG(first)
#define JK_EACH_2_(first, ...) JK_ARG(first), JK_EACH_1_(__VA_ARGS__)
#define JK_EACH_3_(first, ...) JK_ARG(first), JK_EACH_2_(__VA_ARGS__)
#define JK_EACH_4_(first, ...) JK_ARG(first), JK_EACH_3_(__VA_ARGS__)
#define JK_EACH_5_(first, ...) JK_ARG(first), JK_EACH_4_(__VA_ARGS__)
#define JK_EACH_6_(first, ...) JK_ARG(first), JK_EACH_5_(__VA_ARGS__)
#define JK_EACH_7_(first, ...) JK_ARG(first), JK_EACH_6_(__VA_ARGS__)
#define JK_EACH_8_(first, ...) JK_ARG(first), JK_EACH_7_(__VA_ARGS__)
#define JK_EACH_9_(first, ...) JK_ARG(first), JK_EACH_8_(__VA_ARGS__)
#define JK_EACH_10_(first, ...) JK_ARG(first), JK_EACH_9_(__VA_ARGS__)
#define JK_EACH_11_(first, ...) JK_ARG(first), JK_EACH_10_(__VA_ARGS__)
#define JK_EACH_12_(first, ...) JK_ARG(first), JK_EACH_11_(__VA_ARGS__)
#define JK_EACH_13_(first, ...) JK_ARG(first), JK_EACH_12_(__VA_ARGS__)
#define JK_EACH_14_(first, ...) JK_ARG(first), JK_EACH_13_(__VA_ARGS__)
#define JK_EACH_15_(first, ...) JK_ARG(first), JK_EACH_14_(__VA_ARGS__)
#define JK_EACH_16_(first, ...) JK_ARG(first), JK_EACH_15_(__VA_ARGS__)
#define JK_EACH_17_(first, ...) JK_ARG(first), JK_EACH_16_(__VA_ARGS__)
#define JK_EACH_18_(first, ...) JK_ARG(first), JK_EACH_17_(__VA_ARGS__)
#define JK_EACH_19_(first, ...) JK_ARG(first), JK_EACH_18_(__VA_ARGS__)
#define JK_EACH_20_(first, ...) JK_ARG(first), JK_EACH_19_(__VA_ARGS__)
#define JK_EACH_21_(first, ...) JK_ARG(first), JK_EACH_20_(__VA_ARGS__)
#define JK_EACH_22_(first, ...) JK_ARG(first), JK_EACH_21_(__VA_ARGS__)
#define JK_EACH_23_(first, ...) JK_ARG(first), JK_EACH_22_(__VA_ARGS__)
#define JK_EACH_24_(first, ...) JK_ARG(first), JK_EACH_23_(__VA_ARGS__)
#define JK_EACH_25_(first, ...) JK_ARG(first), JK_EACH_24_(__VA_ARGS__)
#define JK_EACH_26_(first, ...) JK_ARG(first), JK_EACH_25_(__VA_ARGS__)
#define JK_EACH_27_(first, ...) JK_ARG(first), JK_EACH_26_(__VA_ARGS__)
#define JK_EACH_28_(first, ...) JK_ARG(first), JK_EACH_27_(__VA_ARGS__)
#define JK_EACH_29_(first, ...) JK_ARG(first), JK_EACH_28_(__VA_ARGS__)
#define JK_EACH_30_(first, ...) JK_ARG(first), JK_EACH_29_(__VA_ARGS__)
#define JK_EACH_31_(first, ...) JK_ARG(first), JK_EACH_30_(__VA_ARGS__)
#define JK_EACH_32_(first, ...) JK_ARG(first), JK_EACH_31_(__VA_ARGS__)

#define JK_COUNT_(...)                                                                             \
    JK_33RD_(__VA_ARGS__, 32, 31, 30, 29, 28, 27, 26, 25, 24, 23, 22, 21, 20, 19, 18, 17, 16, 15,  \
             14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0)
#define JK_33RD_(a1, a2, a3, a4, a5, a6, a7, a8, a9, a10, a11, a12, a13, a14, a15, a16, a17, a18,  \
                 a19, a20, a21, a22, a23, a24, a25, a26, a27, a28, a29, a30, a31, a32, count, ...) \
    count

#endif
#endif
