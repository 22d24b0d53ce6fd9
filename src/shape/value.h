// What facts.c knows of a register, and the arithmetic on that.
#pragma once

#include "source/plan.h"

// Where a value may come from: one bit for each span's pointer, and these.
#define FROM_VARIABLE (UINT64_C(1) << MAX_PLANNED_SPANS)
#define FROM_ELSEWHERE (FROM_VARIABLE << 1)

// What a value depends on besides its pointer, the index and constants.
enum { TERM_ARGUMENT = 1, TERM_LOADED = 2, TERM_TANGLED = 4 };

// pointer + scale * index + multiple * argument + offset + terms. With no origins, nothing has been
// assigned yet.
struct value {
    uint64_t origins;
    uint64_t scale, multiple, offset; // Unsigned, to wrap as the device does.
    unsigned argument;                // A value leaf from 1, or 0.
    unsigned terms;
};

static inline struct value number(unsigned terms)
{
    return (struct value){.origins = FROM_ELSEWHERE, .terms = terms};
}

static inline bool is_constant(struct value value)
{
    return value.origins == FROM_ELSEWHERE && !value.scale && !value.argument && !value.terms;
}

// The terms of a result that depends on `value` in some way that is not tracked.
static inline unsigned tangle(struct value value)
{
    return value.terms | (value.scale ? TERM_TANGLED : TERM_ARGUMENT);
}

static inline struct value either(struct value left, struct value right)
{
    if (!left.origins || !right.origins)
        return left.origins ? left : right;
    left.origins |= right.origins;
    left.terms |= right.terms;
    if (left.scale != right.scale || left.offset != right.offset ||
        left.argument != right.argument || left.multiple != right.multiple)
        left.terms |= tangle(left) | tangle(right);
    return left;
}

static inline struct value sum(struct value left, struct value right)
{
    if (!left.origins || !right.origins)
        return (struct value){0};
    // A pointer plus a number is that pointer's; only two numbers can make an address of their own.
    uint64_t elsewhere = left.origins & right.origins & FROM_ELSEWHERE;
    bool mixes = left.argument && right.argument && left.argument != right.argument;
    return (struct value){.origins = ((left.origins | right.origins) & ~FROM_ELSEWHERE) | elsewhere,
                          .scale = left.scale + right.scale,
                          .multiple = left.multiple + right.multiple,
                          .offset = left.offset + right.offset,
                          .argument = left.argument ? left.argument : right.argument,
                          .terms = left.terms | right.terms | (mixes ? TERM_ARGUMENT : 0)};
}

static inline struct value times(struct value value, uint64_t factor)
{
    value.scale *= factor;
    value.multiple *= factor;
    value.offset *= factor;
    return value;
}

// An index that is held to a fixed limit is taken to be the index. That only suggests packing,
// where the compiler must go on to prove that the limit is never reached.
static inline bool is_clamp(struct value left, struct value right)
{
    struct value limit = left.scale ? right : left;
    return (left.origins | right.origins) == FROM_ELSEWHERE && (left.scale || right.scale) &&
           !limit.scale && !(limit.terms & ~TERM_ARGUMENT);
}
