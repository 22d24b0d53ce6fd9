#include <stdlib.h>
#include <string.h>

#include "api/context.h"
#include "source/input.h"

// Maps a key to a type: either the hash of the type itself, or of one way to spell it.
struct type_entry {
    struct type_entry *next;
    struct hash key;
    const struct type *type;
    struct type own; // Followed by its name.
};

static const struct type *find(struct types *types, struct hash key)
{
    struct type_entry *entry = types->buckets[key.low % TYPE_BUCKETS];
    while (entry && !hash_equal(entry->key, key))
        entry = entry->next;
    return entry ? entry->type : NULL;
}

// Takes `entry`, and yields the type under its key, which another thread may have added first.
static const struct type *add(struct types *types, struct type_entry *entry)
{
    pthread_mutex_lock(&types->lock);
    const struct type *type = find(types, entry->key);
    if (type) {
        free(entry);
    } else {
        type = entry->type;
        entry->next = types->buckets[entry->key.low % TYPE_BUCKETS];
        types->buckets[entry->key.low % TYPE_BUCKETS] = entry;
    }
    pthread_mutex_unlock(&types->lock);
    return type;
}

void types_free(struct types *types)
{
    for (size_t i = 0; i < TYPE_BUCKETS; i++)
        for (struct type_entry *entry; (entry = types->buckets[i]); free(entry))
            types->buckets[i] = entry->next;
}

// The table's own copy of `model`.
static jk_status intern(struct types *types, const struct type *model, const struct type **type)
{
    struct hash key = {0};
    type_hash(model, &key);
    if ((*type = find(types, key)))
        return JK_OK;

    size_t name_bytes = strlen(model->name) + 1;
    struct type_entry *entry = malloc(sizeof *entry + name_bytes);
    if (!entry)
        return fail_memory();
    *entry = (struct type_entry){.key = key, .type = &entry->own, .own = *model};
    entry->own.name = memcpy(entry + 1, model->name, name_bytes);
    *type = add(types, entry);
    return JK_OK;
}

static jk_status learn(jk_context *context, const char *name, const struct type **type)
{
    if ((*type = type_scalar_named(name)))
        return JK_OK;

    struct type model;
    if (!type_from_name(name, &model)) {
        struct layout layout;
        model = (struct type){.name = name, .needs = text_needs(name) | NEEDS_USER_CODE};
        jk_status status = layout_query(context, &model, NULL, &layout);
        if (status != JK_OK)
            return status;
        model.bytes = layout.bytes;
        model.alignment = layout.alignment;
    }
    return intern(&context->types, &model, type);
}

jk_status type_named(jk_context *context, const char *name, const struct type **type)
{
    struct hash key = hash_bytes(name, strnlen(name, MAX_NAME_BYTES + 1));
    key.high += context->code.revision;
    if ((*type = find(&context->types, key)))
        return JK_OK;

    char *clean;
    jk_status status = input_type_name(name, &clean);
    if (status == JK_OK)
        status = learn(context, clean, type);
    free(clean);
    if (status != JK_OK)
        return status;

    struct type_entry *entry = malloc(sizeof *entry);
    if (!entry)
        return fail_memory();
    *entry = (struct type_entry){.key = key, .type = *type};
    add(&context->types, entry);
    return JK_OK;
}

static jk_status intern_span(jk_context *context, const struct type *element,
                             const struct type *frozen, const struct type **type)
{
    char *name = string_format("jk::span<%s%s>", element->name, frozen ? "" : " const");
    struct type model = {.kind = TYPE_SPAN,
                         .needs = element->needs,
                         .name = name,
                         .bytes =
                             context->debug ? sizeof(struct span) : offsetof(struct span, label),
                         .alignment = _Alignof(struct span),
                         .element = element,
                         .read_only = !frozen,
                         .frozen = frozen,
                         .span_count = 1};
    jk_status status = name ? intern(&context->types, &model, type) : fail_memory();
    free(name);
    return status;
}

jk_status type_span(jk_context *context, const struct type *element, const struct type **type)
{
    const struct type *frozen;
    jk_status status = intern_span(context, element, NULL, &frozen);
    return status == JK_OK ? intern_span(context, element, frozen, type) : status;
}

jk_status jk_type_layout(jk_context *context, const char *type, size_t *bytes, size_t *alignment)
{
    REQUIRE(context);
    REQUIRE(type);
    const struct type *found;
    jk_status status = type_named(context, type, &found);
    if (status == JK_OK && bytes)
        *bytes = found->bytes;
    if (status == JK_OK && alignment)
        *alignment = found->alignment;
    return finish(status);
}
