// What cache.c, which looks programs up, shares with obtain.c, which compiles the missing ones.
#pragma once

#include "cache/bundle.h"
#include "cache/memory.h"
#include "cache/record.h"
#include "cache/store.h"
#include "compile/batch.h"

// Bundles are only ever added, at the front, so the list is read without a lock.
struct bundle_link {
    struct bundle bundle;
    struct bundle_link *next;
};

struct cache {
    struct compiler *compiler;
    const struct log *log;
    struct hash salt; // What every key shares.

    struct memory memory;
    struct store store;
    _Atomic(struct bundle_link *) bundles;
    struct recorder *recorder; // Or NULL.

    struct batch_costs costs;
    _Atomic uint64_t memory_hits, disk_hits, bundle_hits;
    atomic_bool save_has_failed;
};

struct hash cache_key(const struct cache *cache, const struct program *program);

// The three below return a binary for the caller to release, or NULL. They log what they find, and
// may change the last error.
struct binary *cache_from_memory(struct cache *cache, const struct program *program,
                                 struct hash key);

// `quiet` leaves out why it missed, for a second look.
struct binary *cache_from_disk(struct cache *cache, const struct program *program, struct hash key,
                               bool quiet);

// If there are bundles and none serves, `*why_not` says so, for the caller to free.
struct binary *cache_from_bundles(struct cache *cache, const struct program *program,
                                  char **why_not);

// Keeps what was just compiled from the files in the entry's manifest, if that is safe.
void cache_keep(struct cache *cache, const struct program *program, struct hash key,
                struct entry entry);

void cache_add_to_record(struct cache *cache, const struct program *program, bool was_needed);
