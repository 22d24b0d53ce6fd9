// Device or pinned memory that the library owns, shared by the vectors that lie in it.
#pragma once

#include "device/device.h"

struct storage {
    atomic_size_t refs;
    struct device *device;
    void *address;
    size_t bytes;
    bool is_pinned;
    struct usage usage;
};

// Allocates on `stream`. The contents are undefined until the caller fills and publishes them.
jk_status storage_create(struct device *device, struct device_stream *stream, size_t bytes,
                         struct storage **storage);

// Zeroed host memory that device code can reach.
jk_status storage_create_pinned(struct device *device, size_t bytes, struct storage **storage);

// NULL stands for the caller's memory, or none, from here on.
struct storage *storage_retain(struct storage *storage);
void storage_release(struct storage *storage);

static inline jk_status storage_use(struct storage *storage, struct device_stream *stream)
{
    return storage ? device_use(storage->device, stream, &storage->usage) : JK_OK;
}
