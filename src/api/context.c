// A context's life, and its options.
#include "api/context.h"

#include <stdlib.h>
#include <string.h>

#include "api/routine/profiler.h"
#include "api/stream.h"
#include "base/setting.h"

const char *jk_version(void)
{
    return JK_VERSION;
}

void jk_free(void *text)
{
    free(text);
}

static jk_status fill_defaults(jk_options *options)
{
    static const uint64_t zeroes[COUNT_OF(options->reserved)];
    if (memcmp(options->reserved, zeroes, sizeof zeroes) != 0)
        return fail(JK_ERROR_ARGUMENT, "the options' reserved space is not zeroed; start from {0}");
    if (options->device && options->architecture)
        return fail(JK_ERROR_ARGUMENT, "the options name both a device and an architecture");
    if (options->compiler_option_count && !options->compiler_options)
        return fail(JK_ERROR_ARGUMENT, "`compiler_options` is NULL, but its count is not 0");

    options->device = setting(options->device, "JITKILN_DEVICE");
    options->nvrtc_path = setting(options->nvrtc_path, "JITKILN_NVRTC");
    options->cache_dir = setting(options->cache_dir, "JITKILN_CACHE_DIR");
    options->record_path = setting(options->record_path, "JITKILN_RECORD");

    jk_status status = setting_switch(&options->debug, "JITKILN_DEBUG");
    if (status == JK_OK)
        status = setting_switch(&options->verbose, "JITKILN_VERBOSE");
    if (status == JK_OK)
        status = setting_switch(&options->cache_shared, "JITKILN_CACHE_SHARED");
    return status;
}

static jk_status open_context(jk_context *context, const jk_options *options)
{
    context->log = (struct log){options->log, options->log_user, options->verbose > 0};
    context->debug = options->debug > 0;
    context->detours = !options->architecture && profiler_attach();

    jk_status status = JK_OK;
    for (size_t i = 0; i < options->compiler_option_count && status == JK_OK; i++)
        status = code_add_option(context, options->compiler_options[i]);
    if (status == JK_OK)
        status = context_open_target(context, options);
    if (status != JK_OK)
        return status;

    struct cache_settings settings = {.dir = options->cache_dir,
                                      .max_bytes = options->cache_max_bytes,
                                      .shared = options->cache_shared > 0,
                                      .record_path = options->record_path};
    return cache_create(&settings, context->compiler, &context->log, &context->cache);
}

jk_status jk_context_create(const jk_options *options, jk_context **context)
{
    REQUIRE_OUTPUT(context);
    jk_options filled = options ? *options : (jk_options){};
    jk_status status = fill_defaults(&filled);
    if (status != JK_OK)
        return finish(status);

    jk_context *made = malloc(sizeof *made);
    if (!made)
        return finish(fail_memory());
    *made = (jk_context){.refs = 1,
                         .types.lock = PTHREAD_MUTEX_INITIALIZER,
                         .code.lock = PTHREAD_MUTEX_INITIALIZER,
                         .constants.lock = PTHREAD_RWLOCK_WRITER_NONRECURSIVE_INITIALIZER_NP,
                         .library.lock = PTHREAD_MUTEX_INITIALIZER,
                         .recordings.lock = PTHREAD_MUTEX_INITIALIZER,
                         .finals_lock = PTHREAD_MUTEX_INITIALIZER};

    status = open_context(made, &filled);
    if (status == JK_OK)
        *context = made;
    else
        context_release(made);
    return finish(status);
}

jk_context *context_retain(jk_context *context)
{
    refs_add(&context->refs);
    return context;
}

void context_release(jk_context *context)
{
    if (!refs_drop(&context->refs))
        return;

    char *callers_error = error_take();
    free(context->recordings.list.items);
    library_free(&context->library);
    constants_free(&context->constants);
    code_free(&context->code);
    types_free(&context->types);
    if (context->cache)
        cache_destroy(context->cache);
    if (context->compiler)
        context->compiler->ops->destroy(context->compiler);
    device_release(context->device);
    free(context);
    error_restore(callers_error);
}

void jk_context_destroy(jk_context *context)
{
    if (!context)
        return;
    background_finish(context);
    context_release(context);
}

jk_status jk_context_device(const jk_context *context, jk_device_info *info)
{
    REQUIRE(context);
    REQUIRE(info);
    jk_status status = context_need_device(context);
    if (status == JK_OK)
        *info = context->device->info;
    return finish(status);
}

jk_status jk_context_stats(const jk_context *context, jk_stats *stats)
{
    REQUIRE(context);
    REQUIRE(stats);
    *stats = (jk_stats){};
    cache_stats(context->cache, stats);
    if (context->device) {
        stats->vector_bytes = context->device->vector_bytes;
        stats->peak_vector_bytes = context->device->peak_vector_bytes;
    }
    return JK_OK;
}

jk_status jk_wait(jk_context *context)
{
    REQUIRE(context);
    return context->device ? finish(stream_wait(context, NULL)) : JK_OK;
}

jk_status jk_add_bundle_file(jk_context *context, const char *path)
{
    REQUIRE(context);
    REQUIRE(path);
    return finish(cache_add_bundle_file(context->cache, path));
}

jk_status jk_add_bundle(jk_context *context, const void *data, size_t bytes)
{
    REQUIRE(context);
    REQUIRE(data);
    return finish(cache_add_bundle(context->cache, data, bytes));
}
