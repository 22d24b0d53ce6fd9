// Picks the plan for one launch of a loop, from its length, its vectors' addresses and its facts.
#pragma once

#include "device/device.h"
#include "shape/facts.h"

// Where a span lies.
struct extent {
    uintptr_t address;
    int64_t count;
    const struct type *element;
};

// The box of a loop with two indices. Zeroed for any other loop, and where only a count is known.
struct plane {
    int64_t top, left;
    uint64_t rows, columns;
};

// A packed loop runs over the elements from the first point to the last, skipping those outside.
static inline struct range plane_range(struct plane plane, int32_t pitch)
{
    return (struct range){plane.top * pitch + plane.left,
                          (plane.rows - 1) * (uint64_t)pitch + plane.columns};
}

struct situation {
    int64_t begin;
    uint64_t count;
    struct plane plane;
    jk_shape wanted;
    jk_shape ceiling; // Any shape above this one has failed to build.
    uint8_t bound; // The first value leaf, from 1, that is an integer near the range's end; or 0.
    size_t span_count; // At most MAX_PLANNED_SPANS.
    struct extent spans[MAX_PLANNED_SPANS];
    int32_t pitches[MAX_PITCH_LEAVES]; // The one that each value leaf could give, or 0.
};

// Up to about two waves of a large GPU's threads, nothing beats the plain shape.
enum { MAX_PLAIN_COUNT = 1 << 19 };

// Below this, a plain launch has too few blocks for their size to matter.
enum { MIN_BALANCED_COUNT = 1 << 16 };

// For a plain launch of a function with this many registers for each thread.
int plain_block_size(uint64_t count, int multiprocessors, int registers);

static inline bool count_allows_shapes(uint64_t count, jk_shape wanted)
{
    return wanted == JK_SHAPE_AUTO ? count > MAX_PLAIN_COUNT : wanted != JK_SHAPE_PLAIN;
}

static inline bool situation_allows_shapes(const struct situation *situation)
{
    return situation->ceiling > JK_SHAPE_PLAIN &&
           count_allows_shapes(situation->count, situation->wanted);
}

// With no facts yet the plan is a guess, which must not be launched. Its program has a plain entry
// point, to read the facts from and choose again.
struct plan plan_choose(const struct situation *situation, const struct facts *facts);
