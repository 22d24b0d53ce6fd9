// Warp functions, against their definitions in CUDA's programming guide.
#include "support/fixture.h"

// The last warp is a partial one.
enum { THREADS = 80, WARP = 32 };

static int values[THREADS];

// Runs `body`, which sees `lane`, `mask` (its warp's lanes) and `value`, and calls put() `rows`
// times. Returns what each thread put, row by row.
static const typeof(int64_t[THREADS]) *run_warps(const char *body, size_t rows)
{
    uint64_t seed = 5;
    for (int at = 0; at < THREADS; at++)
        values[at] = (int)random_below(&seed, 12) - 4;
    assert_ok(jk_add_code(test_context(),
                          "#define START int own = threadIdx.y * blockDim.x + threadIdx.x, row = 0,"
                          " lane = own % 32, value = x[own];"
                          " unsigned mask = own < 64 ? ~0u : 0xffff;"
                          " auto put = [&](int64_t result) { out[row++ * 80 + own] = result; };"));
    jk_vector *out = new_vector("int64_t", rows * THREADS, NULL);
    assert_ok(jk_kernel_launch(new_kernel("x, out", body),
                               &(jk_launch){.grid.x = 1, .block = {10, 8, 1}},
                               JK_ARGS(new_vector("int", THREADS, values), out)));
    return read_all(out);
}

static int first_of(int thread)
{
    return thread / WARP * WARP;
}

static int end_of(int thread)
{
    return thread < 64 ? first_of(thread) + WARP : THREADS;
}

Test(warps, shuffles_follow_width_and_distance)
{
    const int64_t (*row)[THREADS] =
        run_warps("START\n"
                  "for (int width = 1; width <= 32; width *= 2)\n"
                  "    for (int step = 0; step < 32; step += 3) {\n"
                  "        put(__shfl_sync(mask, own, lane + step, width));\n"
                  "        put(__shfl_up_sync(mask, own + 0.5, step, width));\n"
                  "        put(__shfl_down_sync(mask, (int64_t)own << 40, step, width) >> 40);\n"
                  "        put(__shfl_xor_sync(mask, float(own), step, width));\n"
                  "    }",
                  6 * 11 * 4);
    for (int width = 1; width <= WARP; width *= 2)
        for (int step = 0; step < WARP; step += 3, row += 4)
            for (int own = 0; own < THREADS; own++) {
                int start = own / width * width, end = start + width;
                int sources[] = {
                    start + (own + step) % width,
                    own - step >= start ? own - step : own,
                    own + step < end ? own + step : own,
                    (own ^ step) < end ? own ^ step : own,
                };
                for (int kind = 0; kind < 4; kind++)
                    if (sources[kind] < THREADS && row[kind][own] != sources[kind])
                        cr_assert_fail("kind %d, width %d, step %d, thread %d", kind, width, step,
                                       own);
            }
}

Test(warps, votes_matches_and_reductions_cover_the_warp)
{
    const int64_t (*got)[THREADS] = run_warps(
        "START int same;\n"
        "put(__ballot_sync(mask, value));\n"
        "put(!!__any_sync(mask, own == 40)); put(!!__all_sync(mask, own != 40));\n"
        "put(__match_any_sync(mask, value)); put(__match_any_sync(mask, value * 1e100));\n"
        "put(__match_all_sync(mask, own / 48, &same)); put(!!same);\n"
        "put(__reduce_add_sync(mask, value)); put(__reduce_min_sync(mask, value));\n"
        "put(__reduce_max_sync(mask, unsigned(value))); put(__reduce_xor_sync(mask, value));\n"
        "put(__reduce_or_sync(mask, 1u << lane)); put(__reduce_and_sync(mask, ~(1u << lane)));",
        13);
    for (int own = 0; own < THREADS; own++) {
        uint32_t mask = 0, ballot = 0, peers = 0, largest = 0, parity = 0;
        int sum = 0, least = values[own];
        for (int other = first_of(own); other < end_of(own); other++) {
            uint32_t bit = 1U << other % WARP, bits = (uint32_t)values[other];
            mask |= bit;
            ballot |= values[other] ? bit : 0;
            peers |= values[other] == values[own] ? bit : 0;
            sum += values[other];
            least = values[other] < least ? values[other] : least;
            largest = bits > largest ? bits : largest;
            parity ^= bits;
        }
        bool is_middle = own / WARP == 1;
        const int64_t expected[] = {
            ballot, is_middle, !is_middle, peers, peers, is_middle ? 0 : mask, !is_middle, sum,
            least,  largest,   parity,     mask,  ~mask};
        for (size_t row = 0; row < sizeof expected / sizeof *expected; row++)
            cr_assert_eq(got[row][own], expected[row], "row %zu, thread %d", row, own);
    }
}

Test(warps, parts_of_a_warp_go_their_own_ways)
{
    const int64_t (*got)[THREADS] = run_warps(
        "START __shared__ int tile[80];\n"
        "unsigned peers = __match_any_sync(mask, value);\n"
        "int total = 0;\n"
        "for (int turn = -5; turn < value; turn++) total += __reduce_add_sync(peers, 1);\n"
        "put(total);\n"
        "tile[own] = value;\n"
        "__syncwarp(mask);\n"
        "put(tile[own ^ 1]);\n"
        "if (lane % 2) put(__shfl_sync(mask & 0xaaaaaaaa, own, 1));\n"
        "else put(__ballot_sync(mask & 0x55555555, lane < 8));\n"
        "if (lane >= 10) return;\n"
        "put(__ballot_sync(mask, 1));",
        4);
    for (int own = 0; own < THREADS; own++) {
        int peers = 0;
        for (int other = first_of(own); other < end_of(own); other++)
            peers += values[other] == values[own];
        cr_assert_eq(got[0][own], (values[own] + 5) * peers);
        cr_assert_eq(got[1][own], values[own ^ 1]);
        cr_assert_eq(got[2][own], own % 2 ? first_of(own) + 1 : 0x55);
        cr_assert_eq(got[3][own], own % WARP < 10 ? 0x3ff : 0);
    }
}

Test(warps, active_lanes_can_share_one_atomic)
{
    const int64_t (*got)[THREADS] =
        run_warps("START __shared__ int next;\n"
                  "next = 0;\n"
                  "__syncthreads();\n"
                  "if (value <= 0) return put(mask);\n"
                  "unsigned active = __activemask();\n"
                  "int leader = __ffs(active) - 1, first = 0;\n"
                  "if (lane == leader) first = atomicAdd(&next, __popc(active));\n"
                  "put(__shfl_sync(active, first, leader) + __popc(active & ((1u << lane) - 1)));",
                  1);
    int takers = 0;
    bool taken[THREADS] = {};
    for (int own = 0; own < THREADS; own++)
        takers += values[own] > 0;
    for (int own = 0; own < THREADS; own++) {
        int64_t place = got[0][own];
        if (values[own] <= 0)
            continue;
        cr_assert(place >= 0 && place < takers && !taken[place], "thread %d", own);
        taken[place] = true;
    }
}
