#include "base/hash.h"

#include <string.h>

// Compiled in, so that the library has no run-time dependency beyond libc.
#ifndef __clang_analyzer__
#define XXH_INLINE_ALL
#endif
#include <xxhash.h>

struct hash hash_bytes(const void *bytes, size_t count)
{
    XXH128_hash_t hash = XXH3_128bits(bytes, count);
    return (struct hash){hash.low64, hash.high64};
}

struct hash hash_string(const char *string)
{
    return hash_bytes(string, strlen(string));
}

void hash_add(struct hash *hash, const void *bytes, size_t count)
{
    struct hash pair[2] = {*hash, hash_bytes(bytes, count)};
    *hash = hash_bytes(pair, sizeof pair);
}

void hash_add_string(struct hash *hash, const char *string)
{
    hash_add(hash, string, strlen(string));
}

void hash_add_number(struct hash *hash, uint64_t number)
{
    hash_add(hash, &number, sizeof number);
}
