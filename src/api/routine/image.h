// A binary loaded on the context's device, with its copies of the context's constants.
#pragma once

#include "api/context.h"
#include "api/routine/box.h"

struct constant_copy {
    size_t position; // Among the context's constants.
    void *address;
};

struct image {
    atomic_size_t refs;
    jk_context *context; // Kept alive by the image's owner.
    struct binary *binary;
    struct device_module *module; // NULL if the context only compiles.
    struct usage usage;
    bool is_simple; // It has no constants, and is not in debug mode.

    ARRAY_OF(struct constant_copy) constants; // Only those that its code can read.
    bool constants_have_spans;
    _Atomic uint64_t constants_version;
    // Once a graph of the caller's holds a launch, any replay may overwrite the copies.
    atomic_bool was_captured;

    struct device_variable fault; // In debug mode, where device code records a bad access.
    pthread_mutex_t lock;         // Held for an upload, and in debug mode for a whole launch.
};

// Loads `binary`, which was obtained for `program`, or failing that a fresh build of it. The
// program declares the context's first `constant_count` constants. It is NULL for a user's binary.
jk_status image_create(jk_context *context, const struct program *program, struct binary *binary,
                       size_t constant_count, struct image **image);
struct image *image_retain(struct image *image);
void image_release(struct image *image);

jk_status image_ptx(const struct image *image, char **ptx);

// What a launch is, for the messages of debug mode.
struct launch_names {
    const char *routine;
    char *const *params;
    size_t param_count;
    bool is_loop;
};

jk_status image_enter_slowly(struct image *image, struct device_stream *stream);
jk_status image_leave_slowly(struct image *image, struct device_stream *stream, jk_status status,
                             const struct launch_names *names, const struct box *box);

static inline bool image_is_simple(const struct image *image)
{
    return USUALLY(image->is_simple);
}

// Bracket a launch of the image's code. Call image_leave only if image_enter succeeded; it passes
// the launch's status through, or in debug mode waits and reports what went wrong. `box` is that of
// a loop with several indices, or NULL.
static inline jk_status image_enter(struct image *image, struct device_stream *stream)
{
    if (image_is_simple(image))
        return device_use(image->context->device, stream, &image->usage);
    return image_enter_slowly(image, stream);
}

static inline jk_status image_leave(struct image *image, struct device_stream *stream,
                                    jk_status status, const struct launch_names *names,
                                    const struct box *box)
{
    return image_is_simple(image) ? status : image_leave_slowly(image, stream, status, names, box);
}

// Waits for a launch and reports its first bad access. The caller holds the image's lock, and the
// constants' for reading.
jk_status debug_check(struct image *image, struct device_stream *stream,
                      const struct launch_names *names, const struct box *box);
