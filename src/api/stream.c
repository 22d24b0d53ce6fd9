// Streams, and each thread's current ones.
#include "api/stream.h"

#include <stdlib.h>

// At most one for each context, and any that have been destroyed since they were set.
static thread_local ARRAY_OF(jk_stream *) currents;

static pthread_once_t once = PTHREAD_ONCE_INIT;
static pthread_key_t exit_key;

static void stream_release(jk_stream *stream)
{
    if (refs_drop(&stream->refs))
        free(stream);
}

static void forget_currents(void *)
{
    while (currents.count)
        stream_release(currents.items[--currents.count]);
    free(currents.items);
    currents.items = NULL;
    currents.capacity = 0;
}

static void create_exit_key(void)
{
    pthread_key_create(&exit_key, forget_currents);
}

static jk_status check_owner(const jk_stream *stream, const jk_context *context)
{
    if (stream && stream->context != context)
        return fail(JK_ERROR_ARGUMENT, "the stream belongs to another context");
    return JK_OK;
}

static jk_stream *find_current(const jk_context *context)
{
    for (size_t i = 0; i < currents.count; i++)
        if (currents.items[i]->context == context && currents.items[i]->queue)
            return currents.items[i];
    return NULL;
}

jk_status stream_look_up(jk_context *context, jk_stream *named, struct device_stream **queue)
{
    if (named) {
        *queue = named->queue;
        return check_owner(named, context);
    }
    jk_stream *current = find_current(context);
    if (current && (*queue = current->queue))
        return JK_OK;
    *queue = context->device ? context->device->default_stream : NULL;
    return context_need_device(context);
}

enum stream_mode stream_mode(jk_context *context, struct device_stream *queue)
{
    if (recording_find(context))
        return STREAM_RECORDED;
    // The default stream cannot be captured.
    struct device *device = context->device;
    return queue->handle && device->ops->is_capturing(device, queue) ? STREAM_CAPTURED
                                                                     : STREAM_LIVE;
}

jk_status stream_need_live(jk_context *context, struct device_stream *queue)
{
    if (stream_mode(context, queue) == STREAM_CAPTURED)
        return fail(JK_ERROR_ARGUMENT, "the stream is being captured into a graph; make this call "
                                       "before or after the capture");
    return recording_refuse(context);
}

jk_status stream_choose_uncaptured(jk_context *context, struct device_stream **queue)
{
    jk_status status = stream_choose(context, NULL, queue);
    if (status == JK_OK && context->device->ops->is_capturing(context->device, *queue))
        return fail(JK_ERROR_ARGUMENT, "the current stream is being captured into a graph; make "
                                       "this call before the capture begins");
    return status;
}

jk_status stream_wait(jk_context *context, struct device_stream *queue)
{
    jk_status status = recording_refuse(context);
    return status == JK_OK ? context->device->ops->wait(context->device, queue) : status;
}

jk_status jk_get_stream(jk_context *context, jk_stream **stream)
{
    REQUIRE_OUTPUT(stream);
    REQUIRE(context);
    *stream = find_current(context);
    return JK_OK;
}

jk_status jk_set_stream(jk_context *context, jk_stream *stream)
{
    REQUIRE(context);
    jk_status status = check_owner(stream, context);
    if (status != JK_OK)
        return finish(status);

    size_t before = currents.count;
    if (stream) {
        pthread_once(&once, create_exit_key);
        if (pthread_setspecific(exit_key, &currents) != 0 || !array_push(&currents, stream))
            return finish(fail_memory());
        refs_add(&stream->refs);
        context->has_set_streams = true;
    }
    for (size_t i = before; i-- > 0;) {
        if (currents.items[i]->context == context || !currents.items[i]->queue) {
            stream_release(currents.items[i]);
            currents.items[i] = currents.items[--currents.count];
        }
    }
    return JK_OK;
}

static jk_status open_stream(jk_context *context, bool wrap, void *handle, jk_stream **stream)
{
    jk_status status = context_need_device(context);
    if (status != JK_OK)
        return status;
    jk_stream *made = malloc(sizeof *made);
    if (!made)
        return fail_memory();

    struct device_stream *queue;
    status = context->device->ops->open_stream(context->device, wrap, handle, &queue);
    if (status != JK_OK) {
        free(made);
        return status;
    }
    *made = (jk_stream){.refs = 1, .context = context_retain(context), .queue = queue};
    *stream = made;
    return JK_OK;
}

jk_status jk_stream_create(jk_context *context, jk_stream **stream)
{
    REQUIRE_OUTPUT(stream);
    REQUIRE(context);
    return finish(open_stream(context, false, NULL, stream));
}

jk_status jk_stream_wrap(jk_context *context, void *handle, jk_stream **stream)
{
    REQUIRE_OUTPUT(stream);
    REQUIRE(context);
    return finish(open_stream(context, true, handle, stream));
}

// A thread that falls back to the default stream still expects its calls to run in order. While the
// caller captures a blocking stream, any use of the default one would spoil that, so the host
// waits.
static void hand_over(struct device *device, struct device_stream *queue)
{
    struct usage usage = {};
    if (device->ops->is_capturing(device, device->default_stream))
        device->ops->wait(device, queue);
    else if (device_use(device, queue, &usage) == JK_OK)
        device->ops->join(device, device->default_stream, &usage);
}

void jk_stream_destroy(jk_stream *stream)
{
    if (!stream)
        return;

    char *callers_error = error_take();
    struct device *device = stream->context->device;
    struct device_stream *queue = atomic_exchange(&stream->queue, NULL);
    if (stream->refs > 1)
        hand_over(device, queue);
    device->ops->close_stream(device, queue);

    context_release(stream->context);
    stream_release(stream);
    error_restore(callers_error);
}

void *jk_stream_handle(const jk_stream *stream)
{
    return stream ? stream->queue->handle : NULL;
}

jk_status jk_stream_wait(jk_stream *stream)
{
    REQUIRE(stream);
    return finish(stream_wait(stream->context, stream->queue));
}
