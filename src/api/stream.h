// Which stream a call's work goes to.
#pragma once

#include "api/context.h"

struct jk_stream {
    atomic_size_t refs; // The user's, and one for each thread that has it as its current stream.
    jk_context *context;
    struct device_stream *_Atomic queue; // NULL once the user has destroyed it.
};

jk_status stream_look_up(jk_context *context, jk_stream *named, struct device_stream **queue);

// `named` if it is not NULL, else the thread's current stream. Fails if the context has no device.
static inline jk_status stream_choose(jk_context *context, jk_stream *named,
                                      struct device_stream **queue)
{
    if (named || context->has_set_streams || !context->device)
        return stream_look_up(context, named, queue);
    *queue = context->device->default_stream;
    return JK_OK;
}
