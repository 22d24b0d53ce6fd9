// A value as device code will see it, with a hold on the memory that it points to. Vectors, views,
// tuples, functors and the values of constants are objects. One never changes once it has been
// made.
#pragma once

#include "api/object/storage.h"
#include "source/type.h"

struct object {
    const struct type *type;
    char *bytes;               // Laid out as on the device.
    struct storage **storages; // One for each span, in order.
};

struct jk_object {
    jk_context *context; // Retained.
    struct object object;
};

// Makes a zeroed object of `type`. A zeroed struct may be freed too.
jk_status object_create(const struct type *type, struct object *object);
void object_free(struct object *object);

// The copy of a type alone is zeroed.
jk_status object_copy(const struct object *original, struct object *copy);

// Copies `part` into the bytes at `offset`, where its first span is the object's `first_span`th.
void object_fill(struct object *object, size_t offset, size_t first_span,
                 const struct object *part);

// Call before queueing work that reaches the object's memory.
static inline jk_status object_use(const struct object *object, struct device_stream *stream)
{
    jk_status status = JK_OK;
    for (size_t i = 0; i < object->type->span_count && status == JK_OK; i++)
        status = storage_use(object->storages[i], stream);
    return status;
}

// The span among an object's leaves at `offset`.
static inline struct span *object_span(const struct object *object, size_t offset)
{
    return (struct span *)(object->bytes + offset);
}
