// What a loop's body does with memory, read from the PTX of its plain shape. Compiled code shows
// every route that the source could hide behind macros, references, casts and calls.
#pragma once

#include "source/plan.h"
#include "source/type.h"

// How the addresses of a span's accesses depend on the loop's index. With two indices, that stands
// for the first * the pitch + the second.
enum pattern {
    PATTERN_UNUSED,
    PATTERN_NEAR,     // Always the index, or one of the rows, plus a small constant.
    PATTERN_LOOKUP,   // Fixed, or computed from loaded data, so no shape makes them coalesce.
    PATTERN_COMPUTED, // Anything else. Adjacent iterations are likely to touch adjacent memory.
};

// The pattern of two sets of accesses taken together.
static inline enum pattern pattern_join(enum pattern left, enum pattern right)
{
    if (left == PATTERN_UNUSED || right == PATTERN_UNUSED)
        return left == PATTERN_UNUSED ? right : left;
    return left == right ? left : PATTERN_COMPUTED;
}

struct access {
    enum pattern pattern;
    bool written;
    bool pinned; // Atomic or volatile, or the address itself is used as a value.
    bool has_rows;
    uint8_t before, after; // The reach of PATTERN_NEAR, in elements.
};

// The index + pitches * the pitch + offset, in elements.
struct row_facts {
    int32_t pitches, offset;
};

struct facts {
    // Too long to read, or it would notice other iterations on its thread (a barrier, an exit).
    bool plain_only;
    bool opaque;            // It reaches memory by a route that is not a span.
    bool changes_variables; // It may write a __device__ or static variable, if there is one.
    bool clamps;            // It takes the min or max of an index and a fixed limit.
    bool has_two_indices;
    bool has_loops;
    bool branches_on_data; // On what it has loaded, so it may skip most of its accesses.
    size_t instructions;
    struct access spans[MAX_PLANNED_SPANS];
    size_t row_count;
    struct row_facts rows[MAX_ROWS];
    uint32_t pitch_leaves; // A bit for each value leaf that is used as the pitch.
};

// `types` are the loop's `count` argument types, which have at most MAX_PLANNED_SPANS spans in all.
jk_status facts_read(const char *ptx, const char *entry, size_t index_count,
                     const struct type *const *types, size_t count, struct facts *facts);

// Whether a packed entry point came out as intended, with its staged elements in registers.
bool facts_confirm_packed(const char *ptx, const char *entry);
