#include "algorithms/sort.h"

#include <sys/param.h>

enum {
    STATIC_SHARED_BYTES = 16 << 10, // No less than a pass's counters take.
    MAX_SPREAD = 5,                 // One copy of the counters for each bank.
    NARROW_WORD_LIMIT = 1 << 30,    // See jk::digit_chain.
};

static const char header[] = "jitkiln/algorithms/radix_sort.h";

static void count_digits(struct job *job, const jk_vector *keys, const jk_vector *copy,
                         bool descending, const jk_vector *words)
{
    static const struct library_routine kernel = {"count_digits", header,
                                                  "keys, copy, descending, spread, words", NULL,
                                                  "__launch_bounds__(JK_COUNT_THREADS);\njk::count_"
                                                  "digits(keys, copy, descending, spread, words);"};

    // More copies take longer to clear and add up, which pays only if a block has many keys.
    const jk_device_info *info = &job->context->device->info;
    int64_t blocks = divide_up(keys->count, 8 * JK_COUNT_THREADS);
    blocks = MIN(blocks, info->multiprocessors);
    size_t bytes = element_of(keys)->bytes * JK_RADIX_BINS * sizeof(unsigned);
    int spread = 0;
    while (spread < MAX_SPREAD && bytes << (spread + 1) <= info->max_shared_bytes &&
           blocks * JK_COUNT_THREADS << (spread + 4) <= keys->count)
        spread++;
    job_kernel(job, &kernel, blocks, JK_COUNT_THREADS, bytes << spread,
               JK_ARGS(keys, copy, descending, spread, words));
}

struct passes {
    bool descending;
    int rows;
    int64_t tiles;
    size_t item_bytes;
    const jk_vector *words;
};

static void run_pass(struct job *job, struct passes passes, int pass, struct columns from,
                     struct columns to)
{
    static const struct library_routine kernel = {
        "radix_pass", header, "from, to, from_values, to_values, descending, pass, rows, words",
        NULL,
        "__launch_bounds__(JK_RADIX_THREADS, 3);\n"
        "jk::radix_passes(from, to, from_values, to_values, descending, pass, rows, words);"};
    job_kernel(job, &kernel, passes.tiles, JK_RADIX_THREADS,
               (size_t)passes.rows * JK_RADIX_THREADS * passes.item_bytes,
               JK_ARGS(from.keys, to.keys, optional(from.values), optional(to.values),
                       passes.descending, pass, passes.rows, passes.words));
}

void radix_sort(struct job *job, struct columns data, bool descending)
{
    int64_t count = data.keys->count, key_bytes = (int64_t)element_of(data.keys)->bytes;
    size_t item_bytes = (size_t)key_bytes + (data.values ? element_of(data.values)->bytes : 0);
    int64_t rows = JK_RADIX_ITEMS(item_bytes), needed = divide_up(count, JK_RADIX_THREADS);
    int64_t fitting =
        (int64_t)((job->context->device->info.max_shared_bytes - STATIC_SHARED_BYTES) /
                  (JK_RADIX_THREADS * item_bytes));
    rows = MIN(rows, MIN(fitting, needed));
    struct passes passes = {descending, (int)rows, divide_up(count, rows * JK_RADIX_THREADS),
                            item_bytes, NULL};

    const struct type *word =
        &scalar_types[count < NARROW_WORD_LIMIT ? JK_KIND_UINT32 : JK_KIND_UINT64];
    jk_vector *words =
        job_scratch(job, word, passes.tiles > 1 ? (key_bytes + passes.tiles) * JK_RADIX_BINS : 0);
    passes.words = words;
    if (passes.tiles == 1) {
        run_pass(job, passes, 0, data, data);
        return;
    }

    // A single pass must start from the scratch, to end in place.
    struct columns scratch = scratch_like(job, data), sides[] = {data, scratch};
    job_zero(job, words);
    count_digits(job, data.keys, scratch.keys, descending, words);
    if (key_bytes == 1 && data.values)
        job_copy(job, data.values, scratch.values);
    for (int pass = 0; pass < key_bytes; pass++)
        run_pass(job, passes, pass, sides[(pass + key_bytes) % 2],
                 sides[(pass + key_bytes + 1) % 2]);
}
