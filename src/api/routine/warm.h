// The short way through a launch, for the usual one: nothing to build, and nothing to refuse. It
// copies the arguments into one buffer, which the driver takes sooner than a pointer to each. Any
// other launch goes the general way, by binding.h and launch.h, and so does each that fails a
// check.
#pragma once

#include "api/object/arg.h"
#include "api/routine/routine.h"
#include "api/stream.h"

enum { MAX_WARM_BYTES = 2048, WARM_ARG_BYTES = sizeof(((jk_arg *)0)->as) };

// Where a plain entry point has its arguments.
struct warm_layout {
    size_t bytes;
    const struct param_place *params;
    struct warm_place {
        const struct type *type;
        const char *spelling;         // One that is known to name the type of a value, or NULL.
        uint32_t scalar_kind;         // Or 0.
        uint16_t offset, first_param; // Of its first leaf.
    } places[];
};

// Gives a plain build its layout, if the device takes a buffer and the arguments fit in one.
jk_status warm_lay_out(struct variant *variant, struct build *build);

struct warm_launch {
    struct device_stream *stream;
    struct build *build; // The plain one. All of a variant's take the same parameters.
    // A loop's starts with its range and its box. A scalar or vector is copied as the largest is.
    alignas(WARM_ARG_BYTES) char buffer[MAX_WARM_BYTES + WARM_ARG_BYTES];
};

// Copies an object of the place's type. False if the stream cannot use it.
bool warm_copy_object(const struct warm_place *place, const struct object *object,
                      struct warm_launch *warm);

// The same for any argument. False too if it is of another type.
bool warm_copy_other(const struct routine *routine, const struct warm_place *place,
                     const jk_arg *arg, struct warm_launch *warm);

static inline bool warm_copy_args(const struct routine *routine, const jk_arg *args, size_t count,
                                  struct warm_launch *warm)
{
    uint64_t stream_bit = warm->stream->bit;
    const struct warm_place *place = warm->build->warm_layout->places;
    for (const jk_arg *arg = args, *end = args + count; arg != end; arg++, place++) {
        uint32_t kind = arg->kind | (uint32_t)arg->flags << 16;
        if (USUALLY(kind == JK_KIND_VECTOR)) {
            const jk_vector *vector = arg->as.vector;
            if (vector_is_ready(vector, place->type, stream_bit))
                memcpy(warm->buffer + place->offset, vector->object.bytes, WARM_ARG_BYTES);
            else if (!vector || vector->object.type != place->type ||
                     !warm_copy_object(place, &vector->object, warm))
                return false;
        } else if (USUALLY(place->scalar_kind)) {
            if (RARELY(kind != place->scalar_kind))
                return false;
            memcpy(warm->buffer + place->offset, &arg->as, WARM_ARG_BYTES);
        } else if (!warm_copy_other(routine, place, arg, warm)) {
            return false;
        }
    }
    return true;
}

// NULL if the launch must go the general way. Otherwise routine_end must follow.
[[gnu::always_inline]] static inline struct variant *warm_begin(struct routine *routine,
                                                                jk_stream *stream,
                                                                const jk_arg *args, size_t count,
                                                                struct warm_launch *warm)
{
    jk_context *context = routine->context;
    if (RARELY(!routine->has_warm_builds) || RARELY(context->detours) ||
        RARELY(count != routine_param_count(routine) || !args) ||
        RARELY(stream_choose(context, stream, &warm->stream) != JK_OK))
        return NULL;

    routine->calls++;
    uint64_t generation = context->code.generation;
    for (struct variant *variant = routine->variants; variant; variant = variant->next)
        if (USUALLY(variant->generation >= generation) && USUALLY(warm->build = variant->plain) &&
            USUALLY(warm->build->warm_layout) &&
            USUALLY(warm_copy_args(routine, args, count, warm)))
            return variant;
    routine_end(routine);
    return NULL;
}

// Queues the launch of one of the variant's builds, and ends the call. `box` is as for image_leave.
[[gnu::always_inline]] static inline jk_status
warm_submit(struct routine *routine, struct warm_launch *warm, struct build *build,
            const struct geometry *geometry, const struct box *box)
{
    struct device *device = routine->context->device;
    jk_status status = image_enter(build->image, warm->stream);
    if (USUALLY(status == JK_OK)) {
        status = device->ops->launch_buffer(device, warm->stream, &build->function, geometry,
                                            warm->buffer, warm->build->warm_layout->bytes);
        status = image_leave(build->image, warm->stream, status, &routine->launch_names, box);
    }
    routine_end(routine);
    return status;
}
