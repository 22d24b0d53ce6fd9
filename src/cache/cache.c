#include "cache/cache.h"

#include <stdlib.h>

#include "base/file.h"
#include "cache/dependencies.h"
#include "cache/internal.h"

static struct hash salt_for(const struct compiler *compiler)
{
    struct hash salt = compiler->identity;
    hash_add_string(&salt, JK_VERSION);
    hash_add_string(&salt, compiler->target);
    for (size_t i = 0; i < compiler->system_dirs.count; i++)
        hash_add_string(&salt, compiler->system_dirs.items[i]);
    return salt;
}

static jk_status open_store(struct cache *cache, const struct cache_settings *settings)
{
    char *callers_error = error_take();
    jk_status status = store_open(settings, &cache->store);
    if (status != JK_OK)
        log_write(cache->log, JK_LOG_WARNING, "running without a disk cache: %s", jk_last_error());
    error_restore(callers_error);
    return status == JK_ERROR_MEMORY ? fail_memory() : JK_OK;
}

jk_status cache_create(const struct cache_settings *settings, struct compiler *compiler,
                       const struct log *log, struct cache **cache)
{
    *cache = malloc(sizeof **cache);
    if (!*cache)
        return fail_memory();
    **cache = (struct cache){
        .compiler = compiler, .log = log, .salt = salt_for(compiler), .memory = MEMORY_EMPTY};

    jk_status status = open_store(*cache, settings);
    if (status == JK_OK && settings->record_path && *settings->record_path)
        status = recorder_create(settings->record_path, &(*cache)->recorder);
    if (status != JK_OK) {
        cache_destroy(*cache);
        *cache = NULL;
    }
    return status;
}

void cache_destroy(struct cache *cache)
{
    if (!cache)
        return;
    for (struct bundle_link *link = cache->bundles, *next; link; link = next) {
        next = link->next;
        bundle_close(&link->bundle);
        free(link);
    }
    recorder_destroy(cache->recorder);
    store_close(&cache->store);
    memory_clear(&cache->memory);
    free(cache);
}

void cache_stats(const struct cache *cache, jk_stats *stats)
{
    stats->compiles = cache->costs.compiles;
    stats->compile_ns = cache->costs.compile_ns;
    stats->memory_hits = cache->memory_hits;
    stats->disk_hits = cache->disk_hits;
    stats->bundle_hits = cache->bundle_hits;
}

// ---- Memory and disk ----------------------------------------------------------------------------

// Header files are not in the key, which would take a search for each hit, but in the manifest.
struct hash cache_key(const struct cache *cache, const struct program *program)
{
    struct hash key = cache->salt;
    hash_add(&key, &program->environment->hash, sizeof program->environment->hash);
    hash_add_string(&key, program->name);
    hash_add_string(&key, program->shared);
    hash_add_string(&key, program->own);
    for (size_t i = 0; i < program->units.count; i++)
        hash_add_number(&key, strlen(program->units.items[i]));
    for (size_t i = 0; i < program->instances.count; i++)
        hash_add_string(&key, program->instances.items[i]);
    return key;
}

static bool is_current(const struct cache *cache, const struct program *program,
                       const struct entry *entry, const char *place, bool quiet)
{
    const char *changed = manifest_changed_path(entry->manifest);
    if (!changed)
        log_write(cache->log, JK_LOG_VERBOSE, "%s: found %s", program->name, place);
    else if (!quiet)
        log_write(cache->log, JK_LOG_VERBOSE,
                  "%s: its entry %s is stale: %s has changed, appeared or gone", program->name,
                  place, changed);
    return !changed;
}

struct binary *cache_from_memory(struct cache *cache, const struct program *program,
                                 struct hash key)
{
    struct entry entry = memory_get(&cache->memory, key);
    struct binary *binary = NULL;
    if (entry.binary && is_current(cache, program, &entry, "in memory", false)) {
        binary = binary_retain(entry.binary);
        cache->memory_hits++;
    }
    entry_release(&entry);
    return binary;
}

struct binary *cache_from_disk(struct cache *cache, const struct program *program, struct hash key,
                               bool quiet)
{
    struct entry entry = {};
    const char *problem = cache->store.dir ? store_load(&cache->store, key, &entry)
                                           : "does not exist, as there is no disk cache";
    if (problem && !quiet)
        log_write(cache->log, JK_LOG_VERBOSE, "%s: its entry on disk %s", program->name, problem);

    struct binary *binary = NULL;
    if (!problem && is_current(cache, program, &entry, "on disk", quiet)) {
        binary = binary_retain(entry.binary);
        memory_put(&cache->memory, key, entry);
        cache->disk_hits++;
    }
    entry_release(&entry);
    return binary;
}

void cache_keep(struct cache *cache, const struct program *program, struct hash key,
                struct entry entry)
{
    const char *touched = manifest_touched_path(entry.manifest);
    if (touched) {
        log_write(cache->log, JK_LOG_VERBOSE, "%s: not cached: %s changed during the compile",
                  program->name, touched);
        return;
    }
    memory_put(&cache->memory, key, entry);

    struct entry_label label = {key, program->name, cache->compiler->target};
    if (cache->store.dir && store_save(&cache->store, &label, &entry) != JK_OK) {
        bool is_news = !atomic_exchange(&cache->save_has_failed, true);
        log_write(cache->log, is_news ? JK_LOG_WARNING : JK_LOG_VERBOSE,
                  "trouble with the disk cache on saving %s: %s", program->name, jk_last_error());
    }
}

// ---- Records and bundles ------------------------------------------------------------------------

bool cache_is_recording(const struct cache *cache)
{
    return cache->recorder;
}

void cache_add_to_record(struct cache *cache, const struct program *program, bool was_needed)
{
    if (!cache->recorder)
        return;
    char *callers_error = error_take();
    if (recorder_add(cache->recorder, program, was_needed) != JK_OK)
        log_write(cache->log, JK_LOG_WARNING, "%s was not recorded: %s", program->name,
                  jk_last_error());
    error_restore(callers_error);
}

void cache_record(struct cache *cache, const struct program *program)
{
    cache_add_to_record(cache, program, false);
}

static jk_status add_bundle(struct cache *cache, struct reader file, const char *name)
{
    struct bundle_link *link = calloc(1, sizeof *link);
    if (!link)
        return fail_memory();
    jk_status status = bundle_open(file, name, cache->compiler->target, &link->bundle);
    if (status != JK_OK) {
        bundle_close(&link->bundle);
        free(link);
        return status;
    }
    while (!atomic_compare_exchange_weak(&cache->bundles, &link->next, link))
        continue;
    return JK_OK;
}

jk_status cache_add_bundle(struct cache *cache, const void *data, size_t bytes)
{
    return add_bundle(cache, (struct reader){.at = data, .left = bytes}, "the bundle");
}

jk_status cache_add_bundle_file(struct cache *cache, const char *path)
{
    struct text file = {};
    char *name = string_format("the bundle %s", path);
    jk_status status = name ? file_read(path, BUNDLE_MAX_BYTES, &file) : fail_memory();
    if (status == JK_OK)
        status = add_bundle(cache, wire_reader(&file), name);
    text_free(&file);
    free(name);
    return status;
}

// Header files need not be there, but those that are must be the ones it was baked from.
static jk_status check_headers(struct cache *cache, const struct program *program,
                               const struct baked *baked)
{
    struct manifest *present;
    jk_status status =
        dependencies_find(&cache->memory, cache->compiler, program, WITHOUT_TOOLKIT, &present);
    if (status != JK_OK)
        return status;
    const char *foreign = baked_foreign_header(baked, present);
    if (foreign)
        status = fail(JK_ERROR_FILE, "the bundle has %s, but not from %s as it is now",
                      program->name, foreign);
    else if (present->obstacle)
        log_write(cache->log, JK_LOG_WARNING,
                  "%s comes from the bundle, and might compile differently now: %s", program->name,
                  present->obstacle);
    manifest_release(present);
    return status;
}

struct binary *cache_from_bundles(struct cache *cache, const struct program *program,
                                  char **why_not)
{
    const struct bundle_link *newest = cache->bundles;
    if (!newest)
        return NULL;

    bool is_stale = false;
    for (const struct bundle_link *link = newest; link; link = link->next) {
        const struct baked *baked = bundle_find(&link->bundle, program->identity);
        if (baked && check_headers(cache, program, baked) == JK_OK) {
            log_write(cache->log, JK_LOG_VERBOSE, "%s: found in a bundle", program->name);
            cache->bundle_hits++;
            return binary_retain(baked->binary);
        }
        is_stale |= baked != NULL;
    }
    if (!is_stale)
        error_set("no bundle has %s with these argument types, code and options for %s (the last "
                  "one added is for %s)",
                  program->name, cache->compiler->target, newest->bundle.targets);
    log_write(cache->log, is_stale ? JK_LOG_WARNING : JK_LOG_VERBOSE, "%s", jk_last_error());
    *why_not = error_take();
    return NULL;
}
