// A map from hashes to numbers above 0. A zeroed one is empty.
#pragma once

#include "base/hash.h"

struct table {
    struct table_slot *slots;
    size_t count, capacity;
};

// 0 if the key is not there.
size_t table_get(const struct table *table, struct hash key);

// Adds or replaces. False if there is no memory.
bool table_set(struct table *table, struct hash key, size_t value);

// Makes room, so that the next table_set cannot fail. False if there is no memory.
bool table_reserve(struct table *table);

void table_free(struct table *table);
