// Scans, and the reduction by key.
#include "algorithms/job.h"

// Shared memory holds four tiles, and registers must not make that fewer.
#define BOUNDS "__launch_bounds__(JK_TILE_THREADS, 4);\n"

static const char by_key_header[] = "jitkiln/algorithms/by_key.h";

// jk::segment
static size_t segment_width(const jk_vector *out)
{
    return JK_BOARD_WORDS(pair_bytes(&scalar_types[JK_KIND_INT64], element_of(out)));
}

// `keys` and `initial` may be NULL.
static jk_status scan(const jk_vector *keys, const jk_vector *in, jk_arg equal, jk_arg op,
                      const jk_arg *initial, jk_vector *out)
{
    static const struct library_routine whole = {
        "scan", "jitkiln/algorithms/scan.h", "in, op, initial, out, words, epoch", NULL,
        BOUNDS "jk::scan(in, op, initial, out, words, epoch);"};
    static const struct library_routine by_key = {
        "scan_by_key", by_key_header, "keys, in, equal, op, initial, out, words, epoch", NULL,
        BOUNDS "jk::scan_by_key(keys, in, equal, op, initial, out, words, epoch);"};

    struct job job = job_begin(in->context);
    job_output(&job, "out", out, in->count);
    job_functor(&job, "op", op);
    if (keys)
        job_functor(&job, "equal", equal);
    if (initial)
        job_value(&job, "initial", *initial);
    keys = job_input(&job, "keys", keys, in->count, READS_ANYWHERE);
    in = job_aligned(&job, job_input(&job, "in", in, ANY_COUNT, READS_IN_STEP));

    size_t bytes = element_of(out)->bytes;
    int64_t tiles = count_tiles(in->count, bytes);
    struct board board = job_board(&job, tiles, keys ? segment_width(out) : JK_BOARD_WORDS(bytes));
    jk_arg start = initial ? *initial : jk_arg_operator(JK_IDENTITY);
    const jk_vector *aligned_out = job_aligned(&job, out);
    if (keys)
        job_kernel(&job, &by_key, tiles, JK_TILE_THREADS, 0,
                   JK_ARGS(keys, in, equal, op, start, aligned_out, board.words, board.epoch));
    else
        job_kernel(&job, &whole, tiles, JK_TILE_THREADS, 0,
                   JK_ARGS(in, op, start, aligned_out, board.words, board.epoch));
    return job_end(&job);
}

jk_status jk_inclusive_scan(const jk_vector *in, jk_arg op, jk_vector *out)
{
    REQUIRE(in);
    REQUIRE(out);
    return finish(scan(NULL, in, (jk_arg){}, op, NULL, out));
}

jk_status jk_exclusive_scan(const jk_vector *in, jk_arg op, jk_arg initial, jk_vector *out)
{
    REQUIRE(in);
    REQUIRE(out);
    return finish(scan(NULL, in, (jk_arg){}, op, &initial, out));
}

jk_status jk_inclusive_scan_by_key(const jk_vector *keys, const jk_vector *in, jk_arg equal,
                                   jk_arg op, jk_vector *out)
{
    REQUIRE(keys);
    REQUIRE(in);
    REQUIRE(out);
    return finish(scan(keys, in, equal, op, NULL, out));
}

jk_status jk_exclusive_scan_by_key(const jk_vector *keys, const jk_vector *in, jk_arg equal,
                                   jk_arg op, jk_arg initial, jk_vector *out)
{
    REQUIRE(keys);
    REQUIRE(in);
    REQUIRE(out);
    return finish(scan(keys, in, equal, op, &initial, out));
}

jk_status jk_reduce_by_key(const jk_vector *keys, const jk_vector *values, jk_arg equal, jk_arg op,
                           jk_vector *out_keys, jk_vector *out_values, size_t *count)
{
    static const struct library_routine kernel = {
        "reduce_by_key", by_key_header, "keys, in, equal, op, out_keys, out, count, words, epoch",
        NULL, BOUNDS "jk::reduce_by_key(keys, in, equal, op, out_keys, out, count, words, epoch);"};
    REQUIRE(keys);
    REQUIRE(values);
    REQUIRE(out_keys);
    REQUIRE(out_values);
    struct job job = job_begin(keys->context);
    job_output(&job, "out_keys", out_keys, ANY_COUNT);
    job_output(&job, "out_values", out_values, out_keys->count);
    job_functor(&job, "equal", equal);
    job_functor(&job, "op", op);
    keys = job_input(&job, "keys", keys, ANY_COUNT, READS_ANYWHERE);
    values = job_aligned(&job, job_input(&job, "values", values, keys->count, READS_IN_STEP));

    bool is_tight = out_keys->count < keys->count;
    const jk_vector *runs = job_count_result(&job, count || is_tight);
    if (is_tight) {
        job_count_runs(&job, keys, equal, runs);
        job_need_room(&job, "out_keys", out_keys, runs);
    }
    int64_t tiles = count_tiles(keys->count, element_of(out_values)->bytes);
    struct board board = job_board(&job, tiles, segment_width(out_values));
    job_kernel(
        &job, &kernel, tiles, JK_TILE_THREADS, 0,
        JK_ARGS(keys, values, equal, op, out_keys, out_values, runs, board.words, board.epoch));
    job_fetch_count(&job, keys, runs, count);
    return finish(job_end(&job));
}
