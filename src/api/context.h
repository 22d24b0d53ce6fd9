// The context, as the other public objects see it.
#pragma once

#include "api/code.h"
#include "api/constant.h"
#include "api/graph/recording.h"
#include "api/routine/library.h"
#include "api/types.h"
#include "cache/cache.h"
#include "device/device.h"

struct background;

struct jk_context {
    atomic_size_t refs; // The user's, and one for each object made from it.
    struct log log;
    bool debug;
    bool has_shapes;             // Loops may take other shapes than the plain one.
    atomic_bool has_set_streams; // Some thread has called jk_set_stream.
    struct device *device;       // NULL if it only compiles.
    // Graphs being recorded, and 1 for a profiler. At 0 a launch goes straight to the device.
    atomic_size_t detours;
    struct compiler *compiler;
    struct cache *cache;

    struct types types;
    struct code code;
    struct constants constants;
    struct library library;
    struct recordings recordings;
    struct background *_Atomic background;

    pthread_mutex_t finals_lock;
    jk_module *latest_final; // The top of the stack of modules that have a final kernel.
};

jk_context *context_retain(jk_context *context);
void context_release(jk_context *context);

static inline jk_status context_need_device(const jk_context *context)
{
    if (!context->device)
        return fail(JK_ERROR_UNAVAILABLE, "this context only compiles, for %s; it has no device",
                    context->compiler->target);
    return JK_OK;
}

// Sets the context's device and compiler from `options`, whose defaults have been filled in.
jk_status context_open_target(jk_context *context, const jk_options *options);

// Waits for the work that jk_prepare_in_background started.
void background_finish(jk_context *context);
