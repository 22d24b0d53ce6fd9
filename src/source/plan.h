// The form in which a loop is compiled. src/shape decides it; unit.c writes it out.
#pragma once

#include <sys/param.h>

#include <jitkiln.h>

// A loop with more spans than this among its arguments is always plain.
enum { MAX_PLANNED_SPANS = 62 };

// Tiled and packed loops are compiled for this, and most plain launches use it too.
enum { LOOP_BLOCK_SIZE = 256 };

// A stencil over a flat image reads rows that lie far from its own element. This many can be
// packed.
enum { MAX_ROWS = 8 };

// Only the first value leaves can give a pitch, and no row is further off than this.
enum { MAX_PITCH_LEAVES = 32, MAX_ROW_DISTANCE = 1 << 24 };

enum staging {
    STAGING_NONE,   // The body reaches memory itself.
    STAGING_READ,   // A thread's elements and their neighbours are loaded into registers first.
    STAGING_WRITE,  // Likewise, and those that the body touched are stored afterwards.
    STAGING_SKEWED, // As STAGING_READ, for a span that is not aligned like the others.
};

struct span_plan {
    uint8_t same_as; // The first span with this one's address and element type; often itself.
    uint8_t staging;
    uint8_t before, after; // How far the body reads to either side of its place in a row.
};

// No padding, so that plans can be compared and hashed as memory.
struct plan {
    uint8_t shape; // A jk_shape.
    uint8_t per_thread;
    uint8_t no_alias; // No memory that one span writes is reached by another route.
    uint8_t bound;    // Which value leaf, from 1, a packed stencil takes for its `n`; or 0.
    struct span_plan spans[MAX_PLANNED_SPANS];
    int32_t rows[MAX_ROWS]; // Their distances from the index, and then zeros.
    // The distance between rows, if arguments give it. It is compiled in for those value leaves, a
    // bit for each.
    int32_t pitch;
    uint32_t pitch_leaves;
    uint32_t clamps; // A packed stencil holds its indices to the edges with min or max.
};

#define PLAIN_PLAN ((struct plan){.shape = JK_SHAPE_PLAIN, .per_thread = 1})

// The furthest that a packed body reads from its place in a row.
static inline int plan_reach(const struct plan *plan, size_t span_count)
{
    int reach = 0;
    for (const struct span_plan *span = plan->spans; span < plan->spans + span_count; span++) {
        reach = MAX(reach, MAX(span->before, span->after));
    }
    return reach;
}
