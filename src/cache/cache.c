#include "cache/cache.h"

#include <stdlib.h>

#include "base/thread.h"

struct cache {
    struct compiler *compiler;
    const struct log *log;
    _Atomic uint64_t compiles, compile_ns;
};

jk_status cache_create(const struct cache_settings *settings, struct compiler *compiler,
                       const struct log *log, struct cache **cache)
{
    (void)settings;
    *cache = calloc(1, sizeof **cache);
    if (!*cache)
        return fail_memory();
    (*cache)->compiler = compiler;
    (*cache)->log = log;
    return JK_OK;
}

void cache_destroy(struct cache *cache)
{
    free(cache);
}

jk_status cache_rebuild(struct cache *cache, const struct program *program, struct binary **binary)
{
    uint64_t start_ns = monotonic_ns();
    jk_status status = cache->compiler->ops->run(cache->compiler, program, binary);
    cache->compiles++;
    cache->compile_ns += monotonic_ns() - start_ns;
    if (status == JK_OK && *(*binary)->warnings)
        log_write(cache->log, JK_LOG_WARNING, "%s", (*binary)->warnings);
    return status;
}

jk_status cache_obtain(struct cache *cache, const struct program *program, struct binary **binary)
{
    return cache_rebuild(cache, program, binary);
}

void cache_obtain_many(struct cache *cache, struct cache_request *requests, size_t count)
{
    for (struct cache_request *request = requests; request < requests + count; request++) {
        request->binary = NULL;
        request->status = cache_obtain(cache, request->program, &request->binary);
        request->message = request->status ? error_take() : NULL;
    }
}

bool cache_is_recording(const struct cache *cache)
{
    (void)cache;
    return false;
}

void cache_record(struct cache *cache, const struct program *program)
{
    (void)cache, (void)program;
}

jk_status cache_add_bundle_file(struct cache *cache, const char *path)
{
    return cache_add_bundle(cache, path, 0);
}

jk_status cache_add_bundle(struct cache *cache, const void *data, size_t bytes)
{
    (void)cache, (void)data, (void)bytes;
    return fail(JK_ERROR_UNAVAILABLE, "this build cannot read bundles");
}

void cache_stats(const struct cache *cache, jk_stats *stats)
{
    stats->compiles = cache->compiles;
    stats->compile_ns = cache->compile_ns;
}
