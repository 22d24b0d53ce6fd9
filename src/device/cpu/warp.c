#include "device/cpu/warp.h"

static void broadcast(struct jk_cpu_thread *threads, uint32_t group, long long result)
{
    FOR_EACH_LANE(lane, group)
        threads[lane].result = result;
}

static uint32_t lanes_with_value(const struct jk_cpu_thread *threads, uint32_t group,
                                 long long value)
{
    uint32_t found = 0;
    FOR_EACH_LANE(lane, group)
        found |= (uint32_t)(threads[lane].value == value) << lane;
    return found;
}

// Groups the lanes through a small hash table, since comparing every pair would cost a radix sort
// more than all its other work.
static void match(struct jk_cpu_thread *threads, uint32_t group)
{
    enum { SLOT_BITS = 8 };
    uint8_t leader_in[1 << SLOT_BITS] = {}; // A lane plus 1.
    uint8_t leader_of[WARP_SIZE];
    uint32_t peers[WARP_SIZE] = {};
    FOR_EACH_LANE(lane, group) {
        long long value = threads[lane].value;
        uint8_t slot = (uint8_t)((uint64_t)value * 0x9e3779b97f4a7c15U >> (64 - SLOT_BITS));
        while (leader_in[slot] && threads[leader_in[slot] - 1].value != value)
            slot++;
        if (!leader_in[slot])
            leader_in[slot] = (uint8_t)(lane + 1);
        leader_of[lane] = (uint8_t)(leader_in[slot] - 1);
        peers[leader_of[lane]] |= 1U << lane;
    }
    FOR_EACH_LANE(lane, group)
        threads[lane].result = peers[leader_of[lane]];
}

// The values are 32-bit integers, widened by their own signedness.
static long long combine(enum jk_cpu_state operation, long long left, long long right)
{
    switch (operation) {
    case JK_CPU_ADD:
        return left + right;
    case JK_CPU_MIN:
        return left < right ? left : right;
    case JK_CPU_MAX:
        return left > right ? left : right;
    case JK_CPU_AND:
        return left & right;
    case JK_CPU_OR:
        return left | right;
    default:
        return left ^ right;
    }
}

static void complete(struct jk_cpu_thread *threads, uint32_t group)
{
    const struct jk_cpu_thread *first = &threads[__builtin_ctz(group)];
    if (first->state == JK_CPU_SHUFFLE) {
        FOR_EACH_LANE(lane, group)
            threads[lane].result = threads[threads[lane].source_lane].value;
    } else if (first->state == JK_CPU_BALLOT) {
        broadcast(threads, group, lanes_with_value(threads, group, 1));
    } else if (first->state == JK_CPU_MATCH) {
        match(threads, group);
    } else {
        long long total = first->value;
        FOR_EACH_LANE(lane, group & (group - 1))
            total = combine(first->state, total, threads[lane].value);
        broadcast(threads, group, total);
    }
}

// The lanes at one call of __activemask are the active ones. Those at the earliest call go first,
// which lets them catch up with the others, as a warp reconverges after a branch.
static uint32_t converge(struct jk_cpu_thread *threads, uint32_t asking)
{
    long long earliest = threads[__builtin_ctz(asking)].value;
    FOR_EACH_LANE(lane, asking)
        earliest = combine(JK_CPU_MIN, earliest, threads[lane].value);
    uint32_t active = lanes_with_value(threads, asking, earliest);
    broadcast(threads, active, active);
    return active;
}

uint32_t warp_exchange(struct jk_cpu_thread *threads, uint32_t waiting, uint32_t live)
{
    uint32_t released = 0, asking = 0;
    while (waiting) {
        const struct jk_cpu_thread *first = &threads[__builtin_ctz(waiting)];
        uint32_t group = 0;
        FOR_EACH_LANE(lane, waiting)
            group |= (uint32_t)((threads[lane].mask == first->mask) &
                                (threads[lane].state == first->state))
                     << lane;
        waiting &= ~group;

        if (first->state == JK_CPU_ACTIVE_MASK) {
            asking |= group;
        } else if (!(first->mask & live & ~group)) {
            complete(threads, group);
            released |= group;
        }
    }
    return released || !asking ? released : converge(threads, asking);
}
