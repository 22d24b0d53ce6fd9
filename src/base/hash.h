// 128-bit content hashes (XXH3).
#pragma once

#include <stddef.h>
#include <stdint.h>

struct hash {
    uint64_t low, high;
};

struct hash hash_bytes(const void *bytes, size_t count);
struct hash hash_string(const char *string);

// Fold one more field into a running hash, which starts zeroed. Fields keep their boundaries, so
// "ab", "c" and "a", "bc" differ.
void hash_add(struct hash *hash, const void *bytes, size_t count);
void hash_add_string(struct hash *hash, const char *string);
void hash_add_number(struct hash *hash, uint64_t number);

static inline bool hash_equal(struct hash left, struct hash right)
{
    return left.low == right.low && left.high == right.high;
}
