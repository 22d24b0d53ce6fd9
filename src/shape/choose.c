#include "shape/choose.h"

#include <stdlib.h>
#include <sys/param.h>

#include "base/divide.h"

enum {
    PACK_BYTES = 16,      // The widest load.
    MAX_PACKED_BYTES = 2, // Wider elements stream at memory speed when tiled.
    MIN_PACKED_COLUMNS = 256,
    MIN_PACKED_POINTS = 1 << 20,
    MAX_LIGHT_INSTRUCTIONS = 200,
    VERY_LONG_COUNT = 1 << 23,
};

static bool overlap(struct extent left, struct extent right)
{
    return left.count && right.count &&
           left.address < right.address + (uint64_t)right.count * right.element->bytes &&
           right.address < left.address + (uint64_t)left.count * left.element->bytes;
}

// A vector that is passed twice shares one pointer, and so its accesses add up.
static void merge_duplicates(const struct situation *situation, const struct facts *facts,
                             struct plan *plan, struct access *accesses)
{
    const struct extent *spans = situation->spans;
    for (size_t span = 0; span < situation->span_count; span++) {
        size_t first = 0;
        while (first < span &&
               !(spans[first].address == spans[span].address &&
                 spans[first].element == spans[span].element && spans[span].address))
            first++;
        plan->spans[span].same_as = (uint8_t)first;

        accesses[span] = (struct access){};
        struct access own = facts->spans[span], *all = &accesses[first];
        all->pattern = pattern_join(all->pattern, own.pattern);
        all->written |= own.written;
        all->pinned |= own.pinned;
        all->has_rows |= own.has_rows;
        all->before = MAX(all->before, own.before);
        all->after = MAX(all->after, own.after);
    }
}

static bool writes_overlap(const struct situation *situation, const struct plan *plan,
                           const struct access *accesses)
{
    for (size_t i = 0; i < situation->span_count; i++) {
        for (size_t j = 0; j < i; j++) {
            size_t left = plan->spans[i].same_as, right = plan->spans[j].same_as;
            if (left != right && (accesses[left].written || accesses[right].written) &&
                overlap(situation->spans[i], situation->spans[j]))
                return true;
        }
    }
    return false;
}

// The widest element that would be kept in registers, or 0 if packing is out.
static size_t widest_staged(const struct situation *situation, const struct facts *facts,
                            const struct access *accesses)
{
    size_t widest = 0, narrowest_read = PACK_BYTES, widest_written = 0;
    bool is_stencil = false;
    for (size_t span = 0; span < situation->span_count; span++) {
        struct access access = accesses[span];
        const struct type *element = situation->spans[span].element;
        if (access.pattern == PATTERN_UNUSED || access.pattern == PATTERN_LOOKUP)
            continue;
        if (access.pattern != PATTERN_NEAR || access.pinned || !type_is_plain_scalar(element) ||
            (access.written && (access.before || access.after || access.has_rows)))
            return 0;
        widest = MAX(widest, element->bytes);
        is_stencil |= access.has_rows || access.before || access.after;
        if (access.written)
            widest_written = MAX(widest_written, element->bytes);
        else
            narrowest_read = MIN(narrowest_read, element->bytes);
    }

    // These gain less, which only a very long loop repays. A run loads all that it might need.
    bool widens = narrowest_read <= MAX_PACKED_BYTES && widest_written == widest;
    bool gains = widens || (is_stencil && widest <= sizeof(double) && !facts->branches_on_data);
    bool pays = widest <= MAX_PACKED_BYTES || (gains && situation->count >= VERY_LONG_COUNT);
    return pays || situation->wanted == JK_SHAPE_PACKED ? widest : 0;
}

// Runs that reach outside a span take the slow path. This is how many iterations at an end may.
static int64_t slack_of(const struct situation *situation)
{
    return (int64_t)(situation->count / 64) + PACK_BYTES;
}

// What the leaves that are used as the pitch agree on, or 0.
static int32_t agreed_pitch(const struct situation *situation, const struct facts *facts)
{
    int32_t pitch = 0;
    for (uint32_t leaves = facts->pitch_leaves; leaves; leaves &= leaves - 1) {
        int32_t own = situation->pitches[__builtin_ctz(leaves)];
        if (!own || (pitch && own != pitch))
            return 0;
        pitch = own;
    }
    return pitch;
}

// A pitch is compiled in, which only an image repays: a lone row is more likely a changing offset.
static bool place_rows(const struct situation *situation, const struct facts *facts,
                       struct plan *plan)
{
    plan->pitch_leaves = facts->pitch_leaves;
    plan->pitch = agreed_pitch(situation, facts);
    if (plan->pitch_leaves && (!plan->pitch || (facts->row_count < 2 && !facts->has_two_indices)))
        return false;

    int64_t most = situation->wanted == JK_SHAPE_PACKED
                       ? MAX_ROW_DISTANCE
                       : MIN(slack_of(situation), MAX_ROW_DISTANCE);
    int32_t *placed = plan->rows;
    for (size_t row = 0; row < facts->row_count; row++) {
        int64_t distance =
            (int64_t)facts->rows[row].pitches * plan->pitch + facts->rows[row].offset;
        if (llabs(distance) > most)
            return false;
        if (distance)
            *placed++ = (int32_t)distance;
    }
    return true;
}

// Its points must be distinct elements, with positions that an int can hold, and are best in long
// rows with little between them.
static bool plane_suits(const struct situation *situation, int32_t pitch)
{
    if (!pitch)
        return false;
    struct plane plane = situation->plane;
    if (!plane.rows)
        plane = (struct plane){.rows = divide_up(situation->count, (uint64_t)pitch),
                               .columns = (uint64_t)pitch};
    int64_t most_rows = INT32_MAX / pitch;
    if (plane.left < 0 || plane.left > pitch - (int64_t)plane.columns || plane.top < 0 ||
        plane.top > most_rows - (int64_t)plane.rows)
        return false;
    for (size_t span = 0; span < situation->span_count; span++)
        if (situation->spans[span].count > INT32_MAX)
            return false;
    return situation->wanted == JK_SHAPE_PACKED ||
           (situation->count >= MIN_PACKED_POINTS && plane.columns >= MIN_PACKED_COLUMNS &&
            plane.columns >= (uint64_t)pitch / 4 * 3);
}

static bool covers_range(const struct situation *situation, const struct plan *plan)
{
    struct range range = situation->plane.rows ? plane_range(situation->plane, plan->pitch)
                                               : (struct range){situation->begin, situation->count};
    int64_t slack = slack_of(situation);
    int64_t end = (int64_t)((uint64_t)range.begin + range.count);
    for (size_t span = 0; span < situation->span_count; span++)
        if (plan->spans[plan->spans[span].same_as].staging != STAGING_NONE &&
            (range.begin < -slack || end - slack > situation->spans[span].count))
            return false;
    return true;
}

// A thread's run starts on a boundary of the spans that are written, so those must be aligned
// alike. One that is only read can be shifted into place, a word at a time, which is slower than
// tiling if its elements are wider than that.
static bool line_up_runs(const struct situation *situation, struct plan *plan)
{
    uint64_t phase = UINT64_MAX;
    for (int staging = STAGING_WRITE; staging >= STAGING_READ; staging--) {
        for (size_t span = 0; span < situation->span_count; span++) {
            struct extent extent = situation->spans[span];
            if (plan->spans[span].staging != staging)
                continue;
            // Element sizes and run lengths are powers of two.
            uint64_t own_phase =
                extent.address >> __builtin_ctzl(extent.element->bytes) & (plan->per_thread - 1u);
            if (phase == UINT64_MAX)
                phase = own_phase;
            if (own_phase == phase)
                continue;
            bool is_too_wide = extent.element->bytes > sizeof(uint32_t);
            if (staging == STAGING_WRITE || (is_too_wide && situation->wanted != JK_SHAPE_PACKED) ||
                plan->per_thread * extent.element->bytes < sizeof(uint32_t))
                return false;
            plan->spans[span].staging = STAGING_SKEWED;
        }
    }
    return true;
}

static void try_packed(const struct situation *situation, const struct facts *facts,
                       const struct access *accesses, struct plan *plan)
{
    size_t widest = widest_staged(situation, facts, accesses);
    if (!widest)
        return;
    struct plan packed = *plan;
    for (size_t span = 0; span < situation->span_count; span++)
        if (accesses[span].pattern == PATTERN_NEAR)
            packed.spans[span] = (struct span_plan){
                (uint8_t)span, accesses[span].written ? STAGING_WRITE : STAGING_READ,
                accesses[span].before, accesses[span].after};
    packed.shape = JK_SHAPE_PACKED;
    packed.per_thread = (uint8_t)(PACK_BYTES / widest);
    if (!line_up_runs(situation, &packed) || !place_rows(situation, facts, &packed) ||
        (facts->has_two_indices && (facts->clamps || !plane_suits(situation, packed.pitch))) ||
        (situation->wanted != JK_SHAPE_PACKED && !covers_range(situation, &packed)))
        return;
    // Knowing that a run is far from `n` lets the compiler drop a stencil's tests for the edge.
    if (!facts->has_two_indices && (packed.rows[0] || plan_reach(&packed, situation->span_count))) {
        packed.bound = situation->bound;
        packed.clamps = facts->clamps;
    }
    *plan = packed;
}

// A thread needs about 32 bytes on their way to keep memory busy.
static uint8_t tile_length(const struct situation *situation)
{
    size_t narrowest = PACK_BYTES;
    for (size_t span = 0; span < situation->span_count; span++)
        narrowest = MIN(narrowest, situation->spans[span].element->bytes);
    return narrowest < 4 ? 8 : 4;
}

static bool may_pack(const struct situation *situation)
{
    for (size_t span = 0; span < situation->span_count; span++) {
        const struct type *element = situation->spans[span].element;
        if (!type_is_plain_scalar(element) ||
            (element->bytes > MAX_PACKED_BYTES && situation->wanted != JK_SHAPE_PACKED))
            return false;
    }
    return situation->ceiling == JK_SHAPE_PACKED && situation->span_count;
}

struct plan plan_choose(const struct situation *situation, const struct facts *facts)
{
    // Most loops are light and reach memory through their vectors alone. Packing needs real facts.
    static const struct facts usual = {};
    if (!facts && may_pack(situation))
        return PLAIN_PLAN;
    if (!facts)
        facts = &usual;

    // Iterations with loops may differ widely in length, and need many blocks to even out.
    bool automatic = situation->wanted == JK_SHAPE_AUTO;
    if (facts->plain_only || !situation_allows_shapes(situation) ||
        (automatic && facts->has_loops && situation->count < VERY_LONG_COUNT))
        return PLAIN_PLAN;

    bool is_light = !facts->has_loops && facts->instructions <= MAX_LIGHT_INSTRUCTIONS;
    struct plan plan = {.shape = JK_SHAPE_TILED,
                        .per_thread = is_light ? tile_length(situation) : 4};
    struct access accesses[situation->span_count + 1];
    merge_duplicates(situation, facts, &plan, accesses);
    plan.no_alias = !facts->opaque && !writes_overlap(situation, &plan, accesses);
    if (plan.no_alias && situation->ceiling == JK_SHAPE_PACKED && (is_light || !automatic))
        try_packed(situation, facts, accesses, &plan);
    return plan;
}

// A launch of a wave or two is bound by the starting of its blocks, and by the multiprocessor that
// gets one more than the rest. So each gets the same number, of up to twice the usual size, but
// still several, since neighbouring iterations tend to be slow together.
int plain_block_size(uint64_t count, int multiprocessors, int registers)
{
    enum { WARP = 32, LARGE_BLOCK = 2 * LOOP_BLOCK_SIZE, MIN_BLOCKS = 4, FEW_REGISTERS = 32 };
    if (count > MAX_PLAIN_COUNT || registers > FEW_REGISTERS)
        return LOOP_BLOCK_SIZE;
    int share = howmany((int)count, multiprocessors);
    int blocks = MAX(howmany(share, LARGE_BLOCK), MIN_BLOCKS);
    return MAX(roundup(howmany(share, blocks), WARP), LOOP_BLOCK_SIZE);
}
