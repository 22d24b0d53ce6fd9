#include "api/tune/backup.h"

#include <stdlib.h>

#include "source/lexer.h"

// All but the likes of `const float *` and `float const *`.
static bool is_writable_pointer(const char *type_name)
{
    int stars = 0;
    bool is_const = false;
    struct lexer lexer = {type_name, type_name};
    for (struct token token; (token = lexer_next(&lexer)).kind != TOKEN_END;) {
        stars += token_is(token, "*");
        is_const |= !stars && token_is(token, "const");
    }
    return stars > is_const;
}

static const struct type *find_writable_pointer(const struct type *type)
{
    if (type->kind == TYPE_VALUE)
        return is_writable_pointer(type->name) ? type : NULL;
    const struct type *found =
        type->kind == TYPE_SPAN ? find_writable_pointer(type->element) : NULL;
    for (size_t i = 0; i < type->member_count && !found; i++)
        found = find_writable_pointer(type->members[i].type);
    return found;
}

jk_status backup_check(const struct type *type, const char *name)
{
    const struct type *pointer = find_writable_pointer(type);
    if (pointer)
        return fail(JK_ERROR_ARGUMENT,
                    "%s holds a %s, and what trial launches write through it cannot be undone; "
                    "make it a pointer to const, or use jk_vector_wrap",
                    name, pointer->name);
    return JK_OK;
}

static jk_status save(struct backup *backup, void *address, size_t bytes, struct storage *original)
{
    for (size_t i = 0; i < backup->spans.count; i++)
        if (backup->spans.items[i].address == address && backup->spans.items[i].bytes >= bytes)
            return JK_OK;

    struct storage *copy;
    struct device *device = backup->device;
    jk_status status = storage_create(device, backup->stream, bytes, &copy);
    if (status != JK_OK)
        return fail(status, "cannot back up a vector: %s", jk_last_error());
    status = device->ops->copy(device, backup->stream, copy->address, address, bytes);
    if (status == JK_OK &&
        !array_push(&backup->spans, (struct saved_span){address, bytes, original, copy}))
        status = fail_memory();

    if (status == JK_OK)
        storage_retain(original);
    else
        storage_release(copy);
    return status;
}

jk_status backup_add(struct backup *backup, const struct object *object)
{
    jk_status status = object_use(object, backup->stream);
    for (size_t i = 0, spans = 0; i < type_leaf_count(object->type) && status == JK_OK; i++) {
        struct part leaf = type_leaf(object->type, i);
        if (leaf.type->kind != TYPE_SPAN)
            continue;
        const struct span *span = object_span(object, leaf.offset);
        struct storage *storage = object->storages[spans++];
        if (span->count && !leaf.type->read_only)
            status = save(backup, span->address, (size_t)span->count * leaf.type->element->bytes,
                          storage);
    }
    return status;
}

jk_status backup_add_constants(struct backup *backup, const struct image *image)
{
    struct constants *constants = &image->context->constants;
    jk_status status = JK_OK;
    pthread_rwlock_rdlock(&constants->lock);
    for (size_t i = 0; i < image->constants.count && status == JK_OK; i++) {
        const struct constant *constant =
            &constants->list.items[image->constants.items[i].position];
        status = backup_check(constant->value.type, constant->name);
        if (status == JK_OK)
            status = backup_add(backup, &constant->value);
    }
    pthread_rwlock_unlock(&constants->lock);
    return status;
}

jk_status backup_restore(const struct backup *backup)
{
    jk_status status = JK_OK;
    for (size_t i = 0; i < backup->spans.count && status == JK_OK; i++) {
        struct saved_span span = backup->spans.items[i];
        status = backup->device->ops->copy(backup->device, backup->stream, span.address,
                                           span.copy->address, span.bytes);
    }
    return status;
}

void backup_free(struct backup *backup)
{
    for (size_t i = 0; i < backup->spans.count; i++) {
        storage_release(backup->spans.items[i].original);
        storage_release(backup->spans.items[i].copy);
    }
    free(backup->spans.items);
}
