// What facts.c knows of a register, and the arithmetic on that.
#pragma once

#include "source/plan.h"

// Where a value may come from: one bit for each span's pointer, and these.
#define FROM_VARIABLE (UINT64_C(1) << MAX_PLANNED_SPANS)
#define FROM_ELSEWHERE (FROM_VARIABLE << 1)

// What a value depends on besides its pointer, the index and constants.
enum { TERM_ARGUMENT = 1, TERM_LOADED = 2, TERM_TANGLED = 4 };

// pointer + scale * index + rows * row + (multiple + pitched_rows * row) * argument + offset +
// terms, where `row` is the first of two indices. With no origins, nothing has been assigned yet.
struct value {
    uint64_t origins;
    uint64_t scale, rows, multiple, pitched_rows, offset; // Unsigned, to wrap as the device does.
    unsigned argument;                                    // A value leaf from 1, or 0.
    unsigned terms;
};

static inline struct value number(unsigned terms)
{
    return (struct value){.origins = FROM_ELSEWHERE, .terms = terms};
}

static inline bool is_constant(struct value value)
{
    return value.origins == FROM_ELSEWHERE && !value.scale && !value.rows && !value.argument &&
           !value.terms;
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
        left.argument != right.argument || left.multiple != right.multiple ||
        left.rows != right.rows || left.pitched_rows != right.pitched_rows)
        left.terms |= tangle(left) | tangle(right);
    return left;
}

static inline struct value sum(struct value left, struct value right)
{
    if (!left.origins || !right.origins)
        return (struct value){};
    // A pointer plus a number is that pointer's; only two numbers can make an address of their own.
    uint64_t elsewhere = left.origins & right.origins & FROM_ELSEWHERE;
    bool mixes = left.argument && right.argument && left.argument != right.argument;
    return (struct value){.origins = ((left.origins | right.origins) & ~FROM_ELSEWHERE) | elsewhere,
                          .scale = left.scale + right.scale,
                          .rows = left.rows + right.rows,
                          .multiple = left.multiple + right.multiple,
                          .pitched_rows = left.pitched_rows + right.pitched_rows,
                          .offset = left.offset + right.offset,
                          .argument = left.argument ? left.argument : right.argument,
                          .terms = left.terms | right.terms | (mixes ? TERM_ARGUMENT : 0)};
}

static inline struct value times(struct value value, uint64_t factor)
{
    value.scale *= factor;
    value.rows *= factor;
    value.multiple *= factor;
    value.pitched_rows *= factor;
    value.offset *= factor;
    return value;
}

// Undoes a multiplication by 2^bits, which is how PTX cuts a number down to an int.
static inline bool shift_back(struct value value, uint64_t bits, struct value *result)
{
    uint64_t *parts[] = {&value.scale, &value.rows, &value.multiple, &value.pitched_rows,
                         &value.offset};
    for (size_t i = 0; i < sizeof parts / sizeof *parts; i++) {
        if (*parts[i] & ((UINT64_C(1) << bits) - 1))
            return false;
        *parts[i] = (uint64_t)((int64_t)*parts[i] >> bits);
    }
    *result = value;
    return true;
}

// False unless `left` is a number and `right` a constant, or one is a row and the other an
// argument.
static inline bool multiply(struct value left, struct value right, struct value *product)
{
    if ((left.origins | right.origins) & ~FROM_ELSEWHERE)
        return false;
    if (is_constant(right)) {
        *product = times(left, right.offset);
        return true;
    }
    struct value row = left.rows ? left : right, pitch = left.rows ? right : left;
    if (!row.rows || !pitch.argument || row.argument || pitch.rows || pitch.pitched_rows ||
        pitch.offset || (row.scale | pitch.scale) || (row.terms | pitch.terms))
        return false;
    *product = times(pitch, row.offset);
    product->pitched_rows = pitch.multiple * row.rows;
    return true;
}

// An index that is held to a fixed limit is taken to be the index. That only suggests packing,
// where the compiler must go on to prove that the limit is never reached.
static inline bool is_clamp(struct value left, struct value right)
{
    struct value limit = left.scale ? right : left;
    return (left.origins | right.origins) == FROM_ELSEWHERE && (left.scale || right.scale) &&
           !limit.scale && !(limit.terms & ~TERM_ARGUMENT);
}
