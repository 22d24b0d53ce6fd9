#include "base/table.h"

#include <stdlib.h>

enum { FIRST_CAPACITY = 16 };

struct table_slot {
    struct hash key;
    size_t value;
};

// The key's slot, or the empty one that it would take.
static struct table_slot *slot_of(const struct table *table, struct hash key)
{
    for (size_t at = key.low;; at++) {
        struct table_slot *slot = &table->slots[at & (table->capacity - 1)];
        if (!slot->value || hash_equal(slot->key, key))
            return slot;
    }
}

static bool grow(struct table *table)
{
    struct table grown = *table;
    grown.capacity = table->capacity ? 2 * table->capacity : FIRST_CAPACITY;
    grown.slots = calloc(grown.capacity, sizeof *grown.slots);
    if (!grown.slots)
        return false;
    for (size_t i = 0; i < table->capacity; i++)
        if (table->slots[i].value)
            *slot_of(&grown, table->slots[i].key) = table->slots[i];
    free(table->slots);
    *table = grown;
    return true;
}

size_t table_get(const struct table *table, struct hash key)
{
    return table->count ? slot_of(table, key)->value : 0;
}

bool table_reserve(struct table *table)
{
    return table->count < table->capacity / 2 || grow(table);
}

bool table_set(struct table *table, struct hash key, size_t value)
{
    if (!table_reserve(table))
        return false;
    struct table_slot *slot = slot_of(table, key);
    table->count += !slot->value;
    *slot = (struct table_slot){key, value};
    return true;
}

void table_free(struct table *table)
{
    free(table->slots);
    *table = (struct table){};
}
