// Tuples, functors and views: arguments that are put together from other arguments, and compiled
// into the code that uses them. Making one compiles nothing and touches no device memory.
//
// Each copies the scalars that it is given, and keeps the vectors alive.
#include "../jitkiln.h"

#ifndef JITKILN_VIEW_H
#define JITKILN_VIEW_H

#ifdef __cplusplus
extern "C" {
#endif

// ---- Tuples and functors ------------------------------------------------------------------------

// A struct with one member for each of `names`: "mass, position". Tuples compare in member order.
JK_API jk_status jk_tuple_create(jk_context *context, const char *names, const jk_arg *args,
                                 size_t count, jk_object **tuple);

// A function of `params`, "a, b", whose `body` also sees `args` under the names in `captures`.
// `result` is the type that it returns, or NULL to deduce that from the body.
JK_API jk_status jk_functor_create(jk_context *context, const char *result, const char *params,
                                   const char *body, const char *captures, const jk_arg *args,
                                   size_t count, jk_object **functor);

JK_API void jk_object_destroy(jk_object *object);

// A tuple or functor as an argument. JK_ARG takes one too.
JK_API jk_arg jk_arg_object(const jk_object *value);

typedef enum jk_operator {
    JK_PLUS,
    JK_MINUS,
    JK_TIMES,
    JK_DIVIDE,
    JK_MODULO,
    JK_MIN, // For these two a NaN wins, and -0.0 is less than 0.0.
    JK_MAX,
    JK_EQUAL,
    JK_NOT_EQUAL,
    JK_LESS,
    JK_LESS_EQUAL,
    JK_GREATER,
    JK_GREATER_EQUAL,
    JK_AND,
    JK_OR,
    JK_BIT_AND,
    JK_BIT_OR,
    JK_BIT_XOR,
    JK_IDENTITY, // These take one argument.
    JK_NEGATE,
    JK_NOT,
    JK_BIT_NOT,
} jk_operator;

// A built-in functor.
JK_API jk_arg jk_arg_operator(jk_operator which);

// ---- Views --------------------------------------------------------------------------------------
//
// A view is a jk_vector whose elements are found or computed when they are used. It goes wherever a
// vector does, as the source of another view too, and is destroyed with jk_vector_destroy. It has
// no jk_vector_address. jk_vector_slice of a view is a view.

// source[0], source[stride], source[2 * stride], ...
JK_API jk_status jk_view_strided(const jk_vector *source, size_t stride, jk_vector **view);

JK_API jk_status jk_view_reverse(const jk_vector *source, jk_vector **view);

// source[indices[0]], source[indices[1]], ...
JK_API jk_status jk_view_permutation(const jk_vector *source, const jk_vector *indices,
                                     jk_vector **view);

// `value`, `count` times. Read-only.
JK_API jk_status jk_view_constant(jk_context *context, size_t count, jk_arg value,
                                  jk_vector **view);

// first, first + step, first + 2 * step, ..., of the type of `first`. Read-only.
JK_API jk_status jk_view_counter(jk_context *context, size_t count, jk_arg first, jk_arg step,
                                 jk_vector **view);

// Ignores what is written to it, and reads as zero.
JK_API jk_status jk_view_discard(jk_context *context, const char *type, size_t count,
                                 jk_vector **view);

// functor(source[0]), functor(source[1]), ..., as `type`, or if that is NULL as the source's type.
// A functor that makes reals of integers needs `type`. Read-only.
JK_API jk_status jk_view_transform(const jk_vector *source, const char *type, jk_arg functor,
                                   jk_vector **view);

// Vectors of one length, side by side. An element is a tuple with a member for each of `names`, and
// on the host it is laid out as the C struct with those members would be.
JK_API jk_status jk_view_zip(jk_context *context, const char *names, const jk_arg *vectors,
                             size_t count, jk_vector **view);

// `size` elements of `type`. The body `read` returns element `i`. The body `write` stores `value`
// as element `i`; without it the view is read-only. Both see `args` under the names in `captures`.
JK_API jk_status jk_view_custom(jk_context *context, const char *type, size_t size,
                                const char *read, const char *write, const char *captures,
                                const jk_arg *args, size_t count, jk_vector **view);

enum { JK_MAX_RANK = 15 };

typedef enum jk_order {
    JK_ORDER_C = 0,       // The last index runs fastest.
    JK_ORDER_FORTRAN = 1, // The first does.
} jk_order;

// `source` as an array, used as a(i, j) and a.extent(0), or flat as a[i] in `order`. Element
// (i, j) is source[first + i * strides[0] + j * strides[1]]. If `strides` is NULL the elements
// follow each other in `order`.
JK_API jk_status jk_view_array(const jk_vector *source, size_t rank, const int64_t *extents,
                               const int64_t *strides, size_t first, jk_order order,
                               jk_vector **view);

#ifdef __cplusplus
}
#endif

#endif
