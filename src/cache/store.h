// The cache folder: one file for each entry. Any number of threads and processes may share it, and
// it keeps nothing open between calls.
#pragma once

#include <sys/types.h>

#include "cache/cache.h"
#include "cache/entry.h"

struct store {
    char *dir; // Absolute. NULL if there is no disk cache.
    uint64_t max_bytes;
    bool shared;
};

// Fails, leaving a store with no folder, if that is unusable or must not be trusted. One that does
// not exist is made when something is first written.
jk_status store_open(const struct cache_settings *settings, struct store *store);
void store_close(struct store *store);

// Returns NULL and fills `entry`, or says what is wrong with the entry's file: "does not exist".
const char *store_load(const struct store *store, struct hash key, struct entry *entry);

// Adds or replaces an entry, and evicts others if the folder has outgrown its limit.
jk_status store_save(const struct store *store, const struct entry_label *label,
                     const struct entry *entry);

// Opens one of the folder's bookkeeping files, making it and the folder if need be, or returns -1.
int store_open_file(const struct store *store, const char *name, int flags);

// Larger binaries are compiled each time.
enum { STORE_MAX_ENTRY_BYTES = 1 << 30 };

// An entry's name is its key in 32 hexadecimal digits, then this.
#define STORE_ENTRY_SUFFIX ".jitkiln"
