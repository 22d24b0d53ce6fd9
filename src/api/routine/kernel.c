// The public calls of kernels.
#include "api/routine/kernel.h"

#include "api/routine/launch.h"
#include "api/routine/warm.h"

jk_status jk_kernel_create(jk_context *context, const char *params, const char *body,
                           jk_kernel **kernel)
{
    REQUIRE_OUTPUT(kernel);
    REQUIRE(context);
    REQUIRE(body);
    struct routine *routine = NULL;
    jk_status status = routine_create(context, sizeof **kernel, params, NULL, body, &routine);
    *kernel = (jk_kernel *)routine;
    return finish(status);
}

void jk_kernel_destroy(jk_kernel *kernel)
{
    if (kernel)
        routine_release(&kernel->routine);
}

jk_status jk_kernel_set_name(jk_kernel *kernel, const char *name)
{
    REQUIRE(kernel);
    REQUIRE(name);
    return finish(routine_set_name(&kernel->routine, name));
}

size_t jk_kernel_param_count(const jk_kernel *kernel)
{
    return kernel ? routine_param_count(&kernel->routine) : 0;
}

static const jk_launch automatic;

static jk_status need_build(struct variant *variant)
{
    return variant->plain ? JK_OK : variant_build(variant, &PLAIN_PLAN);
}

static inline jk_status size_block(struct variant *variant, const jk_launch *launch,
                                   struct sizing *sizing, struct geometry *geometry)
{
    jk_context *context = variant->routine->context;
    jk_status status = context_need_device(context);
    if (status == JK_OK)
        status = need_build(variant);
    if (status != JK_OK)
        return status;
    *sizing = build_sizing(variant->plain);
    return geometry_block(*sizing, launch, geometry);
}

// `threads`, if above 0, replaces the launch's grid.
static inline jk_status size_launch(struct variant *variant, const jk_launch *launch,
                                    int64_t threads, struct geometry *geometry)
{
    struct sizing sizing;
    jk_status status = size_block(variant, launch, &sizing, geometry);
    if (status != JK_OK)
        return status;
    jk_dim3 grid = launch->grid;
    if (threads)
        grid.x = divide_up(threads, geometry_block_size(geometry));
    return geometry_grid(sizing, grid, geometry);
}

[[gnu::noinline]] static jk_status launch_kernel(jk_kernel *kernel, const jk_launch *launch,
                                                 int64_t threads, const jk_arg *args, size_t count)
{
    struct routine *routine = &kernel->routine;
    struct device_stream *stream;
    struct binding binding;
    jk_status status = stream_choose(routine->context, launch->stream, &stream);
    if (status == JK_OK)
        status = routine_begin(routine, args, count, stream, &binding);
    if (status != JK_OK)
        return status;

    struct geometry geometry;
    struct launch sized = {.variant = binding.variant};
    if (launch->grid.x || threads) {
        status = size_launch(binding.variant, launch, threads, &geometry);
        sized.build = binding.variant->plain;
        sized.geometry = &geometry;
    }
    if (status == JK_OK)
        status = launch_submit(sized, &binding);
    routine_end(routine);
    return status;
}

jk_status jk_kernel_launch(jk_kernel *kernel, const jk_launch *launch, const jk_arg *args,
                           size_t count)
{
    REQUIRE(kernel);
    REQUIRE(launch);
    struct warm_launch warm;
    if (USUALLY(geometry_is_given(launch)) &&
        warm_begin(&kernel->routine, launch->stream, args, count, &warm)) {
        struct geometry geometry;
        if (USUALLY(geometry_take_given(build_sizing(warm.build), launch, &geometry)))
            return finish(warm_submit(&kernel->routine, &warm, warm.build, &geometry, NULL));
        routine_end(&kernel->routine);
    }
    jk_status status = geometry_check(launch);
    return finish(status == JK_OK ? launch_kernel(kernel, launch, 0, args, count) : status);
}

jk_status jk_kernel_launch_n(jk_kernel *kernel, int64_t n, const jk_arg *args, size_t count)
{
    REQUIRE(kernel);
    struct warm_launch warm;
    if (USUALLY(n > 0 && n <= MAX_GRID_X) &&
        warm_begin(&kernel->routine, NULL, args, count, &warm)) {
        uint32_t size = warm.build->occupancy.usual_block_size;
        if (USUALLY(size)) {
            struct geometry geometry = geometry_covering((uint32_t)n, size);
            return finish(warm_submit(&kernel->routine, &warm, warm.build, &geometry, NULL));
        }
        routine_end(&kernel->routine);
    }
    return finish(n < 0 ? fail_negative_count(n)
                        : launch_kernel(kernel, &automatic, n, args, count));
}

// Where the answer to a question about a launch is to go. One is set.
struct answer {
    int *block_size, *resident_blocks;
    jk_attributes *attributes;
    char **source, **ptx;
};

static jk_status find_answer(struct variant *variant, const jk_launch *launch, struct answer answer)
{
    if (answer.source)
        return variant_source(variant, &PLAIN_PLAN, answer.source);
    if (answer.ptx) {
        jk_status status = need_build(variant);
        return status == JK_OK ? image_ptx(variant->plain->image, answer.ptx) : status;
    }

    struct sizing sizing;
    struct geometry geometry;
    jk_status status = size_block(variant, launch, &sizing, &geometry);
    if (status != JK_OK)
        return status;
    if (answer.resident_blocks)
        return geometry_resident_blocks(sizing, &geometry, answer.resident_blocks);
    if (answer.attributes)
        return geometry_attributes(sizing, &geometry, answer.attributes);
    *answer.block_size = geometry_block_size(&geometry);
    return JK_OK;
}

// `launch` may be NULL.
static jk_status inspect(jk_kernel *kernel, const jk_launch *launch, const jk_arg *args,
                         size_t count, struct answer answer)
{
    launch = launch ? launch : &automatic;
    struct binding binding;
    jk_status status = geometry_check(launch);
    if (status == JK_OK)
        status = routine_begin(&kernel->routine, args, count, NULL, &binding);
    if (status != JK_OK)
        return status;
    status = find_answer(binding.variant, launch, answer);
    routine_end(&kernel->routine);
    return status;
}

jk_status jk_kernel_block_size(jk_kernel *kernel, const jk_launch *launch, const jk_arg *args,
                               size_t count, int *block_size)
{
    REQUIRE(kernel);
    REQUIRE(block_size);
    jk_launch unsized = launch ? *launch : automatic;
    unsized.block = automatic.block;
    return finish(
        inspect(kernel, &unsized, args, count, (struct answer){.block_size = block_size}));
}

jk_status jk_kernel_resident_blocks(jk_kernel *kernel, const jk_launch *launch, const jk_arg *args,
                                    size_t count, int *blocks)
{
    REQUIRE(kernel);
    REQUIRE(blocks);
    return finish(inspect(kernel, launch, args, count, (struct answer){.resident_blocks = blocks}));
}

jk_status jk_kernel_attributes(jk_kernel *kernel, const jk_launch *launch, const jk_arg *args,
                               size_t count, jk_attributes *attributes)
{
    REQUIRE(kernel);
    REQUIRE(attributes);
    return finish(inspect(kernel, launch, args, count, (struct answer){.attributes = attributes}));
}

jk_status jk_kernel_source(jk_kernel *kernel, const jk_arg *args, size_t count, char **source)
{
    REQUIRE_OUTPUT(source);
    REQUIRE(kernel);
    return finish(inspect(kernel, NULL, args, count, (struct answer){.source = source}));
}

jk_status jk_kernel_ptx(jk_kernel *kernel, const jk_arg *args, size_t count, char **ptx)
{
    REQUIRE_OUTPUT(ptx);
    REQUIRE(kernel);
    return finish(inspect(kernel, NULL, args, count, (struct answer){.ptx = ptx}));
}
