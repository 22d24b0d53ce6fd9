#include "api/object/storage.h"

#include <inttypes.h>
#include <stdlib.h>

static void count_bytes(struct device *device, size_t bytes)
{
    uint64_t total = atomic_fetch_add(&device->vector_bytes, bytes) + bytes;
    uint64_t peak = device->peak_vector_bytes;
    while (peak < total && !atomic_compare_exchange_weak(&device->peak_vector_bytes, &peak, total))
        continue;
}

jk_status storage_create(struct device *device, struct device_stream *stream, size_t bytes,
                         struct storage **storage)
{
    *storage = NULL;
    if (bytes > device->info.memory_bytes)
        return fail(JK_ERROR_MEMORY,
                    "out of device memory: %zu bytes are needed, and it has %" PRIu64, bytes,
                    device->info.memory_bytes);

    struct storage *made = malloc(sizeof *made);
    if (!made)
        return fail_memory();
    *made = (struct storage){.refs = 1, .device = device, .bytes = bytes};

    jk_status status = device_use(device, stream, &made->usage);
    if (status == JK_OK)
        status = device->ops->allocate(device, stream, bytes, &made->address);
    if (status != JK_OK) {
        free(made);
        return fail(status, "%s; %zu bytes are needed", jk_last_error(), bytes);
    }
    count_bytes(device_retain(device), bytes);
    *storage = made;
    return JK_OK;
}

jk_status storage_create_pinned(struct device *device, size_t bytes, struct storage **storage)
{
    struct storage *made = malloc(sizeof *made);
    if (!made)
        return fail_memory();
    *made = (struct storage){.refs = 1, .device = device, .bytes = bytes, .is_pinned = true};

    jk_status status = device->ops->allocate_pinned(device, bytes, &made->address);
    if (status != JK_OK) {
        free(made);
        return status;
    }
    memset(made->address, 0, bytes);
    device_retain(device);
    *storage = made;
    return JK_OK;
}

struct storage *storage_retain(struct storage *storage)
{
    if (storage)
        refs_add(&storage->refs);
    return storage;
}

void storage_release(struct storage *storage)
{
    if (!storage || !refs_drop(&storage->refs))
        return;

    char *callers_error = error_take();
    struct device *device = storage->device;
    if (storage->is_pinned) {
        device->ops->release_pinned(device, storage->address);
    } else {
        device->ops->release(device, storage->address, &storage->usage);
        device->vector_bytes -= storage->bytes;
    }
    device_release(device);
    free(storage);
    error_restore(callers_error);
}
