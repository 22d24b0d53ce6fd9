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
    if (RARELY(named || context->has_set_streams || !context->device))
        return stream_look_up(context, named, queue);
    *queue = context->device->default_stream;
    return JK_OK;
}

// What becomes of the work that the calling thread queues on a stream. Unless it is live, the work
// runs at each replay of a graph and not now, so it must have its memory to itself for good.
enum stream_mode {
    STREAM_LIVE,
    STREAM_RECORDED, // By jk_graph_begin. New vectors can be made, and the graph keeps them alive.
    STREAM_CAPTURED, // By the caller's CUDA code. No vector can be made on this stream.
};

enum stream_mode stream_mode(jk_context *context, struct device_stream *queue);

// Refuses a call that needs its work done now, such as one that returns a result to the host.
jk_status stream_need_live(jk_context *context, struct device_stream *queue);

// The thread's current stream, unless the caller's CUDA code is capturing it.
jk_status stream_choose_uncaptured(jk_context *context, struct device_stream **queue);

// Waits for one stream, or for all if `queue` is NULL. Refused unless they are live.
jk_status stream_wait(jk_context *context, struct device_stream *queue);
