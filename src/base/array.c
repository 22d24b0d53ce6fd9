#include "base/array.h"

#include <stdlib.h>
#include <string.h>

bool array_reserve(void *items_pointer, size_t *capacity, size_t needed, size_t item_bytes)
{
    if (needed <= *capacity)
        return true;
    size_t grown = needed > 2 * *capacity ? needed : 2 * *capacity;

    void *items;
    memcpy(&items, items_pointer, sizeof items);
    items = reallocarray(items, grown, item_bytes);
    if (!items)
        return false;
    memcpy(items_pointer, &items, sizeof items);
    *capacity = grown;
    return true;
}

bool strings_take(struct strings *strings, char *string)
{
    if (string && array_push(strings, string))
        return true;
    free(string);
    return false;
}

bool strings_add(struct strings *strings, const char *string)
{
    return strings_take(strings, strdup(string));
}

bool strings_contain(const struct strings *strings, const char *string)
{
    for (size_t i = 0; i < strings->count; i++)
        if (strcmp(strings->items[i], string) == 0)
            return true;
    return false;
}

void strings_free(struct strings *strings)
{
    for (size_t i = 0; i < strings->count; i++)
        free(strings->items[i]);
    free(strings->items);
    *strings = (struct strings){};
}
