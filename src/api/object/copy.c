// Copies between a vector and the host, or another vector.
#include "api/graph/graph.h"
#include "api/object/vector.h"
#include "api/stream.h"

// Checks a copy that has its host side set, and fills in the rest. A view has no address to give.
static jk_status complete(const jk_vector *vector, size_t first, size_t count, struct copy *copy)
{
    jk_status status = vector_check_range(vector, first, count);
    if (status != JK_OK)
        return status;
    if (count && !copy->to && !copy->from)
        return fail(JK_ERROR_ARGUMENT, "`host` is NULL");
    void *address = vector_is_view(vector) ? NULL : vector_element_address(vector, first);
    *copy = (struct copy){copy->to ? copy->to : address, copy->from ? copy->from : address,
                          count * jk_vector_element_bytes(vector)};
    return JK_OK;
}

// A view's elements pass through a vector on their way.
static jk_status transfer_view(const jk_vector *view, size_t first, size_t count, struct copy copy,
                               struct device_stream *queue)
{
    static const struct library_routine read = {"read", NULL, "view, first, out", "i",
                                                "out[i] = view[first + i];"};
    static const struct library_routine write = {"write", NULL, "view, first, in", "i",
                                                 "view[first + i] = in[i];"};

    jk_context *context = view->context;
    jk_vector *buffer = NULL;
    jk_status status =
        vector_create(context, view->object.type->element, count, copy.from, &buffer);
    if (status == JK_OK)
        status = library_run(context, copy.to ? &read : &write, (int64_t)count,
                             JK_ARGS(view, (int64_t)first, buffer));
    if (status == JK_OK && copy.to)
        status = error_unfinish(jk_vector_read(buffer, 0, count, copy.to));
    else if (status == JK_OK)
        status = stream_wait(context, queue);
    jk_vector_destroy(buffer);
    return status;
}

// A write waits too: the memory may next be used by any stream or library, in no order that could
// be arranged here.
static jk_status transfer(const jk_vector *vector, size_t first, size_t count, struct copy copy)
{
    jk_context *context = vector->context;
    jk_status status = complete(vector, first, count, &copy);
    if (status == JK_OK)
        status = recording_refuse(context);
    if (status != JK_OK || !count)
        return status;

    struct device_stream *queue;
    status = stream_choose_uncaptured(context, &queue);
    if (status == JK_OK)
        status = object_use(&vector->object, queue);
    if (status != JK_OK)
        return status;
    return vector_is_view(vector)
               ? transfer_view(vector, first, count, copy, queue)
               : device_copy_and_wait(context->device, queue, copy.to, copy.from, copy.bytes);
}

jk_status jk_vector_read(const jk_vector *vector, size_t first, size_t count, void *host)
{
    REQUIRE(vector);
    return finish(transfer(vector, first, count, (struct copy){.to = host}));
}

jk_status jk_vector_write(jk_vector *vector, size_t first, size_t count, const void *host)
{
    REQUIRE(vector);
    return finish(transfer(vector, first, count, (struct copy){.from = host}));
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

static jk_status transfer_async(const jk_vector *vector, size_t first, size_t count,
                                struct copy copy, jk_stream *stream)
{
    if (vector_is_view(vector))
        return fail(JK_ERROR_ARGUMENT, "a view has no memory to copy; use jk_vector_copy_async "
                                       "between it and a pinned vector");
    jk_status status = complete(vector, first, count, &copy);
    return status == JK_OK ? submit(vector->context, stream, copy, &vector->object, 1) : status;
}

jk_status jk_vector_read_async(const jk_vector *vector, size_t first, size_t count, void *host,
                               jk_stream *stream)
{
    REQUIRE(vector);
    return finish(transfer_async(vector, first, count, (struct copy){.to = host}, stream));
}

jk_status jk_vector_write_async(jk_vector *vector, size_t first, size_t count, const void *host,
                                jk_stream *stream)
{
    REQUIRE(vector);
    return finish(transfer_async(vector, first, count, (struct copy){.from = host}, stream));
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
    if (vector_is_view(to) || vector_is_view(from))
        return copy_elements(from, to, stream);

    struct copy copy = {jk_vector_address(to), jk_vector_address(from),
                        jk_vector_count(to) * jk_vector_element_bytes(to)};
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
