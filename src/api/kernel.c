// The public calls of kernels.
#include "api/kernel.h"

#include "api/launch.h"
#include "api/routine_warm.h"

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

// What one public call wants of the kernel. Each sets the fields that it needs.
struct request {
    const jk_launch *launch;
    int64_t threads; // If above 0, it replaces the launch's grid.
    int *answer;
    char **text;
    jk_attributes *attributes;
};

typedef jk_status action_fn(struct variant *variant, const struct object *objects,
                            struct request request);

// Inlined, so that a launch calls its action directly.
__attribute__((always_inline)) static inline jk_status with_variant(jk_kernel *kernel,
                                                                    const jk_arg *args,
                                                                    size_t count, action_fn *act,
                                                                    struct request request)
{
    struct variant *variant;
    struct object objects[routine_param_count(&kernel->routine) + 1];
    jk_status status = routine_begin(&kernel->routine, args, count, objects, &variant);
    if (status != JK_OK)
        return status;
    status = act(variant, objects, request);
    routine_end(&kernel->routine);
    return status;
}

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

static bool is_empty(struct request request)
{
    return !request.launch->grid.x && !request.threads;
}

__attribute__((always_inline)) static inline jk_status
size_launch(struct variant *variant, struct request request, struct geometry *geometry)
{
    struct sizing sizing;
    jk_status status = size_block(variant, request.launch, &sizing, geometry);
    if (status != JK_OK)
        return status;
    jk_dim3 grid = request.launch->grid;
    if (request.threads)
        grid.x = (request.threads - 1) / geometry_block_size(geometry) + 1;
    return geometry_grid(sizing, grid, geometry);
}

static jk_status run(struct variant *variant, const struct object *objects, struct request request)
{
    struct device_stream *stream;
    void *params[variant->param_count + 1];
    jk_status status = stream_choose(variant->routine->context, request.launch->stream, &stream);
    if (status == JK_OK)
        status = variant_bind(variant, objects, stream, params);
    if (status != JK_OK)
        return status;
    if (is_empty(request))
        return launch_submit((struct launch){.variant = variant}, objects, stream, params);

    struct geometry geometry;
    status = size_launch(variant, request, &geometry);
    struct launch launch = {variant, variant->plain, .geometry = &geometry};
    return status == JK_OK ? launch_submit(launch, objects, stream, params) : status;
}

__attribute__((always_inline)) static inline jk_status
launch_kernel(jk_kernel *kernel, const jk_arg *args, size_t count, struct request request)
{
    struct routine *routine = &kernel->routine;
    if (!is_empty(request)) {
        struct device_stream *stream;
        void *params[routine_warm_params(routine)];
        struct variant *variant =
            routine_begin_warm(routine, args, count, request.launch->stream, &stream, params);
        if (variant) {
            struct geometry geometry;
            struct launch launch = {variant, variant->plain, .geometry = &geometry};
            jk_status status = size_launch(variant, request, &geometry);
            if (status == JK_OK)
                status = launch_queue(launch, stream, params);
            routine_end(routine);
            return status;
        }
    }
    return with_variant(kernel, args, count, run, request);
}

jk_status jk_kernel_launch(jk_kernel *kernel, const jk_launch *launch, const jk_arg *args,
                           size_t count)
{
    REQUIRE(kernel);
    REQUIRE(launch);
    jk_status status = geometry_check(launch);
    if (status == JK_OK)
        status = launch_kernel(kernel, args, count, (struct request){.launch = launch});
    return finish(status);
}

jk_status jk_kernel_launch_n(jk_kernel *kernel, int64_t n, const jk_arg *args, size_t count)
{
    REQUIRE(kernel);
    struct request request = {.launch = &automatic, .threads = n};
    return finish(n < 0 ? fail_negative_count(n) : launch_kernel(kernel, args, count, request));
}

// Answers a question about the request's launch.
static jk_status ask(jk_kernel *kernel, const jk_arg *args, size_t count, action_fn *act,
                     struct request request)
{
    jk_status status = geometry_check(request.launch);
    return status == JK_OK ? with_variant(kernel, args, count, act, request) : status;
}

static jk_status find_block_size(struct variant *variant, const struct object *objects,
                                 struct request request)
{
    (void)objects;
    struct sizing sizing;
    struct geometry geometry;
    jk_status status = size_block(variant, request.launch, &sizing, &geometry);
    if (status == JK_OK)
        *request.answer = geometry_block_size(&geometry);
    return status;
}

jk_status jk_kernel_block_size(jk_kernel *kernel, const jk_launch *launch, const jk_arg *args,
                               size_t count, int *block_size)
{
    REQUIRE(kernel);
    REQUIRE(block_size);
    jk_launch unsized = launch ? *launch : automatic;
    unsized.block = automatic.block;
    struct request request = {.launch = &unsized, .answer = block_size};
    return finish(ask(kernel, args, count, find_block_size, request));
}

static jk_status find_resident_blocks(struct variant *variant, const struct object *objects,
                                      struct request request)
{
    (void)objects;
    struct sizing sizing;
    struct geometry geometry;
    jk_status status = size_block(variant, request.launch, &sizing, &geometry);
    return status == JK_OK ? geometry_resident_blocks(sizing, &geometry, request.answer) : status;
}

jk_status jk_kernel_resident_blocks(jk_kernel *kernel, const jk_launch *launch, const jk_arg *args,
                                    size_t count, int *blocks)
{
    REQUIRE(kernel);
    REQUIRE(blocks);
    struct request request = {.launch = launch ? launch : &automatic, .answer = blocks};
    return finish(ask(kernel, args, count, find_resident_blocks, request));
}

static jk_status find_attributes(struct variant *variant, const struct object *objects,
                                 struct request request)
{
    (void)objects;
    struct sizing sizing;
    struct geometry geometry;
    jk_status status = size_block(variant, request.launch, &sizing, &geometry);
    return status == JK_OK ? geometry_attributes(sizing, &geometry, request.attributes) : status;
}

jk_status jk_kernel_attributes(jk_kernel *kernel, const jk_launch *launch, const jk_arg *args,
                               size_t count, jk_attributes *attributes)
{
    REQUIRE(kernel);
    REQUIRE(attributes);
    struct request request = {.launch = launch ? launch : &automatic, .attributes = attributes};
    return finish(ask(kernel, args, count, find_attributes, request));
}

static jk_status fetch_source(struct variant *variant, const struct object *objects,
                              struct request request)
{
    (void)objects;
    return variant_source(variant, &PLAIN_PLAN, request.text);
}

jk_status jk_kernel_source(jk_kernel *kernel, const jk_arg *args, size_t count, char **source)
{
    REQUIRE_OUTPUT(source);
    REQUIRE(kernel);
    return finish(
        with_variant(kernel, args, count, fetch_source, (struct request){.text = source}));
}

static jk_status fetch_ptx(struct variant *variant, const struct object *objects,
                           struct request request)
{
    (void)objects;
    jk_status status = need_build(variant);
    return status == JK_OK ? build_ptx(variant->plain, request.text) : status;
}

jk_status jk_kernel_ptx(jk_kernel *kernel, const jk_arg *args, size_t count, char **ptx)
{
    REQUIRE_OUTPUT(ptx);
    REQUIRE(kernel);
    return finish(with_variant(kernel, args, count, fetch_ptx, (struct request){.text = ptx}));
}
