#include "cache/memory.h"

#include <string.h>

static struct memory_slot *find(struct memory *memory, struct hash key)
{
    for (size_t i = 0; i < memory->count; i++)
        if (hash_equal(memory->slots[i].key, key))
            return &memory->slots[i];
    return NULL;
}

static struct memory_slot *least_recent(struct memory *memory)
{
    struct memory_slot *oldest = memory->slots;
    for (size_t i = 1; i < memory->count; i++)
        if (memory->slots[i].used_at < oldest->used_at)
            oldest = &memory->slots[i];
    return oldest;
}

static void drop(struct memory *memory, struct memory_slot *slot)
{
    memory->bytes -= slot->bytes;
    entry_release(&slot->entry);
    *slot = memory->slots[--memory->count];
}

struct entry memory_get(struct memory *memory, struct hash key)
{
    struct entry entry = {};
    pthread_mutex_lock(&memory->lock);
    struct memory_slot *slot = find(memory, key);
    if (slot) {
        slot->used_at = ++memory->clock;
        entry = entry_retain(slot->entry);
    }
    pthread_mutex_unlock(&memory->lock);
    return entry;
}

void memory_put(struct memory *memory, struct hash key, struct entry entry)
{
    size_t bytes = entry.manifest->list.left;
    if (entry.binary)
        bytes += entry.binary->code_bytes + strlen(entry.binary->ptx);

    pthread_mutex_lock(&memory->lock);
    struct memory_slot *replaced = find(memory, key);
    if (replaced)
        drop(memory, replaced);
    if (bytes <= MEMORY_MAX_BYTES) {
        while (memory->count == MEMORY_MAX_ENTRIES || memory->bytes + bytes > MEMORY_MAX_BYTES)
            drop(memory, least_recent(memory));
        memory->slots[memory->count++] =
            (struct memory_slot){key, entry_retain(entry), bytes, ++memory->clock};
        memory->bytes += bytes;
    }
    pthread_mutex_unlock(&memory->lock);
}

void memory_clear(struct memory *memory)
{
    pthread_mutex_lock(&memory->lock);
    while (memory->count)
        drop(memory, memory->slots);
    pthread_mutex_unlock(&memory->lock);
}
