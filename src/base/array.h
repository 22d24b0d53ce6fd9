// Growable arrays: any struct with `items`, `count` and `capacity`. A zeroed one is empty.
#pragma once

#include <stddef.h>

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

#define ARRAY_OF(type)                                                                             \
    struct {                                                                                       \
        typeof(type) *items;                                                                       \
        size_t count, capacity;                                                                    \
    }

// Appends a value, and yields false if there is no memory.
#define array_push(array, ...)                                                                     \
    (array_reserve(&(array)->items, &(array)->capacity, (array)->count + 1,                        \
                   sizeof *(array)->items) &&                                                      \
     ((array)->items[(array)->count++] = (__VA_ARGS__), true))

bool array_reserve(void *items_pointer, size_t *capacity, size_t needed, size_t item_bytes);

// A list of strings that it owns.
struct strings {
    char **items;
    size_t count, capacity;
};

// Takes `string`, which may be the NULL of a failed allocation. False if there is no memory.
bool strings_take(struct strings *strings, char *string);
bool strings_add(struct strings *strings, const char *string);
bool strings_contain(const struct strings *strings, const char *string);
void strings_free(struct strings *strings);
