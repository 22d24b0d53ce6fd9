// The range of a loop with several indices.
#pragma once

#include "base/error.h"

enum { MAX_INDICES = 4 };

// jk::box in builtin_headers/jitkiln/box.h, which has just `rank` axes.
struct box {
    struct axis {
        int64_t begin;
        uint64_t extent, reciprocal;
    } axes[MAX_INDICES];
    size_t rank;
    int64_t count; // Of its points.
};

// `begin` may be NULL, for zeroes.
jk_status box_read(size_t rank, const int64_t *begin, const int64_t *end, struct box *box);

// Calls `run` for each of the parts, of under 2^32 points, that make up the box. It is called once
// for an empty one.
typedef jk_status box_part_fn(const struct box *part, void *job);
jk_status box_split(struct box box, box_part_fn *run, void *job);
