#include "api/object/object.h"

#include <stdlib.h>
#include <string.h>

jk_status object_create(const struct type *type, struct object *object)
{
    // The slack lets a whole `struct span` be addressed even where the type leaves out its label.
    size_t count = type->span_count;
    struct storage **storages = calloc(1, count * sizeof *storages + type->bytes + sizeof(int64_t));
    if (!storages)
        return fail_memory();
    *object = (struct object){type, (char *)(storages + count), storages};
    return JK_OK;
}

void object_free(struct object *object)
{
    for (size_t i = 0; object->storages && i < object->type->span_count; i++)
        storage_release(object->storages[i]);
    free(object->storages);
}

void object_fill(struct object *object, size_t offset, size_t first_span, const struct object *part)
{
    memcpy(object->bytes + offset, part->bytes, part->type->bytes);
    for (size_t i = 0; i < part->type->span_count; i++)
        object->storages[first_span + i] = storage_retain(part->storages[i]);
}

jk_status object_copy(const struct object *original, struct object *copy)
{
    jk_status status = object_create(original->type, copy);
    if (status == JK_OK && original->bytes)
        object_fill(copy, 0, 0, original);
    return status;
}
