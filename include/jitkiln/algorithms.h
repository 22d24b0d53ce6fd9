// Parallel algorithms. Every vector here may be a view, and every functor is a jk_arg: a
// jk_arg_operator, a functor from jk_functor_create, or a value of a struct with operator().
//
// - A call runs on the thread's current stream, and waits only if it returns a value to the host.
// - `op` must be associative; it need not be commutative or have an identity. The same call on the
//   same device gives the same bits every time.
// - `less` is a strict weak order. With JK_LESS, -0.0 comes before 0.0 and NaNs come last;
//   JK_GREATER is the reverse.
// - `test` is a functor that takes an element, or a value for elements to be equal to.
// - An output may overlap an input: the result is as if the input had been read first. Outputs must
//   not overlap each other, or a vector that a functor has captured.
// - A call that is refused has changed nothing.
#ifndef JITKILN_ALGORITHMS_H
#define JITKILN_ALGORITHMS_H

#include "../jitkiln.h"

#ifdef __cplusplus
extern "C" {
#endif

// ---- Copying ------------------------------------------------------------------------------------

// Values are converted to the output's type.
JK_API jk_status jk_fill(jk_vector *out, jk_arg value);
JK_API jk_status jk_copy(const jk_vector *in, jk_vector *out);
JK_API jk_status jk_swap(jk_vector *left, jk_vector *right);

// ---- Reducing -----------------------------------------------------------------------------------

// initial op in[0] op in[1] op ..., computed in the type of `initial`, whose size `bytes` must be.
// An integer `initial` is refused for floating-point elements.
JK_API jk_status jk_reduce(const jk_vector *in, jk_arg op, jk_arg initial, void *result,
                           size_t bytes);

// The same, computed in the type of `out` and left in its one element.
JK_API jk_status jk_reduce_to(const jk_vector *in, jk_arg op, jk_arg initial, jk_vector *out);

// jk_reduce of the values that the loop's body returns for each index in [begin, end).
JK_API jk_status jk_for_reduce(jk_for *loop, int64_t begin, int64_t end, const jk_arg *args,
                               size_t count, jk_arg op, jk_arg initial, void *result, size_t bytes);

// The index of the first least or greatest element; 0 if there are none.
JK_API jk_status jk_min_element(const jk_vector *in, jk_arg less, size_t *index);
JK_API jk_status jk_max_element(const jk_vector *in, jk_arg less, size_t *index);

JK_API jk_status jk_count(const jk_vector *in, jk_arg test, size_t *count);

// For each run of adjacent keys that are `equal`: its first key, and its values reduced in the type
// of `out_values`. `count`, the number of runs, is as for jk_select.
JK_API jk_status jk_reduce_by_key(const jk_vector *keys, const jk_vector *values, jk_arg equal,
                                  jk_arg op, jk_vector *out_keys, jk_vector *out_values,
                                  size_t *count);

// ---- Scanning -----------------------------------------------------------------------------------

// out[i] = in[0] op ... op in[i], or initial op in[0] op ... op in[i - 1], in the type of `out`.
JK_API jk_status jk_inclusive_scan(const jk_vector *in, jk_arg op, jk_vector *out);
JK_API jk_status jk_exclusive_scan(const jk_vector *in, jk_arg op, jk_arg initial, jk_vector *out);

// The same, starting afresh at each run of adjacent keys that are `equal`.
JK_API jk_status jk_inclusive_scan_by_key(const jk_vector *keys, const jk_vector *in, jk_arg equal,
                                          jk_arg op, jk_vector *out);
JK_API jk_status jk_exclusive_scan_by_key(const jk_vector *keys, const jk_vector *in, jk_arg equal,
                                          jk_arg op, jk_arg initial, jk_vector *out);

// ---- Selecting ----------------------------------------------------------------------------------

// Copies, in order, each element that passes the test, or whose element of `stencil` does if that
// is not NULL. `count`, the number copied, may be NULL. If `out` is shorter than `in`, the call
// first waits for a count, and is refused if that is too many.
JK_API jk_status jk_select(const jk_vector *in, const jk_vector *stencil, jk_arg test,
                           jk_vector *out, size_t *count);

// Copies the elements that pass, and after them the others, each in order. `count` is how many
// passed.
JK_API jk_status jk_partition(const jk_vector *in, const jk_vector *stencil, jk_arg test,
                              jk_vector *out, size_t *count);

// Selects the first of each run of adjacent elements that are `equal`, or whose `keys` are if that
// is not NULL.
JK_API jk_status jk_unique(const jk_vector *in, const jk_vector *keys, jk_arg equal, jk_vector *out,
                           size_t *count);

// ---- Searching ----------------------------------------------------------------------------------

// The index of the first element that passes the test, or the vector's count if none does.
JK_API jk_status jk_find(const jk_vector *in, jk_arg test, size_t *index);

// The first and the last index at which `value` could go into `sorted` and keep it so.
JK_API jk_status jk_lower_bound(const jk_vector *sorted, jk_arg value, jk_arg less, size_t *index);
JK_API jk_status jk_upper_bound(const jk_vector *sorted, jk_arg value, jk_arg less, size_t *index);

// The same for each of `values`.
JK_API jk_status jk_lower_bounds(const jk_vector *sorted, const jk_vector *values, jk_arg less,
                                 jk_vector *indices);
JK_API jk_status jk_upper_bounds(const jk_vector *sorted, const jk_vector *values, jk_arg less,
                                 jk_vector *indices);

// ---- Merging and sorting ------------------------------------------------------------------------

// Merges two sorted vectors. Among equal elements, those of `left` come first.
JK_API jk_status jk_merge(const jk_vector *left, const jk_vector *right, jk_arg less,
                          jk_vector *out);
JK_API jk_status jk_merge_by_key(const jk_vector *left_keys, const jk_vector *left_values,
                                 const jk_vector *right_keys, const jk_vector *right_values,
                                 jk_arg less, jk_vector *out_keys, jk_vector *out_values);

// Stable, and in place. Numbers under JK_LESS or JK_GREATER take a radix sort, all else a merge
// sort.
JK_API jk_status jk_sort(jk_vector *keys, jk_arg less);
JK_API jk_status jk_sort_by_key(jk_vector *keys, jk_vector *values, jk_arg less);

// The indices that would put `keys` in order.
JK_API jk_status jk_argsort(const jk_vector *keys, jk_arg less, jk_vector *indices);

#ifdef __cplusplus
}
#endif

#endif
