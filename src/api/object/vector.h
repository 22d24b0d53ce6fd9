// Vectors and views, as the other public objects see them.
#pragma once

#include "api/object/object.h"

struct jk_vector {
    jk_context *context; // Retained.
    struct object object;
    int64_t count;
    // The streams for which object_use has nothing to do, within a launch's easy reach. None for a
    // view.
    const _Atomic uint64_t *ready_streams;
};

// A vector that borrows the context and the object.
jk_vector vector_of(jk_context *context, struct object object, int64_t count);

// Puts an object behind a public handle, or frees it.
jk_status vector_adopt(jk_context *context, struct object object, int64_t count,
                       jk_vector **vector);

// The type of a vector of `count` elements, unless there can be no such vector.
jk_status vector_type(jk_context *context, const struct type *element, size_t count,
                      const struct type **type);

// A vector of that type over some memory. It retains `storage`, which may be NULL.
jk_status vector_over(jk_context *context, const struct type *type, void *address, size_t count,
                      struct storage *storage, jk_vector **vector);

// jk_vector_create, for a type that has been looked up.
jk_status vector_create(jk_context *context, const struct type *element, size_t count,
                        const void *host, jk_vector **vector);

jk_status vector_check_range(const jk_vector *vector, size_t first, size_t count);

static inline bool vector_is_view(const jk_vector *vector)
{
    return vector->object.type->kind != TYPE_SPAN;
}

// Whether a launch can take it for this type, with nothing to order on the stream that has this
// bit. Another context's vector has another type.
static inline bool vector_is_ready(const jk_vector *vector, const struct type *type,
                                   uint64_t stream_bit)
{
    return USUALLY(vector) && USUALLY(vector->object.type == type) &&
           USUALLY(*vector->ready_streams & stream_bit);
}

static inline void *vector_element_address(const jk_vector *vector, size_t index)
{
    return (void *)((uintptr_t)jk_vector_address(vector) + index * jk_vector_element_bytes(vector));
}
