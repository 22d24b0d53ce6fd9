#include "api/object.h"

#include <stdlib.h>
#include <string.h>

struct object *object_create(jk_context *context, const struct type *type)
{
    // The slack lets a whole `struct span` be addressed even where the type leaves out its label.
    size_t storage_bytes = type->span_count * sizeof(struct storage *);
    struct object *object =
        calloc(1, sizeof *object + storage_bytes + type->bytes + sizeof(int64_t));
    if (!object)
        return NULL;
    object->context = context;
    object->type = type;
    object->storages = (struct storage **)(object + 1);
    object->bytes = (char *)object->storages + storage_bytes;
    return object;
}

void object_destroy(struct object *object)
{
    for (size_t i = 0; object && i < object->type->span_count; i++)
        storage_release(object->storages[i]);
    free(object);
}

void object_fill(struct object *object, size_t offset, size_t first_span, const struct object *part)
{
    memcpy(object->bytes + offset, part->bytes, part->type->bytes);
    for (size_t i = 0; i < part->type->span_count; i++)
        object->storages[first_span + i] = storage_retain(part->storages[i]);
}
