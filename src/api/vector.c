// Vectors in memory: making them, and copying to and from the host.
#include <inttypes.h>
#include <stdlib.h>

#include "api/context.h"
#include "api/record.h"
#include "api/stream.h"

jk_vector vector_of(jk_context *context, struct object object, int64_t count)
{
    static const _Atomic uint64_t none, all = UINT64_MAX;
    jk_vector vector = {context, object, count, &none};
    if (object.type->kind == TYPE_SPAN)
        vector.ready_streams = object.storages[0] ? &object.storages[0]->usage.streams : &all;
    return vector;
}

jk_status vector_adopt(jk_context *context, struct object object, int64_t count, jk_vector **vector)
{
    *vector = malloc(sizeof **vector);
    if (!*vector) {
        object_free(&object);
        return fail_memory();
    }
    **vector = vector_of(context_retain(context), object, count);
    return JK_OK;
}

jk_status vector_over(jk_context *context, const struct type *type, void *address, size_t count,
                      struct storage *storage, jk_vector **vector)
{
    struct object object;
    jk_status status = object_create(type, &object);
    if (status != JK_OK)
        return status;
    object.storages[0] = storage_retain(storage);
    *object_span(&object, 0) = (struct span){.address = address, .count = (int64_t)count};
    return vector_adopt(context, object, (int64_t)count, vector);
}

void jk_vector_destroy(jk_vector *vector)
{
    if (!vector)
        return;
    object_free(&vector->object);
    context_release(vector->context);
    free(vector);
}

jk_status vector_type(jk_context *context, const struct type *element, size_t count,
                      const struct type **type)
{
    if (count > INT64_MAX)
        return fail_negative_count((int64_t)count);
    if (count > INT64_MAX / element->bytes)
        return fail(JK_ERROR_ARGUMENT, "the size in bytes of %zu elements of %s overflows", count,
                    element->name);
    jk_status status = context_need_device(context);
    return status == JK_OK ? type_span(context, element, type) : status;
}

// The thread's current stream, for work that a graph cannot hold.
static jk_status live_stream(jk_context *context, struct device_stream **stream)
{
    jk_status status = stream_choose(context, NULL, stream);
    if (status == JK_OK && context->device->ops->is_capturing(context->device, *stream))
        return fail(JK_ERROR_ARGUMENT, "the current stream is being captured into a graph; make "
                                       "this call before the capture begins");
    return status;
}

// Host memory may be pinned, and so be read or written long after the copy has been queued.
static jk_status copy_and_wait(struct device *device, struct device_stream *stream, void *to,
                               const void *from, size_t bytes)
{
    jk_status status = device->ops->copy(device, stream, to, from, bytes);
    return status == JK_OK ? device->ops->wait(device, stream) : status;
}

static jk_status allocate(jk_context *context, size_t bytes, const void *host,
                          struct storage **storage)
{
    struct device *device = context->device;
    struct device_stream *stream;
    jk_status status = live_stream(context, &stream);
    if (status == JK_OK)
        status = storage_create(device, stream, bytes, storage);
    if (status != JK_OK)
        return status;

    if (host)
        return copy_and_wait(device, stream, (*storage)->address, host, bytes);
    status = device->ops->zero(device, stream, (*storage)->address, bytes);
    return status == JK_OK ? device->ops->publish(device, stream, &(*storage)->usage) : status;
}

static jk_status vector_create(jk_context *context, const struct type *element, size_t count,
                               const void *host, jk_vector **vector)
{
    const struct type *span;
    struct storage *storage = NULL;
    jk_status status = vector_type(context, element, count, &span);
    if (status == JK_OK && count)
        status = allocate(context, count * element->bytes, host, &storage);
    if (status == JK_OK)
        status =
            vector_over(context, span, storage ? storage->address : NULL, count, storage, vector);
    storage_release(storage);
    return status;
}

jk_status jk_vector_create(jk_context *context, const char *type, size_t count, const void *host,
                           jk_vector **vector)
{
    REQUIRE_OUTPUT(vector);
    REQUIRE(context);
    REQUIRE(type);
    const struct type *element;
    jk_status status = type_named(context, type, &element);
    return finish(status == JK_OK ? vector_create(context, element, count, host, vector) : status);
}

static jk_status check_wrapped(struct device *device, const struct type *element, size_t count,
                               const void *address)
{
    if (!address)
        return fail(JK_ERROR_ARGUMENT, "`address` is NULL");
    if ((uintptr_t)address % element->alignment)
        return fail(JK_ERROR_ARGUMENT, "%p is not aligned to the %zu bytes that %s needs", address,
                    element->alignment, element->name);
    return device->ops->check_address(device, address, count * element->bytes);
}

jk_status jk_vector_wrap(jk_context *context, const char *type, size_t count, void *address,
                         jk_vector **vector)
{
    REQUIRE_OUTPUT(vector);
    REQUIRE(context);
    REQUIRE(type);
    const struct type *element, *span;
    jk_status status = type_named(context, type, &element);
    if (status == JK_OK)
        status = vector_type(context, element, count, &span);
    if (status == JK_OK && count)
        status = check_wrapped(context->device, element, count, address);
    if (status == JK_OK)
        status = vector_over(context, span, address, count, NULL, vector);
    return finish(status);
}

static jk_status check_range(const jk_vector *vector, size_t first, size_t count)
{
    size_t size = jk_vector_count(vector);
    if (first > size || count > size - first)
        return fail(JK_ERROR_ARGUMENT,
                    "%" PRId64 " elements from index %" PRId64
                    " are out of range for a vector of %zu",
                    (int64_t)count, (int64_t)first, size);
    return JK_OK;
}

static bool is_view(const jk_vector *vector)
{
    return vector->object.type->kind != TYPE_SPAN;
}

static void *element_address(const jk_vector *vector, size_t index)
{
    return (void *)((uintptr_t)jk_vector_address(vector) + index * jk_vector_element_bytes(vector));
}

jk_status jk_vector_slice(const jk_vector *vector, size_t first, size_t count, jk_vector **slice)
{
    REQUIRE_OUTPUT(slice);
    REQUIRE(vector);
    const struct object *whole = &vector->object;
    jk_status status = check_range(vector, first, count);
    if (status == JK_OK && is_view(vector))
        status = view_strided(vector, (int64_t)first, 1, count, slice);
    else if (status == JK_OK)
        status = vector_over(vector->context, whole->type, element_address(vector, first), count,
                             whole->storages[0], slice);
    return finish(status);
}

static jk_status wait_for_current_stream(jk_context *context)
{
    struct device_stream *stream;
    jk_status status = live_stream(context, &stream);
    return status == JK_OK ? context->device->ops->wait(context->device, stream) : status;
}

// A view's elements pass through a vector on their way.
static jk_status transfer_view(const jk_vector *view, size_t first, size_t count, void *to,
                               const void *from)
{
    static const struct library_routine read = {"read", NULL, "view, first, out", "i",
                                                "out[i] = view[first + i];"};
    static const struct library_routine write = {"write", NULL, "view, first, in", "i",
                                                 "view[first + i] = in[i];"};

    jk_context *context = view->context;
    jk_vector *buffer = NULL;
    jk_status status = vector_create(context, view->object.type->element, count, from, &buffer);
    if (status == JK_OK)
        status = library_run(context, to ? &read : &write, (int64_t)count,
                             JK_ARGS(view, (int64_t)first, buffer));
    if (status == JK_OK && to)
        status = error_unfinish(jk_vector_read(buffer, 0, count, to));
    else if (status == JK_OK)
        status = wait_for_current_stream(context);
    jk_vector_destroy(buffer);
    return status;
}

static jk_status transfer(const jk_vector *vector, size_t first, size_t count, void *to,
                          const void *from)
{
    jk_status status = check_range(vector, first, count);
    if (status == JK_OK)
        status = recording_refuse(vector->context);
    if (status != JK_OK || !count)
        return status;
    if (!to && !from)
        return fail(JK_ERROR_ARGUMENT, "`host` is NULL");

    if (is_view(vector))
        return transfer_view(vector, first, count, to, from);

    jk_context *context = vector->context;
    struct device_stream *stream;
    status = live_stream(context, &stream);
    if (status == JK_OK)
        status = object_use(&vector->object, stream);
    if (status != JK_OK)
        return status;
    void *address = element_address(vector, first);
    return copy_and_wait(context->device, stream, to ? to : address, from ? from : address,
                         count * jk_vector_element_bytes(vector));
}

jk_status jk_vector_read(const jk_vector *vector, size_t first, size_t count, void *host)
{
    REQUIRE(vector);
    return finish(transfer(vector, first, count, host, NULL));
}

jk_status jk_vector_write(jk_vector *vector, size_t first, size_t count, const void *host)
{
    REQUIRE(vector);
    return finish(transfer(vector, first, count, NULL, host));
}

size_t jk_vector_count(const jk_vector *vector)
{
    return vector ? (size_t)vector->count : 0;
}

size_t jk_vector_element_bytes(const jk_vector *vector)
{
    return vector ? vector->object.type->element->bytes : 0;
}

const char *jk_vector_type(const jk_vector *vector)
{
    return vector ? vector->object.type->element->name : NULL;
}

void *jk_vector_address(const jk_vector *vector)
{
    return vector && !is_view(vector) ? object_span(&vector->object, 0)->address : NULL;
}
