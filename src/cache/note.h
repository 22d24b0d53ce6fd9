// A few bytes that were costly to find, such as a tuned choice, kept beside the binaries. A note is
// an entry like any other, so it is checked, trusted and evicted as they are. Both calls are best
// effort, and leave the last error alone.
#pragma once

#include "cache/cache.h"

// `subject` need not cover the compiler or the target. `name` is what a listing shows.
void note_save(struct cache *cache, struct hash subject, const char *name, const void *value,
               size_t bytes);

// False unless there is a note of that size.
bool note_load(struct cache *cache, struct hash subject, void *value, size_t bytes);
