// Merging, and the merge sort.
#include <stdckdint.h>

#include "algorithms/sort.h"

static const char header[] = "jitkiln/algorithms/merge.h";

#define SIDES "left_keys, left_values, right_keys, right_values, out_keys, out_values"
#define COLUMNS(side) "jk::columns_of(" side "_keys, " side "_values)"
#define ALL_COLUMNS COLUMNS("left") ", " COLUMNS("right") ", " COLUMNS("out")

// 1 if the items are too large to be merged in tiles.
static int64_t tile_size(struct columns out)
{
    const struct type *key = element_of(out.keys);
    size_t bytes = out.values ? pair_bytes(key, element_of(out.values)) : key->bytes;
    return bytes > JK_MAX_STAGED_BYTES ? 1 : JK_TILE_THREADS * (int64_t)JK_MERGE_ITEMS(bytes);
}

static const jk_vector *scratch_for_splits(struct job *job, struct columns out)
{
    enum { MAX_UNSPLIT_TILES = 64 };
    int64_t tile = tile_size(out), tiles = divide_up(out.keys->count, tile);
    return job_scratch(job, &scalar_types[JK_KIND_INT64],
                       tile > 1 && tiles > MAX_UNSPLIT_TILES ? tiles : 0);
}

// `width` is as for jk::stretches.
static void merge(struct job *job, struct columns left, struct columns right, struct columns out,
                  int64_t width, jk_arg less, const jk_vector *splits)
{
    static const struct library_routine split = {
        "merge_splits", header, "left, right, out, width, less, tile, splits", "i",
        "splits[i] = jk::split_at<decltype(out)::value_t>(i * tile, left, right, width, less);"};
    static const struct library_routine tiles = {
        "merge", header, SIDES ", width, less, splits", NULL,
        "__launch_bounds__(JK_TILE_THREADS);\njk::merge(" ALL_COLUMNS ", width, splits, less);"};
    static const struct library_routine singly = {
        "merge_singly", header, SIDES ", width, less, splits", "i",
        "jk::merge_one(i, " ALL_COLUMNS ", width, less);"};
    if (!job_is_ok(job))
        return;

    jk_arg args[] = {
        JK_ARG(left.keys), optional(left.values), JK_ARG(right.keys), optional(right.values),
        JK_ARG(out.keys),  optional(out.values),  JK_ARG(width),      less,
        JK_ARG(splits)};
    int64_t tile = tile_size(out);
    if (tile == 1) {
        job_loop(job, &singly, out.keys->count, args, COUNT_OF(args));
    } else {
        job_loop(job, &split, splits->count,
                 JK_ARGS(left.keys, right.keys, out.keys, width, less, tile, splits));
        job_kernel(job, &tiles, divide_up(out.keys->count, tile), JK_TILE_THREADS, 0, args,
                   COUNT_OF(args));
    }
}

static void sort_tiles(struct job *job, struct columns in, struct columns out, jk_arg less)
{
    static const struct library_routine kernel = {
        "sort_tiles", header, "in_keys, in_values, out_keys, out_values, less", NULL,
        "__launch_bounds__(JK_TILE_THREADS);\njk::sort_tile(" COLUMNS("in") ", " COLUMNS(
            "out") ", less);"};
    if (tile_size(in) > 1) {
        job_kernel(job, &kernel, divide_up(in.keys->count, tile_size(in)), JK_TILE_THREADS, 0,
                   JK_ARGS(in.keys, optional(in.values), out.keys, optional(out.values), less));
    } else if (in.keys != out.keys) {
        job_copy(job, in.keys, out.keys);
        if (in.values)
            job_copy(job, in.values, out.values);
    }
}

void merge_sort(struct job *job, struct columns data, jk_arg less)
{
    int passes = 0;
    for (int64_t tiles = divide_up(data.keys->count, tile_size(data)); tiles > 1;
         tiles = divide_up(tiles, 2))
        passes++;
    struct columns sides[] = {data, passes ? scratch_like(job, data) : data};
    const jk_vector *splits = passes ? scratch_for_splits(job, data) : NULL;

    // The passes go back and forth, and the last must end in place.
    sort_tiles(job, data, sides[passes % 2], less);
    for (int pass = 0; pass < passes; pass++) {
        struct columns from = sides[(passes - pass) % 2];
        merge(job, from, from, sides[(passes - pass - 1) % 2], tile_size(data) << pass, less,
              splits);
    }
}

static jk_status merge_vectors(struct columns left, struct columns right, jk_arg less,
                               struct columns out)
{
    struct job job = job_begin(left.keys->context);
    int64_t count;
    if (job_is_ok(&job) && ckd_add(&count, left.keys->count, right.keys->count))
        job.status = fail(JK_ERROR_ARGUMENT, "the sum of the lengths overflows");
    if (job_is_ok(&job))
        job_output(&job, out.values ? "out_keys" : "out", out.keys, count);
    if (out.values)
        job_output(&job, "out_values", out.values, out.keys->count);
    job_order(&job, less);
    left.values = job_input(&job, "left_values", left.values, left.keys->count, READS_ANYWHERE);
    right.values = job_input(&job, "right_values", right.values, right.keys->count, READS_ANYWHERE);
    left.keys = job_input(&job, "left", left.keys, ANY_COUNT, READS_ANYWHERE);
    right.keys = job_input(&job, "right", right.keys, ANY_COUNT, READS_ANYWHERE);
    merge(&job, left, right, out, 0, less, scratch_for_splits(&job, out));
    return job_end(&job);
}

jk_status jk_merge(const jk_vector *left, const jk_vector *right, jk_arg less, jk_vector *out)
{
    REQUIRE(left);
    REQUIRE(right);
    REQUIRE(out);
    return finish(merge_vectors((struct columns){left, NULL}, (struct columns){right, NULL}, less,
                                (struct columns){out, NULL}));
}

jk_status jk_merge_by_key(const jk_vector *left_keys, const jk_vector *left_values,
                          const jk_vector *right_keys, const jk_vector *right_values, jk_arg less,
                          jk_vector *out_keys, jk_vector *out_values)
{
    REQUIRE(left_keys);
    REQUIRE(left_values);
    REQUIRE(right_keys);
    REQUIRE(right_values);
    REQUIRE(out_keys);
    REQUIRE(out_values);
    return finish(merge_vectors((struct columns){left_keys, left_values},
                                (struct columns){right_keys, right_values}, less,
                                (struct columns){out_keys, out_values}));
}
