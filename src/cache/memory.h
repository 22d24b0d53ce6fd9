// The entries used last, kept in memory. Thread-safe. It does not check that they are current.
#pragma once

#include <pthread.h>

#include "cache/entry.h"

// A loop holds on to its own code, so this serves only programs that are made again.
enum { MEMORY_MAX_ENTRIES = 256, MEMORY_MAX_BYTES = 64 << 20 };

// Start one as MEMORY_EMPTY.
struct memory {
    pthread_mutex_t lock;
    size_t count, bytes;
    uint64_t clock;
    struct memory_slot {
        struct hash key;
        struct entry entry;
        size_t bytes;
        uint64_t used_at;
    } slots[MEMORY_MAX_ENTRIES];
};

#define MEMORY_EMPTY ((struct memory){.lock = PTHREAD_MUTEX_INITIALIZER})

// An entry for the caller to release, empty if there is none.
struct entry memory_get(struct memory *memory, struct hash key);

// Adds or replaces, with references of its own. The entry need not have a binary.
void memory_put(struct memory *memory, struct hash key, struct entry entry);

void memory_clear(struct memory *memory);
