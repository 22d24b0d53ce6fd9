// Binary searches.
#include "algorithms/job.h"

static void search(struct job *job, const jk_vector *sorted, const jk_vector *values, jk_arg less,
                   bool upper, const jk_vector *indices)
{
    static const struct library_routine loop = {
        "bound", "jitkiln/algorithms/basics.h", "sorted, values, less, upper, indices", "i",
        "jk::write(indices, i, jk::bound(sorted, jk::read(values, i), less, upper));"};
    job_order(job, less);
    if (job_is_ok(job))
        job_loop(job, &loop, values->count, JK_ARGS(sorted, values, less, upper, indices));
}

static jk_status search_one(const jk_vector *sorted, jk_arg value, jk_arg less, bool upper,
                            size_t *index)
{
    struct job job = job_begin(sorted->context);
    jk_vector *values = NULL;
    if (job_is_ok(&job))
        job_keep(&job, jk_view_constant(job.context, 1, value, &values), &values);
    const jk_vector *found = job_count_result(&job, true);
    if (values)
        search(&job, sorted, values, less, upper, found);
    job_fetch(&job, found, index);
    return job_end(&job);
}

static jk_status search_many(const jk_vector *sorted, const jk_vector *values, jk_arg less,
                             bool upper, jk_vector *indices)
{
    struct job job = job_begin(sorted->context);
    job_output(&job, "indices", indices, values->count);
    job_need_index_type(&job, indices, sorted->count);
    sorted = job_input(&job, "sorted", sorted, ANY_COUNT, READS_ANYWHERE);
    values = job_input(&job, "values", values, ANY_COUNT, READS_IN_STEP);
    search(&job, sorted, values, less, upper, indices);
    return job_end(&job);
}

jk_status jk_lower_bound(const jk_vector *sorted, jk_arg value, jk_arg less, size_t *index)
{
    REQUIRE(sorted);
    REQUIRE(index);
    return finish(search_one(sorted, value, less, false, index));
}

jk_status jk_upper_bound(const jk_vector *sorted, jk_arg value, jk_arg less, size_t *index)
{
    REQUIRE(sorted);
    REQUIRE(index);
    return finish(search_one(sorted, value, less, true, index));
}

jk_status jk_lower_bounds(const jk_vector *sorted, const jk_vector *values, jk_arg less,
                          jk_vector *indices)
{
    REQUIRE(sorted);
    REQUIRE(values);
    REQUIRE(indices);
    return finish(search_many(sorted, values, less, false, indices));
}

jk_status jk_upper_bounds(const jk_vector *sorted, const jk_vector *values, jk_arg less,
                          jk_vector *indices)
{
    REQUIRE(sorted);
    REQUIRE(values);
    REQUIRE(indices);
    return finish(search_many(sorted, values, less, true, indices));
}
