// The first stage of every call that takes arguments: checking them, pointing the entry point's
// parameters at their bytes, and finding the variant for their types.
#pragma once

#include "api/routine/routine.h"

// A launch keeps 8 bytes on the stack for each of these, and for each of its MAX_PARAMS arguments.
// That leaves over half of a 64 KiB stack to the driver.
enum { MAX_ENTRY_PARAMS = 2048 };

// A span is passed as its address and its count, but to a module's kernel as its address alone.
static inline size_t routine_params_per_span(const struct routine *routine)
{
    return routine->module_kernel ? 1 : 2;
}

// How many of the entry point's parameters an argument of this type fills.
static inline size_t routine_params_for(const struct routine *routine, const struct type *type)
{
    return type_leaf_count(type) + type->span_count * (routine_params_per_span(routine) - 1);
}

struct binding {
    const jk_arg *args;
    struct device_stream *stream;
    struct variant *variant;
    // The leading ones are left unset, and those of a type alone are NULL. The spare one is for a
    // vector's count, which is written even where it is not passed.
    void *params[MAX_ENTRY_PARAMS + 1];
};

// Readies the arguments' memory for a launch on `stream`. If that is NULL nothing will be launched,
// and an argument may be a type alone. The variant stays valid until routine_end, which must follow
// a success.
jk_status routine_begin(struct routine *routine, const jk_arg *args, size_t count,
                        struct device_stream *stream, struct binding *binding);

// arg_open, for the routine's parameter at `position`.
jk_status routine_open_arg(const struct routine *routine, size_t position, const jk_arg *arg,
                           struct object *object);

// Points `params`, which has room for one more, at an object's leaves. Returns where the next
// object's go.
void **routine_bind_object(const struct routine *routine, const struct object *object,
                           void **params);
