// Gets the binary for a program from the cheapest place that has a current one: memory, a bundle,
// the disk, or the compiler. Every call is thread-safe, and holds no lock while it compiles.
#pragma once

#include "compile/compiler.h"

struct cache;

struct cache_settings {
    const char *dir;         // NULL for the default folder, "" for no disk cache.
    uint64_t max_bytes;      // 0 for the default.
    bool shared;             // Trust a folder that other users can write.
    const char *record_path; // NULL to record nothing.
};

// `compiler` and `log` must outlive the cache. An unusable folder is logged, and is no error; a
// record that cannot be kept is one.
jk_status cache_create(const struct cache_settings *settings, struct compiler *compiler,
                       const struct log *log, struct cache **cache);
void cache_destroy(struct cache *cache);

// The caller releases the binary. Warnings go to the log, on a hit too.
jk_status cache_obtain(struct cache *cache, const struct program *program, struct binary **binary);

// Compiles afresh and replaces what is stored: for a binary that the device rejected.
jk_status cache_rebuild(struct cache *cache, const struct program *program, struct binary **binary);

struct cache_request {
    const struct program *program;
    jk_status status;      // The outcome, with either
    struct binary *binary; // a binary for the caller to release,
    char *message;         // or a message for the caller to free (NULL if memory ran out).
};

// cache_obtain for many programs at once: misses are joined into few compiles, on several threads.
// Such a binary holds its neighbours' entry points too.
void cache_obtain_many(struct cache *cache, struct cache_request *requests, size_t count);

// Whether a record is being kept. Every program that is obtained goes into it.
bool cache_is_recording(const struct cache *cache);

// Adds to the record a program that this run has not needed, but another might. A bake leaves it
// out for a target on which it does not compile.
void cache_record(struct cache *cache, const struct program *program);

jk_status cache_add_bundle_file(struct cache *cache, const char *path);
jk_status cache_add_bundle(struct cache *cache, const void *data, size_t bytes);

// Fills the counters of compiles and hits.
void cache_stats(const struct cache *cache, jk_stats *stats);
