// The parts of DLPack 1.3 that are used, declared from its specification. Distributions ship
// versions of its header that have neither the read-only flag nor the exchange table.
#pragma once

#include <stdint.h>

enum { DL_MAJOR = 1, DL_READ_ONLY = 1, DL_IS_COPY = 2, DL_CUDA = 2, DL_COMPLEX = 5 };

struct dl_version {
    uint32_t major, minor;
};

struct dl_tensor {
    void *data;
    int32_t device_type, device_id;
    int32_t rank;
    uint8_t code, bits;
    uint16_t lanes;
    int64_t *shape;
    int64_t *strides; // In elements. NULL for C order.
    uint64_t byte_offset;
};

// In a capsule called "dltensor".
struct dl_legacy {
    struct dl_tensor tensor;
    void *owner;
    void (*release)(struct dl_legacy *self);
};

// In a capsule called "dltensor_versioned".
struct dl_versioned {
    struct dl_version version;
    void *owner;
    void (*release)(struct dl_versioned *self);
    uint64_t flags;
    struct dl_tensor tensor;
};

// In a capsule called "dlpack_exchange_api". The functions return 0, or set a Python exception.
struct dl_exchange {
    struct dl_version version;
    const struct dl_exchange *older;
    void *allocate;
    int (*export_tensor)(void *object, struct dl_versioned **out);
    void *import_tensor, *borrow_tensor;
    int (*current_stream)(int32_t device_type, int32_t device_id, void **out);
};
