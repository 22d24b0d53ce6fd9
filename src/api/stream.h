// Which stream a call's work goes to.
#pragma once

#include "device/device.h"

struct jk_stream {
    atomic_size_t refs; // The user's, and one for each thread that has it as its current stream.
    jk_context *context;
    struct device_stream *_Atomic queue; // NULL once the user has destroyed it.
};

// `named` if it is not NULL, else the thread's current stream. Fails if the context has no device.
jk_status stream_choose(jk_context *context, jk_stream *named, struct device_stream **queue);
