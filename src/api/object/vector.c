#include "api/object/vector.h"

#include <inttypes.h>
#include <stdlib.h>

#include "api/object/record.h"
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

static jk_status allocate(jk_context *context, size_t bytes, const void *host,
                          struct storage **storage)
{
    struct device *device = context->device;
    struct device_stream *stream;
    jk_status status = stream_choose_uncaptured(context, &stream);
    if (status == JK_OK)
        status = storage_create(device, stream, bytes, storage);
    if (status != JK_OK)
        return status;

    if (host)
        return device_copy_and_wait(device, stream, (*storage)->address, host, bytes);
    status = device->ops->zero(device, stream, (*storage)->address, bytes);
    return status == JK_OK ? device->ops->publish(device, stream, &(*storage)->usage) : status;
}

jk_status vector_create(jk_context *context, const struct type *element, size_t count,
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

jk_status jk_vector_create_pinned(jk_context *context, const char *type, size_t count,
                                  jk_vector **vector)
{
    REQUIRE_OUTPUT(vector);
    REQUIRE(context);
    REQUIRE(type);
    const struct type *element, *span;
    struct storage *storage = NULL;
    jk_status status = type_named(context, type, &element);
    if (status == JK_OK)
        status = vector_type(context, element, count, &span);
    if (status == JK_OK && count)
        status = storage_create_pinned(context->device, count * element->bytes, &storage);
    if (status == JK_OK)
        status =
            vector_over(context, span, storage ? storage->address : NULL, count, storage, vector);
    storage_release(storage);
    return finish(status);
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

jk_status vector_check_range(const jk_vector *vector, size_t first, size_t count)
{
    size_t size = jk_vector_count(vector);
    if (first > size || count > size - first)
        return fail(JK_ERROR_ARGUMENT,
                    "%" PRId64 " elements from index %" PRId64
                    " are out of range for a vector of %zu",
                    (int64_t)count, (int64_t)first, size);
    return JK_OK;
}

jk_status jk_vector_slice(const jk_vector *vector, size_t first, size_t count, jk_vector **slice)
{
    REQUIRE_OUTPUT(slice);
    REQUIRE(vector);
    const struct object *whole = &vector->object;
    jk_status status = vector_check_range(vector, first, count);
    if (status == JK_OK && vector_is_view(vector))
        status = view_strided(vector, (int64_t)first, 1, count, slice);
    else if (status == JK_OK)
        status = vector_over(vector->context, whole->type, vector_element_address(vector, first),
                             count, whole->storages[0], slice);
    return finish(status);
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
    return vector && !vector_is_view(vector) ? object_span(&vector->object, 0)->address : NULL;
}
