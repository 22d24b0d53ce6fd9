// Chooses a sort, and brings its arguments into a form that it takes.
#include "algorithms/sort.h"

struct columns scratch_like(struct job *job, struct columns columns)
{
    int64_t count = columns.keys->count;
    return (struct columns){job_scratch(job, element_of(columns.keys), count),
                            columns.values ? job_scratch(job, element_of(columns.values), count)
                                           : NULL};
}

static void number(struct job *job, const jk_vector *indices)
{
    static const struct library_routine loop = {"number", NULL, "indices", "i", "indices[i] = i;"};
    if (job_is_ok(job))
        job_loop(job, &loop, indices->count, JK_ARGS(indices));
}

// Large values are moved once, at the end, and their indices are sorted in their place.
static void radix_sort_indirectly(struct job *job, struct columns data, bool descending)
{
    static const struct library_routine gather = {"gather", NULL, "in, indices, out", "i",
                                                  "out[i] = in[indices[i]];"};
    int64_t count = data.keys->count;
    jk_vector *indices = job_scratch(
        job, &scalar_types[count > UINT32_MAX ? JK_KIND_UINT64 : JK_KIND_UINT32], count);
    jk_vector *unsorted = job_stage(job, data.values);
    number(job, indices);
    if (job_is_ok(job))
        radix_sort(job, (struct columns){data.keys, indices}, descending);
    job_loop(job, &gather, count, JK_ARGS(unsorted, indices, data.values));
}

static void sort_numbers(struct job *job, struct columns data, bool descending)
{
    const jk_vector *keys = vector_is_view(data.keys) ? job_stage(job, data.keys) : data.keys;
    if (!job_is_ok(job))
        return;
    if (!data.values ||
        (!vector_is_view(data.values) && element_of(data.values)->bytes <= MAX_RADIX_VALUE_BYTES))
        radix_sort(job, (struct columns){keys, data.values}, descending);
    else
        radix_sort_indirectly(job, (struct columns){keys, data.values}, descending);
    if (keys != data.keys)
        job_copy(job, keys, data.keys);
}

static bool is_number(const struct type *type)
{
    return type_is_real(type) || type_is_integer(type);
}

static void sort(struct job *job, struct columns data, jk_arg less)
{
    if (!job_is_ok(job) || data.keys->count < 2)
        return;
    if (is_number(element_of(data.keys)) &&
        (is_operator(less, JK_LESS) || is_operator(less, JK_GREATER)))
        sort_numbers(job, data, is_operator(less, JK_GREATER));
    else
        merge_sort(job, data, less);
}

static jk_status sort_in_place(jk_vector *keys, jk_vector *values, jk_arg less)
{
    struct job job = job_begin(keys->context);
    job_output(&job, "keys", keys, ANY_COUNT);
    if (values)
        job_output(&job, "values", values, keys->count);
    job_order(&job, less);
    sort(&job, (struct columns){keys, values}, less);
    return job_end(&job);
}

jk_status jk_sort(jk_vector *keys, jk_arg less)
{
    REQUIRE(keys);
    return finish(sort_in_place(keys, NULL, less));
}

jk_status jk_sort_by_key(jk_vector *keys, jk_vector *values, jk_arg less)
{
    REQUIRE(keys);
    REQUIRE(values);
    return finish(sort_in_place(keys, values, less));
}

jk_status jk_argsort(const jk_vector *keys, jk_arg less, jk_vector *indices)
{
    REQUIRE(keys);
    REQUIRE(indices);
    struct job job = job_begin(keys->context);
    job_output(&job, "indices", indices, keys->count);
    job_need_index_type(&job, indices, keys->count - 1);
    job_order(&job, less);
    // A functor may turn out not to compile, and `indices` must then be as it was.
    const jk_vector *order = less.kind == JK_KIND_OPERATOR && is_number(element_of(keys))
                                 ? indices
                                 : job_scratch(&job, element_of(indices), keys->count);
    const jk_vector *copy = job_stage(&job, keys);
    number(&job, order);
    sort(&job, (struct columns){copy, order}, less);
    if (order != indices)
        job_copy(&job, order, indices);
    return finish(job_end(&job));
}
