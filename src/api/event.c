// Events.
#include <stdlib.h>

#include "api/stream.h"

enum event_state { EVENT_NEW, EVENT_QUEUED, EVENT_CAPTURED };

struct jk_event {
    jk_context *context;
    struct device_event *handle;
    _Atomic enum event_state state;
};

jk_status jk_event_create(jk_context *context, jk_event **event)
{
    REQUIRE_OUTPUT(event);
    REQUIRE(context);
    jk_status status = context_need_device(context);
    if (status != JK_OK)
        return finish(status);

    jk_event *made = calloc(1, sizeof *made);
    status = made ? context->device->events->create(context->device, &made->handle) : fail_memory();
    if (status != JK_OK) {
        free(made);
        return finish(status);
    }
    made->context = context_retain(context);
    *event = made;
    return JK_OK;
}

void jk_event_destroy(jk_event *event)
{
    if (!event)
        return;
    char *callers_error = error_take();
    struct device *device = event->context->device;
    device->events->destroy(device, event->handle);
    context_release(event->context);
    free(event);
    error_restore(callers_error);
}

static jk_status choose_stream(const jk_event *event, jk_stream *named,
                               struct device_stream **queue)
{
    jk_status status = recording_refuse(event->context);
    return status == JK_OK ? stream_choose(event->context, named, queue) : status;
}

jk_status jk_event_record(jk_event *event, jk_stream *stream)
{
    REQUIRE(event);
    struct device *device = event->context->device;
    struct device_stream *queue;
    jk_status status = choose_stream(event, stream, &queue);
    if (status == JK_OK)
        status = device->events->record(device, event->handle, queue);
    if (status == JK_OK)
        event->state =
            stream_mode(event->context, queue) == STREAM_LIVE ? EVENT_QUEUED : EVENT_CAPTURED;
    return finish(status);
}

jk_status jk_stream_wait_event(jk_stream *stream, jk_event *event)
{
    REQUIRE(event);
    struct device *device = event->context->device;
    struct device_stream *queue;
    jk_status status = choose_stream(event, stream, &queue);
    return finish(status == JK_OK ? device->events->precede(device, event->handle, queue) : status);
}

// Asking the driver about such an event would spoil the capture.
static jk_status refuse_captured(const jk_event *event)
{
    if (event->state == EVENT_CAPTURED)
        return fail(JK_ERROR_ARGUMENT, "the event was last recorded on a stream that was being "
                                       "captured, so only streams can wait for it");
    return JK_OK;
}

static jk_status wait_for(jk_event *event)
{
    struct device *device = event->context->device;
    jk_status status = refuse_captured(event);
    return status == JK_OK ? device->events->wait(device, event->handle) : status;
}

jk_status jk_event_wait(jk_event *event)
{
    REQUIRE(event);
    return finish(wait_for(event));
}

jk_status jk_event_query(jk_event *event, bool *reached)
{
    REQUIRE(event);
    REQUIRE(reached);
    struct device *device = event->context->device;
    jk_status status = refuse_captured(event);
    return finish(status == JK_OK ? device->events->query(device, event->handle, reached) : status);
}

static jk_status measure(jk_event *start, jk_event *end, double *elapsed_ms)
{
    if (start->context != end->context)
        return fail(JK_ERROR_ARGUMENT, "the events belong to different contexts");
    if (start->state == EVENT_NEW || end->state == EVENT_NEW)
        return fail(JK_ERROR_ARGUMENT, "`%s` has not been recorded",
                    start->state == EVENT_NEW ? "start" : "end");

    struct device *device = start->context->device;
    jk_status status = wait_for(start);
    if (status == JK_OK)
        status = wait_for(end);
    if (status == JK_OK)
        status = device->events->elapsed_ms(device, start->handle, end->handle, elapsed_ms);
    return status;
}

jk_status jk_event_elapsed_ms(jk_event *start, jk_event *end, double *elapsed_ms)
{
    REQUIRE(start);
    REQUIRE(end);
    REQUIRE(elapsed_ms);
    return finish(measure(start, end, elapsed_ms));
}
