// A shortcut for the usual launch: one with scalars and vectors, of types that the routine has run
// with, on a stream that has used those vectors. It does the work of routine_begin, stream_choose
// and variant_bind in one pass, and leaves all other launches, and every refusal, to them.
#pragma once

#include "api/routine.h"
#include "api/stream.h"

// The room that routine_begin_warm needs in `params`.
static inline size_t routine_warm_params(const struct routine *routine)
{
    return 2 * routine->names.count + 1;
}

__attribute__((always_inline)) static inline bool
variant_bind_warm(const struct variant *variant, const jk_arg *args, size_t count,
                  const struct device_stream *stream, void **params)
{
    const struct type *const *type = variant->types;
    for (const jk_arg *arg = args; arg < args + count; arg++, type++) {
        if (arg->flags)
            return false;
        if (arg->kind == JK_KIND_VECTOR) {
            // Another context's vector has another type.
            const jk_vector *vector = arg->as.vector;
            if (!vector || vector->object.type != *type ||
                !storage_is_ready(vector->object.storages[0], stream))
                return false;
            params = variant_bind_span(variant, &vector->object, params);
        } else if (arg->kind <= JK_KIND_COMPLEX_DOUBLE && *type == &scalar_types[arg->kind]) {
            *params++ = (void *)arg->as.words;
        } else {
            return false;
        }
    }
    return true;
}

// Returns a variant that has its plain build, with `params` ready for launch_queue, after which
// routine_end must follow. Returns NULL if the launch has to go the long way.
__attribute__((always_inline)) static inline struct variant *
routine_begin_warm(struct routine *routine, const jk_arg *args, size_t count, jk_stream *named,
                   struct device_stream **stream, void **params)
{
    jk_context *context = routine->context;
    if (!routine->has_flat_variant || context->detours || (count && !args) ||
        count != routine_param_count(routine) || stream_choose(context, named, stream) != JK_OK)
        return NULL;

    routine->calls++;
    params += routine_leading_params(routine);
    for (struct variant *variant = routine->variants; variant; variant = variant->next)
        if (variant->is_flat && variant->plain && variant->generation >= context->code.generation &&
            variant_bind_warm(variant, args, count, *stream, params))
            return variant;
    routine_end(routine);
    return NULL;
}
