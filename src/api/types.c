#include <stdlib.h>
#include <string.h>

#include "api/context.h"
#include "source/input.h"

// Maps a key to a type: the hash of the type itself or of one way to spell it, or for a span the
// address of its element's type. The entries of a bucket form a trie on the rest of the key's bits,
// which grows without moving anything under a reader.
struct type_entry {
    struct type_entry *_Atomic children[2];
    struct hash key;
    const struct type *type;
    struct type own; // Followed by what it points to.
};

// Where the entry for `key` is, or would be added.
static struct type_entry *_Atomic *place_of(struct types *types, struct hash key,
                                            struct type_entry **entry)
{
    struct type_entry *_Atomic *place = &types->buckets[key.low % TYPE_BUCKETS];
    for (uint64_t bits = key.low / TYPE_BUCKETS;
         (*entry = *place) && !hash_equal((*entry)->key, key); bits /= 2)
        place = &(*entry)->children[bits % 2];
    return place;
}

static const struct type *find(struct types *types, struct hash key)
{
    struct type_entry *entry;
    place_of(types, key, &entry);
    return entry ? entry->type : NULL;
}

// Takes `entry`, and yields the type under its key, which another thread may have added first.
static const struct type *add(struct types *types, struct type_entry *entry)
{
    struct type_entry *earlier;
    pthread_mutex_lock(&types->lock);
    struct type_entry *_Atomic *place = place_of(types, entry->key, &earlier);
    if (earlier)
        free(entry);
    else
        *place = entry;
    pthread_mutex_unlock(&types->lock);
    return (earlier ? earlier : entry)->type;
}

static void free_trie(struct type_entry *entry)
{
    if (!entry)
        return;
    free_trie(entry->children[0]);
    free_trie(entry->children[1]);
    free(entry);
}

void types_free(struct types *types)
{
    for (size_t i = 0; i < TYPE_BUCKETS; i++)
        free_trie(types->buckets[i]);
}

static void *keep(char **space, const void *from, size_t bytes)
{
    void *kept = from ? memcpy(*space, from, bytes) : NULL;
    *space += bytes;
    return kept;
}

static size_t string_bytes(const char *string)
{
    return string ? strlen(string) + 1 : 0;
}

static jk_status add_alias(struct types *types, struct hash key, const struct type *type)
{
    struct type_entry *entry = malloc(sizeof *entry);
    if (!entry)
        return fail_memory();
    *entry = (struct type_entry){.key = key, .type = type};
    add(types, entry);
    return JK_OK;
}

// The key under which a record of plain data can be found by its name.
static struct hash record_key(const char *name)
{
    struct hash key = {};
    hash_add_string(&key, name);
    return key;
}

jk_status type_intern(jk_context *context, const struct type *model, const struct type **type)
{
    struct type own = *model;
    if (own.element)
        type_hash(own.element, &own.contents);
    for (size_t i = 0; i < own.member_count; i++)
        type_hash(own.members[i].type, &own.contents);
    struct hash key = {};
    type_hash(&own, &key);
    if ((*type = find(&context->types, key)))
        return JK_OK;

    size_t sizes[] = {own.member_count * sizeof(struct part), own.leaf_count * sizeof(struct part),
                      string_bytes(own.name), string_bytes(own.template_name),
                      string_bytes(own.definition)};
    struct type_entry *entry =
        malloc(sizeof *entry + sizes[0] + sizes[1] + sizes[2] + sizes[3] + sizes[4]);
    if (!entry)
        return fail_memory();
    char *space = (char *)(entry + 1);
    own.members = keep(&space, own.members, sizes[0]);
    own.leaves = keep(&space, own.leaves, sizes[1]);
    own.name = keep(&space, own.name, sizes[2]);
    own.template_name = keep(&space, own.template_name, sizes[3]);
    own.definition = keep(&space, own.definition, sizes[4]);
    *entry = (struct type_entry){.key = key, .type = &entry->own, .own = own};
    *type = add(&context->types, entry);

    bool is_data = own.kind == TYPE_RECORD && !own.span_count && !own.element;
    return is_data ? add_alias(&context->types, record_key((*type)->name), *type) : JK_OK;
}

static jk_status learn(jk_context *context, const char *name, const struct type **type)
{
    if ((*type = type_scalar_named(name)) || (*type = find(&context->types, record_key(name))))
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
    return type_intern(context, &model, type);
}

jk_status type_named(jk_context *context, const char *name, const struct type **type)
{
    struct hash key = hash_bytes(name, strnlen(name, MAX_NAME_BYTES + 1));
    key.low += context->code.revision;
    if ((*type = find(&context->types, key)))
        return JK_OK;

    char *clean;
    jk_status status = input_type_name(name, &clean);
    if (status == JK_OK)
        status = learn(context, clean, type);
    free(clean);
    return status == JK_OK ? add_alias(&context->types, key, *type) : status;
}

static jk_status intern_span(jk_context *context, const struct type *element,
                             const struct type *frozen, const struct type **type)
{
    struct type model = {.kind = TYPE_SPAN,
                         .needs = element->needs,
                         .bytes =
                             context->debug ? sizeof(struct span) : offsetof(struct span, label),
                         .alignment = alignof(struct span),
                         .element = element,
                         .read_only = !frozen,
                         .frozen = frozen,
                         .span_count = 1};
    struct text name = {};
    type_spell(&model, "span", &name);
    model.name = text_string(&name);
    jk_status status = name.failed ? fail_memory() : type_intern(context, &model, type);
    text_free(&name);
    return status;
}

jk_status type_span(jk_context *context, const struct type *element, const struct type **type)
{
    struct hash key = {(uintptr_t)element / sizeof *element, (uintptr_t)element};
    if ((*type = find(&context->types, key)))
        return JK_OK;

    const struct type *frozen;
    jk_status status = intern_span(context, element, NULL, &frozen);
    if (status == JK_OK)
        status = intern_span(context, element, frozen, type);
    return status == JK_OK ? add_alias(&context->types, key, *type) : status;
}
