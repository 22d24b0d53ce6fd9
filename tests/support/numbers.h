// Seeded data for the tests of the algorithms.
#pragma once

#include <jitkiln/algorithms.h>

#include "fixture.h"

// x -> scale * x + shift, modulo 2^32. Composing these is associative but not commutative.
struct affine {
    uint32_t scale, shift;
};

static inline struct affine compose(struct affine first, struct affine second)
{
    return (struct affine){first.scale * second.scale, first.shift * second.scale + second.shift};
}

// Declares `affine`, and `bulky`, a struct too large for any fast path whose first member is `key`.
// Returns the functor that composes.
jk_arg use_structs(void);

struct bulky {
    int32_t key;
    int32_t rest[39];
};

// The next of a list of sizes around the boundaries of runs, warps, tiles and groups of tiles, for
// elements of which `tile` make a tile. False at its end. Start with `*place` at 0.
bool next_size(size_t tile, size_t *place, size_t *size);

// `count` random elements of `bytes` each, whose first byte is below `bound`. Unless `bound` is
// 256, the rest are zero.
void *random_elements(uint64_t *seed, size_t count, size_t bytes, unsigned bound);

struct affine *random_affines(uint64_t *seed, size_t count);

// A vector of these elements that, one time in three, starts off a 16-byte boundary.
jk_vector *loosely_placed(uint64_t *seed, const char *type, size_t count, const void *host);

#define assert_bytes(vector, host, count)                                                          \
    cr_assert(memcmp(read_all(vector), host, (count) * jk_vector_element_bytes(vector)) == 0,      \
              "%zu elements of %s differ", (size_t)(count), jk_vector_type(vector))

#define OPERATOR(name) jk_arg_operator(JK_##name)
