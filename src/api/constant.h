// A context's constant objects. Each module has copies of its own, brought up to date at a launch.
#pragma once

#include <pthread.h>

#include "api/object/object.h"
#include "base/table.h"

// CUDA's constant bank.
enum { MAX_CONSTANT_BYTES = 64 << 10 };

struct constant {
    char *name;
    struct object value;
    uint64_t set_at; // The version that last changed it.
};

struct constants {
    // Launches hold it for reading, so that a value cannot change between its upload and its use.
    pthread_rwlock_t lock;
    uint64_t version;
    ARRAY_OF(struct constant) list; // In the order of their declaration. It never shrinks.
    struct table numbers;           // By name, from 1.
    size_t bytes;
};

void constants_free(struct constants *constants);

// The position of the constant with a name of `length` bytes, or SIZE_MAX. Needs the lock.
size_t constant_position(const struct constants *constants, const char *name, size_t length);

// In debug mode a parameter's spans are labelled with its position from 1, and a constant's with
// this.
static inline int64_t constant_label(size_t position)
{
    return -1 - (int64_t)position;
}
