// One call of an algorithm: its checks, its scratch memory and its launches. The first failure
// sticks, and turns every later step into nothing, so an algorithm reads as a list of its steps.
#pragma once

#include <jitkiln/algorithms.h>

#include "../../builtin_headers/jitkiln/algorithms/sizes.h"
#include "api/object/arg.h"
#include "api/stream.h"
#include "base/divide.h"

enum { MAX_OUTPUTS = 2, MAX_TEMPORARIES = 12 };

struct job {
    jk_status status;
    jk_context *context;
    struct device_stream *stream;
    enum stream_mode mode;

    const jk_vector *outputs[MAX_OUTPUTS];
    size_t output_count;
    jk_vector *temporaries[MAX_TEMPORARIES];
    size_t temporary_count;
    struct workspace *workspace;
};

// The work goes to the current stream of the calling thread.
struct job job_begin(jk_context *context);

// Releases what the job holds, and returns its status.
jk_status job_end(struct job *job);

static inline bool job_is_ok(const struct job *job)
{
    return job->status == JK_OK;
}

// Takes the outcome of a public call.
static inline void job_check(struct job *job, jk_status status)
{
    job->status = error_unfinish(status);
}

static inline const struct type *element_of(const jk_vector *vector)
{
    return vector->object.type->element;
}

static inline bool is_operator(jk_arg arg, jk_operator which)
{
    return arg.kind == JK_KIND_OPERATOR && arg.as.words[0] == which;
}

// The tiles of a scan or a selection over elements of this size.
static inline int64_t count_tiles(int64_t count, size_t bytes)
{
    return divide_up(count, (int64_t)(JK_TILE_THREADS * JK_TILE_ITEMS(bytes)));
}

// The size of a struct with two members.
static inline size_t pair_bytes(const struct type *first, const struct type *second)
{
    return type_place(first, type_place(second, first->bytes) + second->bytes);
}

// ---- Checks. Name every output before any input or functor. ----

enum { ANY_COUNT = -1 };

void job_output(struct job *job, const char *name, const jk_vector *vector, int64_t count);

enum reading {
    READS_IN_STEP,  // Element i is read before, and only for, the writing of element i.
    READS_ANYWHERE, // So no overlap with an output is safe.
};

// Checks an input, and returns it, or a copy if an output would overwrite it too soon. NULL passes.
const jk_vector *job_input(struct job *job, const char *name, const jk_vector *vector,
                           int64_t count, enum reading reading);

// Refuses an output whose elements cannot hold every index up to `highest`.
void job_need_index_type(struct job *job, const jk_vector *indices, int64_t highest);

// The vector itself if its runs can be loaded 16 bytes at a time, and else a view of it that is
// read an element at a time. See jk::runs.
const jk_vector *job_aligned(struct job *job, const jk_vector *vector);

void job_functor(struct job *job, const char *name, jk_arg functor);

// job_functor for `less`. Refuses a built-in operator that is not a strict order.
void job_order(struct job *job, jk_arg less);

// Returns the type of a value, or of a test, which may be a value. NULL after a failure.
const struct type *job_value(struct job *job, const char *name, jk_arg value);

// ---- Memory ----

// A vector with undefined contents that lasts until job_end. NULL after a failure.
jk_vector *job_scratch(struct job *job, const struct type *element, int64_t count);
void job_zero(struct job *job, jk_vector *scratch);

// Has job_end destroy a vector that a public call has just made, with this outcome.
jk_vector *job_keep(struct job *job, jk_status status, jk_vector *const *vector);

// Room for `blocks` blocks to post sums of `width` words each, for the next launch. See jk::board.
struct board {
    jk_arg words, epoch;
};
struct board job_board(struct job *job, int64_t blocks, size_t width);

// A vector for a kernel to leave a result in: of one element, or of none if `wanted` is false.
const jk_vector *job_result(struct job *job, const struct type *type, bool wanted);

// job_result for a kernel that stores it last and does nothing else. job_fetch then watches for the
// value, which arrives some microseconds before the driver reports the kernel's end.
const jk_vector *job_sole_result(struct job *job, const struct type *type);

// Waits, and copies out the result. Does nothing if `host` is NULL.
void job_fetch(struct job *job, const jk_vector *result, void *host);

static inline const jk_vector *job_count_result(struct job *job, bool wanted)
{
    return job_result(job, &scalar_types[JK_KIND_INT64], wanted);
}

// job_fetch for a count of some of the elements of `in`, where nothing is launched if it has none.
static inline void job_fetch_count(struct job *job, const jk_vector *in, const jk_vector *result,
                                   size_t *count)
{
    if (in->count)
        job_fetch(job, result, count);
    else if (count && job_is_ok(job))
        *count = 0;
}

// ---- Launches ----

void job_loop(struct job *job, const struct library_routine *loop, int64_t n, const jk_arg *args,
              size_t count);
void job_kernel(struct job *job, const struct library_routine *kernel, int64_t blocks, int threads,
                size_t shared_bytes, const jk_arg *args, size_t count);

// Needs vectors that do not overlap, unless in step.
void job_copy(struct job *job, const jk_vector *in, const jk_vector *out);

// A scratch copy of a vector.
jk_vector *job_stage(struct job *job, const jk_vector *vector);

// Where a kernel takes an optional vector.
static inline jk_arg optional(const jk_vector *vector)
{
    return vector ? JK_ARG(vector) : jk_arg_bool(false);
}

// ---- reduce.c ----

// Stores in `result` how many elements pass a test, or start a run of equal ones.
void job_count_passing(struct job *job, const jk_vector *in, jk_arg test, const jk_vector *result);
void job_count_runs(struct job *job, const jk_vector *keys, jk_arg equal, const jk_vector *result);

// Refuses an output with room for fewer elements than the count that has been left in `result`.
void job_need_room(struct job *job, const char *name, const jk_vector *out,
                   const jk_vector *result);
