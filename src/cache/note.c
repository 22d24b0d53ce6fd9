#include "cache/note.h"

#include "cache/internal.h"

static struct hash key_of(const struct cache *cache, struct hash subject)
{
    struct hash key = cache->salt;
    hash_add_string(&key, "note");
    hash_add(&key, &subject, sizeof subject);
    return key;
}

void note_save(struct cache *cache, struct hash subject, const char *name, const void *value,
               size_t bytes)
{
    char *callers_error = error_take();
    struct entry entry = {manifest_create((struct reader){.at = ""}, NULL),
                          binary_create(value, bytes, "", "")};
    if (entry.manifest && entry.binary)
        cache_keep(cache, &(struct program){.name = name}, key_of(cache, subject), entry);
    entry_release(&entry);
    error_restore(callers_error);
}

bool note_load(struct cache *cache, struct hash subject, void *value, size_t bytes)
{
    struct hash key = key_of(cache, subject);
    struct entry entry = memory_get(&cache->memory, key);
    if (!entry.binary && cache->store.dir && !store_load(&cache->store, key, &entry))
        memory_put(&cache->memory, key, entry);

    bool found = entry.binary && entry.binary->code_bytes == bytes;
    if (found)
        memcpy(value, entry.binary->code, bytes);
    entry_release(&entry);
    return found;
}
