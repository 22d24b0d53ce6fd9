// Reductions, and the counts and searches that are reductions underneath.
#include <inttypes.h>
#include <sys/param.h>

#include "algorithms/job.h"
#include "api/object/record.h"
#include "api/routine/loop.h"

// Every kernel here takes the same arguments, and ends its call in the same way.
#define REDUCTION(name, call)                                                                      \
    {name, "jitkiln/algorithms/reduce.h", "in, functor, extra, out, per_warp, words, epoch", NULL, \
     "__launch_bounds__(JK_TILE_THREADS, JK_REDUCE_BLOCKS);\n" call                                \
     ", out, per_warp, words, epoch);"}

static const struct type *const index_type = &scalar_types[JK_KIND_INT64];

// As jk::reduce will go about it. A wrong guess costs a little speed.
enum ordering { ANY_ORDER, IN_ORDER };

// In order, each warp reads a stretch of its own. Memory serves those sooner if they are short, and
// so near each other, which takes several waves of blocks.
static int64_t waves_in_order(const jk_vector *in, int64_t blocks_in_a_wave)
{
    enum { BLOCK_BYTES = 32 << 10, MAX_WAVES = 32 };
    int64_t per_block = MAX(BLOCK_BYTES / (int64_t)element_of(in)->bytes, 1);
    return MIN(in->count / per_block / blocks_in_a_wave + 1, MAX_WAVES);
}

static void reduce(struct job *job, const struct library_routine *kernel, enum ordering ordering,
                   const jk_vector *in, jk_arg functor, jk_arg extra, size_t sum_bytes,
                   const jk_vector *out)
{
    int64_t most_blocks =
        job_is_ok(job) ? JK_REDUCE_BLOCKS * job->context->device->info.multiprocessors : 1;
    most_blocks *= ordering == IN_ORDER ? waves_in_order(in, most_blocks) : 1;
    // A warp's share is whole rows of up to 32 elements a thread, so that it starts on a boundary.
    int64_t row = JK_WARP * (vector_is_view(in) || element_of(in)->bytes < 4 ? 32 : 8);
    int64_t per_warp =
        row * (in->count ? divide_up(in->count, most_blocks * JK_TILE_WARPS * row) : 1);
    int64_t blocks = in->count ? divide_up(in->count, JK_TILE_WARPS * per_warp) : 1;

    struct board board = job_board(job, blocks, JK_BOARD_WORDS(sum_bytes));
    job_kernel(job, kernel, blocks, JK_TILE_THREADS, 0,
               JK_ARGS(in, functor, extra, out, per_warp, board.words, board.epoch));
}

// A view or a functor of the user's may have effects, which are complete only when the kernel is.
static const jk_vector *host_result(struct job *job, const jk_vector *in, jk_arg functor,
                                    const struct type *type)
{
    bool is_built_in = functor.kind != JK_KIND_OBJECT && functor.kind != JK_KIND_VALUE;
    return !vector_is_view(in) && is_built_in ? job_sole_result(job, type)
                                              : job_result(job, type, true);
}

static void reduce_values(struct job *job, const jk_vector *in, jk_arg op, jk_arg initial,
                          const jk_vector *out)
{
    static const struct library_routine kernel =
        REDUCTION("reduce", "jk::reduce_values(in, functor, extra");
    if (!job_is_ok(job))
        return;
    bool commutes = op.kind == JK_KIND_OPERATOR && type_is_plain_scalar(element_of(out));
    reduce(job, &kernel, commutes ? ANY_ORDER : IN_ORDER, in, op, initial, element_of(out)->bytes,
           out);
}

// Checks `initial` as the type of a sum for the host, and returns that type.
static const struct type *host_sum_type(struct job *job, jk_arg initial, size_t bytes)
{
    const struct type *type = job_value(job, "initial", initial);
    if (type && type->span_count)
        job->status = fail(JK_ERROR_ARGUMENT, "`initial` holds a vector");
    else if (type && type->bytes != bytes)
        job->status =
            fail(JK_ERROR_ARGUMENT,
                 "the result has the type of `initial`, %s, which has %zu bytes and not %zu",
                 type->name, type->bytes, bytes);
    return type;
}

static void reduce_to_host(struct job *job, const jk_vector *in, jk_arg op, jk_arg initial,
                           const struct type *type, void *result)
{
    job_functor(job, "op", op);
    const jk_vector *out = host_result(job, in, op, type);
    reduce_values(job, in, op, initial, out);
    job_fetch(job, out, result);
}

jk_status jk_reduce(const jk_vector *in, jk_arg op, jk_arg initial, void *result, size_t bytes)
{
    REQUIRE(in);
    REQUIRE(result);
    struct job job = job_begin(in->context);
    const struct type *type = host_sum_type(&job, initial, bytes);
    if (job_is_ok(&job) && type_is_real(element_of(in)) && type_is_integer(type))
        job.status = fail(JK_ERROR_ARGUMENT,
                          "`initial` is %s, which would cut each %s down to a whole number",
                          type->name, element_of(in)->name);
    reduce_to_host(&job, in, op, initial, type, result);
    return finish(job_end(&job));
}

jk_status jk_reduce_to(const jk_vector *in, jk_arg op, jk_arg initial, jk_vector *out)
{
    REQUIRE(in);
    REQUIRE(out);
    // All of the input is read before the result is written, so the two may overlap.
    struct job job = job_begin(in->context);
    job_output(&job, "out", out, 1);
    job_functor(&job, "op", op);
    job_value(&job, "initial", initial);
    reduce_values(&job, in, op, initial, out);
    return finish(job_end(&job));
}

// The loop's body becomes a functor over its index, and its arguments that functor's captures.
static jk_status view_of_loop(const jk_for *loop, int64_t begin, int64_t end, const jk_arg *args,
                              size_t count, const struct type *type, jk_vector **view)
{
    const struct routine *routine = &loop->routine;
    if (routine->index_count != 1)
        return fail(JK_ERROR_ARGUMENT, "the loop has %zu indices, and must have one",
                    routine->index_count);
    if (begin > end || (uint64_t)end - (uint64_t)begin > INT64_MAX)
        return fail(JK_ERROR_ARGUMENT,
                    "the range from %" PRId64 " to %" PRId64 " is backwards or too long", begin,
                    end);

    struct strings index = {routine->names.items, 1, 1};
    struct strings params = {routine->names.items + 1, routine_param_count(routine), 0};
    struct method body = {routine->name, type->name, "operator()", &index, true, routine->body};
    jk_object functor = {.context = routine->context};
    jk_vector *indices = NULL;
    jk_status status = record_from_list(routine->context, "functor", &body, 1, &params, args, count,
                                        &functor.object);
    if (status == JK_OK)
        status = jk_view_counter(routine->context, (size_t)(end - begin), JK_ARG(begin), JK_ARG(1),
                                 &indices);
    if (status == JK_OK)
        status = jk_view_transform(indices, type->name, JK_ARG(&functor), view);
    jk_vector_destroy(indices);
    object_free(&functor.object);
    return status;
}

jk_status jk_for_reduce(jk_for *loop, int64_t begin, int64_t end, const jk_arg *args, size_t count,
                        jk_arg op, jk_arg initial, void *result, size_t bytes)
{
    REQUIRE(loop);
    REQUIRE(result);
    struct job job = job_begin(loop->routine.context);
    const struct type *type = host_sum_type(&job, initial, bytes);
    jk_vector *values = NULL;
    if (job_is_ok(&job))
        job_keep(&job, view_of_loop(loop, begin, end, args, count, type, &values), &values);
    if (values)
        reduce_to_host(&job, values, op, initial, type, result);
    return finish(job_end(&job));
}

static jk_status find_extreme(const jk_vector *in, jk_arg less, bool greatest, size_t *index)
{
    static const struct library_routine kernel =
        REDUCTION("find_extreme", "jk::find_extreme(in, functor, extra");
    struct job job = job_begin(in->context);
    job_order(&job, less);
    const jk_vector *out = host_result(&job, in, less, index_type);
    if (in->count)
        reduce(&job, &kernel, IN_ORDER, in, less, JK_ARG(greatest),
               pair_bytes(element_of(in), index_type), out);
    job_fetch_count(&job, in, out, index);
    return job_end(&job);
}

jk_status jk_min_element(const jk_vector *in, jk_arg less, size_t *index)
{
    REQUIRE(in);
    REQUIRE(index);
    return finish(find_extreme(in, less, false, index));
}

jk_status jk_max_element(const jk_vector *in, jk_arg less, size_t *index)
{
    REQUIRE(in);
    REQUIRE(index);
    return finish(find_extreme(in, less, true, index));
}

void job_count_passing(struct job *job, const jk_vector *in, jk_arg test, const jk_vector *result)
{
    static const struct library_routine kernel = REDUCTION(
        "count",
        "jk::count(in, [&](int64_t, const auto &value) { return jk::passes(functor, value); }");
    reduce(job, &kernel, ANY_ORDER, in, test, optional(NULL), index_type->bytes, result);
}

void job_count_runs(struct job *job, const jk_vector *keys, jk_arg equal, const jk_vector *result)
{
    static const struct library_routine kernel = REDUCTION(
        "count_runs",
        "jk::count(in, [&](int64_t at, const auto &) { return jk::starts_run(in, functor, at); }");
    reduce(job, &kernel, ANY_ORDER, keys, equal, optional(NULL), index_type->bytes, result);
}

void job_need_room(struct job *job, const char *name, const jk_vector *out, const jk_vector *result)
{
    int64_t needed = 0;
    job_fetch(job, result, &needed);
    if (job_is_ok(job) && needed > out->count)
        job->status = fail(JK_ERROR_ARGUMENT,
                           "`%s` has room for %" PRId64 " elements, and there are %" PRId64, name,
                           out->count, needed);
}

jk_status jk_count(const jk_vector *in, jk_arg test, size_t *count)
{
    REQUIRE(in);
    REQUIRE(count);
    struct job job = job_begin(in->context);
    job_value(&job, "test", test);
    const jk_vector *out = host_result(&job, in, test, index_type);
    job_count_passing(&job, in, test, out);
    job_fetch(&job, out, count);
    return finish(job_end(&job));
}

// Looks through ever longer stretches, so that an early match costs little.
jk_status jk_find(const jk_vector *in, jk_arg test, size_t *index)
{
    static const struct library_routine kernel = REDUCTION("find", "jk::find(in, functor, extra");
    enum { FIRST_STRETCH = 1 << 22, GROWTH = 8 };
    REQUIRE(in);
    REQUIRE(index);
    struct job job = job_begin(in->context);
    job_value(&job, "test", test);
    const jk_vector *out = job_count_result(&job, true);

    int64_t searched = 0, found = 0;
    while (job_is_ok(&job) && found == searched && searched < in->count) {
        int64_t length = searched ? searched : FIRST_STRETCH / GROWTH;
        length = length < (in->count - searched) / GROWTH ? length * GROWTH : in->count - searched;
        jk_vector *stretch;
        job_check(&job, jk_vector_slice(in, (size_t)searched, (size_t)length, &stretch));
        if (job_is_ok(&job))
            reduce(&job, &kernel, ANY_ORDER, stretch, test, JK_ARG(searched), index_type->bytes,
                   out);
        job_fetch(&job, out, &found);
        jk_vector_destroy(stretch);
        searched += length;
    }
    if (job_is_ok(&job))
        *index = (size_t)found;
    return finish(job_end(&job));
}
