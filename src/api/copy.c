// Pinned vectors, and copies that do not wait.
#include "api/graph.h"
#include "api/stream.h"

static jk_status create_pinned(jk_context *context, const char *type, size_t count,
                               jk_vector **vector)
{
    const struct type *element, *span;
    struct object object;
    jk_status status = context_need_device(context);
    if (status == JK_OK)
        status = type_named(context, type, &element);
    if (status == JK_OK && count > INT64_MAX / element->bytes)
        status = fail(JK_ERROR_ARGUMENT, "the size in bytes of %zu elements overflows", count);
    if (status == JK_OK)
        status = type_span(context, element, &span);
    if (status == JK_OK)
        status = object_create(span, &object);
    if (status != JK_OK)
        return status;

    if (count)
        status = storage_create_pinned(context->device, count * element->bytes, object.storages);
    if (status != JK_OK) {
        object_free(&object);
        return status;
    }
    void *address = count ? object.storages[0]->address : NULL;
    *object_span(&object, 0) = (struct span){.address = address, .count = (int64_t)count};
    return vector_adopt(context, object, (int64_t)count, vector);
}

jk_status jk_vector_create_pinned(jk_context *context, const char *type, size_t count,
                                  jk_vector **vector)
{
    REQUIRE_OUTPUT(vector);
    REQUIRE(context);
    REQUIRE(type);
    return finish(create_pinned(context, type, count, vector));
}

// Queues or records a copy that reaches the memory of `vectors`.
static jk_status submit(jk_context *context, jk_stream *stream, struct copy copy,
                        const struct object *vectors, size_t count)
{
    struct device_stream *queue;
    jk_status status = stream_choose(context, stream, &queue);
    if (status != JK_OK)
        return status;
    jk_graph *graph = recording_find(context);
    if (graph)
        return graph_add_copy(graph, copy, vectors, count);

    for (size_t i = 0; i < count && status == JK_OK; i++)
        status = object_use(&vectors[i], queue);
    if (status != JK_OK || !copy.bytes)
        return status;
    return context->device->ops->copy(context->device, queue, copy.to, copy.from, copy.bytes);
}

static bool is_in_memory(const jk_vector *vector)
{
    return vector->object.type->kind == TYPE_SPAN;
}

static size_t bytes_of(const jk_vector *vector)
{
    return jk_vector_count(vector) * jk_vector_element_bytes(vector);
}

// `copy` has its host side set.
static jk_status transfer(const jk_vector *vector, size_t first, size_t count, struct copy copy,
                          jk_stream *stream)
{
    if (count && !copy.to && !copy.from)
        return fail(JK_ERROR_ARGUMENT, "`host` is NULL");
    if (!is_in_memory(vector))
        return fail(JK_ERROR_ARGUMENT, "a view has no memory to copy; use jk_vector_copy_async "
                                       "between it and a pinned vector");
    jk_vector *part;
    jk_status status = error_unfinish(jk_vector_slice(vector, first, count, &part));
    if (status != JK_OK)
        return status;

    void *address = jk_vector_address(part);
    copy =
        (struct copy){copy.to ? copy.to : address, copy.from ? copy.from : address, bytes_of(part)};
    jk_vector_destroy(part);
    return submit(vector->context, stream, copy, &vector->object, 1);
}

jk_status jk_vector_read_async(const jk_vector *vector, size_t first, size_t count, void *host,
                               jk_stream *stream)
{
    REQUIRE(vector);
    return finish(transfer(vector, first, count, (struct copy){.to = host}, stream));
}

jk_status jk_vector_write_async(jk_vector *vector, size_t first, size_t count, const void *host,
                                jk_stream *stream)
{
    REQUIRE(vector);
    return finish(transfer(vector, first, count, (struct copy){.from = host}, stream));
}

static jk_status copy_elements(const jk_vector *from, jk_vector *to, jk_stream *stream)
{
    static const struct library_routine copy = {"copy", NULL, "to, from", "i", "to[i] = from[i];"};
    jk_for *loop;
    jk_status status = library_loop(to->context, &copy, &loop);
    if (status != JK_OK)
        return status;
    return error_unfinish(jk_for_launch_on(loop, stream, 0, to->count, JK_ARGS(to, from)));
}

static jk_status copy_vector(const jk_vector *from, jk_vector *to, jk_stream *stream)
{
    if (to->context != from->context)
        return fail(JK_ERROR_ARGUMENT, "the vectors belong to different contexts");
    if (to->count != from->count || strcmp(jk_vector_type(to), jk_vector_type(from)) != 0 ||
        jk_vector_element_bytes(to) != jk_vector_element_bytes(from))
        return fail(JK_ERROR_ARGUMENT, "cannot copy %zu elements of %s to %zu of %s",
                    jk_vector_count(from), jk_vector_type(from), jk_vector_count(to),
                    jk_vector_type(to));
    if (!is_in_memory(to) || !is_in_memory(from))
        return copy_elements(from, to, stream);

    struct copy copy = {jk_vector_address(to), jk_vector_address(from), bytes_of(to)};
    uintptr_t distance = (uintptr_t)copy.to - (uintptr_t)copy.from;
    if (distance < copy.bytes || -distance < copy.bytes)
        return fail(JK_ERROR_ARGUMENT, "the vectors overlap");
    return submit(to->context, stream, copy, (struct object[]){to->object, from->object}, 2);
}

jk_status jk_vector_copy_async(const jk_vector *from, jk_vector *to, jk_stream *stream)
{
    REQUIRE(from);
    REQUIRE(to);
    return finish(copy_vector(from, to, stream));
}
