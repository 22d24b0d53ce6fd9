// The public calls of loops.
#include "api/routine/loop.h"

#include <inttypes.h>
#include <stdlib.h>

#include "api/routine/choices.h"
#include "api/routine/launch.h"
#include "api/routine/warm.h"

jk_status jk_for_create(jk_context *context, const char *params, const char *index,
                        const char *body, jk_for **loop)
{
    REQUIRE_OUTPUT(loop);
    REQUIRE(context);
    REQUIRE(index);
    REQUIRE(body);
    struct routine *routine = NULL;
    jk_status status = routine_create(context, sizeof **loop, params, index, body, &routine);
    *loop = (jk_for *)routine;
    return finish(status);
}

void jk_for_destroy(jk_for *loop)
{
    if (loop)
        routine_release(&loop->routine);
}

jk_status jk_for_set_name(jk_for *loop, const char *name)
{
    REQUIRE(loop);
    REQUIRE(name);
    return finish(routine_set_name(&loop->routine, name));
}

jk_status jk_for_set_shape(jk_for *loop, jk_shape shape)
{
    REQUIRE(loop);
    if ((unsigned)shape > JK_SHAPE_PACKED)
        return finish(fail(JK_ERROR_ARGUMENT, "%d is not a jk_shape", (int)shape));
    loop->wanted = shape;
    return JK_OK;
}

size_t jk_for_param_count(const jk_for *loop)
{
    return loop ? routine_param_count(&loop->routine) : 0;
}

static bool is_being_built(struct variant *variant)
{
    int free_places = 0;
    return sem_getvalue(&variant->gate, &free_places) == 0 && free_places <= 0;
}

// What the build's entry point is given, for a launch over `range`.
static struct range entry_range(const struct build *build, struct range range,
                                const struct box *box)
{
    bool is_plane = box && build && build->plan.shape == JK_SHAPE_PACKED;
    return is_plane ? plane_range(box_plane(box), build->plan.pitch) : range;
}

// Builds what the launch needs. One that is `in_a_hurry` takes the plain shape rather than wait for
// another thread's compile. Not inlined, to keep its large frame off the warm path.
[[gnu::noinline]] static jk_status obtain_build(jk_for *loop, const struct binding *binding,
                                                struct range range, const struct box *box,
                                                bool in_a_hurry, struct build **build)
{
    struct variant *variant = binding->variant;
    struct situation situation;
    struct plan plan;
    bool built = false;
    loop_situation(loop, variant, binding->params, range, box, &situation);
    jk_status status = loop_find_build(variant, &situation, &plan, build);
    while (status == JK_OK && !*build) {
        if (in_a_hurry && is_being_built(variant) && (*build = variant->plain))
            break;
        built = true;
        status = variant_build(variant, &plan);
        if (status == JK_OK)
            status = loop_find_build(variant, &situation, &plan, build);
    }
    if (status == JK_OK && built)
        loop_record_shapes(variant, &situation);
    return status;
}

// One call of a launch function.
struct call {
    jk_for *loop;
    jk_stream *stream;
    const jk_arg *args;
    size_t count;
};

[[gnu::noinline]] static jk_status launch(const struct call *call, struct range range,
                                          const struct box *box)
{
    struct routine *routine = &call->loop->routine;
    struct device_stream *stream;
    struct binding binding;
    jk_status status = stream_choose(routine->context, call->stream, &stream);
    if (status == JK_OK)
        status = routine_begin(routine, call->args, call->count, stream, &binding);
    if (status != JK_OK)
        return status;

    struct build *build = range.count ? binding.variant->plain : NULL;
    if (range.count && (!build || count_allows_shapes(range.count, call->loop->wanted)))
        status = obtain_build(call->loop, &binding, range, box, true, &build);
    range = entry_range(build, range, box);
    if (status == JK_OK)
        status = launch_submit((struct launch){binding.variant, build, .range = range, .box = box},
                               &binding);
    routine_end(routine);
    return status;
}

static jk_status fail_rank(const jk_for *loop, size_t rank)
{
    return fail(JK_ERROR_ARGUMENT,
                "the loop's indices number %zu and the range's %zu; see jk_for_launch_nd",
                loop->routine.index_count, rank);
}

[[gnu::always_inline]] static inline jk_status submit_warm(jk_for *loop, struct warm_launch *warm,
                                                           struct build *build, uint32_t threads,
                                                           const struct box *box)
{
    struct geometry geometry =
        geometry_covering(threads, (uint32_t)build_loop_block_size(build, threads));
    return warm_submit(&loop->routine, warm, build, &geometry, box);
}

// The rest of launch_warm, for a launch that may take any shape.
[[gnu::noinline]] static bool submit_shaped(jk_for *loop, struct variant *variant,
                                            struct warm_launch *warm, const struct box *box,
                                            jk_status *status)
{
    struct range range;
    memcpy(&range, warm->buffer, sizeof range);
    struct build *build = choices_recall(variant->choices, loop->wanted, warm->buffer);
    if (!build && range.count <= UINT32_MAX)
        build = loop_find_warm_build(loop, variant, warm->buffer, range, box);
    if (!build) {
        routine_end(&loop->routine);
        return false;
    }
    range = entry_range(build, range, box);
    memcpy(warm->buffer, &range, sizeof range);
    uint32_t threads = divide_up((uint32_t)range.count, build->plan.per_thread);
    *status = submit_warm(loop, warm, build, threads, box);
    return true;
}

// False if the launch must go the general way. `box` is NULL for a loop with one index. Inlined
// with its callers, since each call between the user's and the driver's costs as much as all of the
// checks.
[[gnu::always_inline]] static inline bool launch_warm(struct call call, struct range range,
                                                      const struct box *box, jk_status *status)
{
    struct warm_launch warm;
    struct variant *variant =
        warm_begin(&call.loop->routine, call.stream, call.args, call.count, &warm);
    if (!variant)
        return false;

    memcpy(warm.buffer, &range, sizeof range);
    if (box)
        memcpy(warm.buffer + sizeof range, box->axes, box->rank * sizeof *box->axes);
    if (RARELY(range.count > UINT32_MAX || count_allows_shapes(range.count, call.loop->wanted)))
        return submit_shaped(call.loop, variant, &warm, box, status);
    *status = submit_warm(call.loop, &warm, warm.build, (uint32_t)range.count, box);
    return true;
}

[[gnu::always_inline]] static inline jk_status launch_range(jk_for *loop, jk_stream *stream,
                                                            int64_t begin, int64_t end,
                                                            const jk_arg *args, size_t count)
{
    if (RARELY(loop->routine.index_count != 1))
        return fail_rank(loop, 1);
    struct range range = {begin, (uint64_t)end - (uint64_t)begin};
    jk_status status;
    if (USUALLY(begin < end) &&
        launch_warm((struct call){loop, stream, args, count}, range, NULL, &status))
        return status;

    if (begin > end)
        return fail(JK_ERROR_ARGUMENT, "the range begins at %" PRId64 ", after its end at %" PRId64,
                    begin, end);
    return launch(&(struct call){loop, stream, args, count}, range, NULL);
}

static jk_status launch_part(const struct box *part, void *call)
{
    return launch(call, (struct range){0, (uint64_t)part->count}, part);
}

jk_status jk_for_launch_nd(jk_for *loop, jk_stream *stream, size_t rank, const int64_t *begin,
                           const int64_t *end, const jk_arg *args, size_t count)
{
    REQUIRE(loop);
    REQUIRE(end);
    if (rank != loop->routine.index_count)
        return finish(fail_rank(loop, rank));
    if (rank == 1)
        return finish(launch_range(loop, stream, begin ? *begin : 0, *end, args, count));

    struct call call = {loop, stream, args, count};
    struct box box;
    jk_status status = box_read(rank, begin, end, &box);
    if (status != JK_OK)
        return finish(status);
    if (box.count && launch_warm(call, (struct range){0, (uint64_t)box.count}, &box, &status))
        return finish(status);
    return finish(box_split(box, launch_part, &call));
}

jk_status jk_for_launch_n(jk_for *loop, int64_t n, const jk_arg *args, size_t count)
{
    REQUIRE(loop);
    return finish(n < 0 ? fail_negative_count(n) : launch_range(loop, NULL, 0, n, args, count));
}

jk_status jk_for_launch(jk_for *loop, int64_t begin, int64_t end, const jk_arg *args, size_t count)
{
    REQUIRE(loop);
    return finish(launch_range(loop, NULL, begin, end, args, count));
}

jk_status jk_for_launch_on(jk_for *loop, jk_stream *stream, int64_t begin, int64_t end,
                           const jk_arg *args, size_t count)
{
    REQUIRE(loop);
    return finish(launch_range(loop, stream, begin, end, args, count));
}

static jk_status find_attributes(struct build *build, uint64_t count, jk_attributes *attributes)
{
    jk_status status = context_need_device(build->image->context);
    if (status != JK_OK)
        return status;
    struct geometry geometry = {.block = {(uint32_t)build_loop_block_size(build, count), 1, 1}};
    return geometry_attributes(build_sizing(build), &geometry, attributes);
}

// Where the answer to a question about a launch is to go. One is set.
struct answer {
    jk_shape *shape;
    char **source, **ptx;
    jk_attributes *attributes;
};

static jk_status inspect(jk_for *loop, int64_t n, const jk_arg *args, size_t count,
                         struct answer answer)
{
    if (n < 0)
        return fail_negative_count(n);
    struct binding binding;
    jk_status status = routine_begin(&loop->routine, args, count, NULL, &binding);
    if (status != JK_OK)
        return status;

    struct build *build = NULL;
    status = obtain_build(loop, &binding, (struct range){0, (uint64_t)n}, NULL, false, &build);
    if (answer.source && status != JK_ERROR_MEMORY)
        status = variant_source(
            binding.variant, status == JK_OK ? &build->origin->plan : &PLAIN_PLAN, answer.source);
    else if (status == JK_OK && answer.ptx)
        status = image_ptx(build->image, answer.ptx);
    else if (status == JK_OK && answer.attributes)
        status = find_attributes(build, (uint64_t)n, answer.attributes);
    else if (status == JK_OK && answer.shape)
        *answer.shape = (jk_shape)build->plan.shape;
    routine_end(&loop->routine);
    return status;
}

jk_status jk_for_shape(jk_for *loop, int64_t n, const jk_arg *args, size_t count, jk_shape *shape)
{
    REQUIRE(loop);
    REQUIRE(shape);
    return finish(inspect(loop, n, args, count, (struct answer){.shape = shape}));
}

jk_status jk_for_source(jk_for *loop, int64_t n, const jk_arg *args, size_t count, char **source)
{
    REQUIRE_OUTPUT(source);
    REQUIRE(loop);
    return finish(inspect(loop, n, args, count, (struct answer){.source = source}));
}

jk_status jk_for_ptx(jk_for *loop, int64_t n, const jk_arg *args, size_t count, char **ptx)
{
    REQUIRE_OUTPUT(ptx);
    REQUIRE(loop);
    return finish(inspect(loop, n, args, count, (struct answer){.ptx = ptx}));
}

jk_status jk_for_attributes(jk_for *loop, int64_t n, const jk_arg *args, size_t count,
                            jk_attributes *attributes)
{
    REQUIRE(loop);
    REQUIRE(attributes);
    return finish(inspect(loop, n, args, count, (struct answer){.attributes = attributes}));
}
