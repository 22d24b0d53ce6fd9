// Selection, partition and unique.
#include "algorithms/job.h"

#define COMPACTION(name, function)                                                                 \
    {name, "jitkiln/algorithms/select.h", "in, by, functor, out, count, words, epoch", NULL,       \
     "__launch_bounds__(JK_TILE_THREADS);\n" function                                              \
     "(in, by, functor, out, count, words, epoch);"}

static void compact(struct job *job, const struct library_routine *kernel, const jk_vector *in,
                    const jk_vector *by, jk_arg functor, const jk_vector *out,
                    const jk_vector *count)
{
    in = job_aligned(job, in);
    int64_t tiles = count_tiles(in->count, element_of(in)->bytes);
    struct board board = job_board(job, tiles, 1);
    job_kernel(job, kernel, tiles, JK_TILE_THREADS, 0,
               JK_ARGS(in, optional(by), functor, out, count, board.words, board.epoch));
}

// A block writes only to places that it and the blocks before it have read, so selecting is in
// step.
jk_status jk_select(const jk_vector *in, const jk_vector *stencil, jk_arg test, jk_vector *out,
                    size_t *count)
{
    static const struct library_routine kernel = COMPACTION("select", "jk::select<false>");
    REQUIRE(in);
    REQUIRE(out);
    struct job job = job_begin(in->context);
    job_output(&job, "out", out, ANY_COUNT);
    job_value(&job, "test", test);
    stencil = job_input(&job, "stencil", stencil, in->count, READS_IN_STEP);
    in = job_input(&job, "in", in, ANY_COUNT, READS_IN_STEP);

    bool is_tight = out->count < in->count;
    const jk_vector *passed = job_count_result(&job, count || is_tight);
    if (is_tight) {
        job_count_passing(&job, stencil ? stencil : in, test, passed);
        job_need_room(&job, "out", out, passed);
    }
    compact(&job, &kernel, in, stencil, test, out, passed);
    job_fetch_count(&job, in, passed, count);
    return finish(job_end(&job));
}

jk_status jk_partition(const jk_vector *in, const jk_vector *stencil, jk_arg test, jk_vector *out,
                       size_t *count)
{
    static const struct library_routine kernel = COMPACTION("partition", "jk::select<true>");
    REQUIRE(in);
    REQUIRE(out);
    struct job job = job_begin(in->context);
    job_output(&job, "out", out, in->count);
    job_value(&job, "test", test);
    stencil = job_input(&job, "stencil", stencil, in->count, READS_ANYWHERE);
    in = job_input(&job, "in", in, ANY_COUNT, READS_ANYWHERE);

    // Every block reads the count, so it stays in device memory until the end.
    const jk_vector *for_host = job_count_result(&job, count);
    const jk_vector *passed = job_scratch(&job, &scalar_types[JK_KIND_INT64], 1);
    job_count_passing(&job, stencil ? stencil : in, test, passed);
    compact(&job, &kernel, in, stencil, test, out, passed);
    if (count)
        job_copy(&job, passed, for_host);
    job_fetch_count(&job, in, for_host, count);
    return finish(job_end(&job));
}

jk_status jk_unique(const jk_vector *in, const jk_vector *keys, jk_arg equal, jk_vector *out,
                    size_t *count)
{
    static const struct library_routine kernel = COMPACTION("unique", "jk::unique");
    REQUIRE(in);
    REQUIRE(out);
    struct job job = job_begin(in->context);
    job_output(&job, "out", out, ANY_COUNT);
    job_functor(&job, "equal", equal);
    keys = job_input(&job, "keys", keys, in->count, READS_ANYWHERE);
    in = job_input(&job, "in", in, ANY_COUNT, keys ? READS_IN_STEP : READS_ANYWHERE);
    keys = keys ? keys : in;

    bool is_tight = out->count < in->count;
    const jk_vector *runs = job_count_result(&job, count || is_tight);
    if (is_tight) {
        job_count_runs(&job, keys, equal, runs);
        job_need_room(&job, "out", out, runs);
    }
    compact(&job, &kernel, in, keys, equal, out, runs);
    job_fetch_count(&job, in, runs, count);
    return finish(job_end(&job));
}
