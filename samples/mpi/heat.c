// Heat spreads along a ring that is cut into one piece for each MPI rank. Each rank takes a GPU of
// its own machine, and all share one cache, so the loops are compiled once however many there are.
//
//     mpicc samples/mpi/heat.c -Iinclude -Lbuild/lib -Wl,-rpath,$PWD/build/lib -ljitkiln -lm
//     mpirun -n 4 ./a.out
#include <math.h>
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <jitkiln.h>

enum { POINTS_PER_RANK = 1 << 16, STEPS = 200, WAVELENGTH = 64 };

static const double RATE = 0.25, TOLERANCE = 1e-8;

// A piece has a ghost point at each end, which mirrors its neighbour's edge.
struct piece {
    int rank, ranks;
    jk_context *context;
    jk_vector *now, *next;
};

static void check(jk_status status)
{
    if (status != JK_OK) {
        fprintf(stderr, "%s\n", jk_last_error());
        MPI_Abort(MPI_COMM_WORLD, 1);
    }
}

// The ranks of one machine take its GPUs in turn.
static jk_context *open_local_device(void)
{
    MPI_Comm machine;
    int local_rank, gpu_count;
    MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &machine);
    MPI_Comm_rank(machine, &local_rank);
    MPI_Comm_free(&machine);

    char gpu[32];
    const char *device = getenv("JITKILN_DEVICE");
    bool is_open_choice = !device || strcmp(device, "auto") == 0 || strcmp(device, "cuda") == 0;
    if (is_open_choice && jk_device_count(&gpu_count) == JK_OK && gpu_count > 0) {
        snprintf(gpu, sizeof gpu, "cuda:%d", local_rank % gpu_count);
        device = gpu;
    }
    jk_context *context;
    check(jk_context_create(&(jk_options){.device = device ? device : "auto"}, &context));
    return context;
}

static void swap_edge(const struct piece *piece, size_t edge, size_t ghost, int direction)
{
    int to = (piece->rank + direction + piece->ranks) % piece->ranks;
    int from = (piece->rank - direction + piece->ranks) % piece->ranks;
    double value;
    check(jk_vector_read(piece->now, edge, 1, &value));
    MPI_Sendrecv_replace(&value, 1, MPI_DOUBLE, to, 0, from, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    check(jk_vector_write(piece->now, ghost, 1, &value));
}

static void solve(struct piece *piece, double wave_number)
{
    jk_for *start, *step;
    check(
        jk_for_create(piece->context, "u, first, k", "i", "u[i] = sin(k * (first + i));", &start));
    check(jk_for_create(piece->context, "next, u, rate", "i",
                        "next[i] = u[i] + rate * (u[i - 1] - 2 * u[i] + u[i + 1]);", &step));

    int64_t first = (int64_t)piece->rank * POINTS_PER_RANK;
    check(jk_for_launch(start, 1, POINTS_PER_RANK + 1, JK_ARGS(piece->now, first, wave_number)));
    for (int done = 0; done < STEPS; done++) {
        swap_edge(piece, POINTS_PER_RANK, 0, +1);
        swap_edge(piece, 1, POINTS_PER_RANK + 1, -1);
        check(jk_for_launch(step, 1, POINTS_PER_RANK + 1, JK_ARGS(piece->next, piece->now, RATE)));
        jk_vector *older = piece->now;
        piece->now = piece->next;
        piece->next = older;
    }
    jk_for_destroy(start);
    jk_for_destroy(step);
}

// A sine wave keeps its shape, and shrinks by a known factor at each step.
static long count_wrong(const struct piece *piece, double wave_number)
{
    static double values[POINTS_PER_RANK];
    check(jk_vector_read(piece->now, 1, POINTS_PER_RANK, values));
    double height = pow(1 - 2 * RATE * (1 - cos(wave_number)), STEPS);
    double first = (double)piece->rank * POINTS_PER_RANK + 1;
    long wrong = 0;
    for (int i = 0; i < POINTS_PER_RANK; i++)
        wrong += !(fabs(values[i] - height * sin(wave_number * (first + i))) < TOLERANCE);
    return wrong;
}

int main(int argc, char **argv)
{
    struct piece piece;
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &piece.rank);
    MPI_Comm_size(MPI_COMM_WORLD, &piece.ranks);
    piece.context = open_local_device();
    check(jk_vector_create(piece.context, "double", POINTS_PER_RANK + 2, NULL, &piece.now));
    check(jk_vector_create(piece.context, "double", POINTS_PER_RANK + 2, NULL, &piece.next));

    // Whole waves fit the ring but not a piece, so edges sent to the wrong rank would show.
    double points = (double)piece.ranks * POINTS_PER_RANK;
    double wave_number = 2 * acos(-1) * (points / WAVELENGTH + 1) / points;
    solve(&piece, wave_number);

    jk_device_info device;
    jk_stats stats;
    check(jk_context_device(piece.context, &device));
    check(jk_context_stats(piece.context, &stats));
    printf("rank %d ran on %s\n", piece.rank, device.name);
    long totals[] = {count_wrong(&piece, wave_number), (long)stats.compiles, (long)stats.disk_hits};
    MPI_Allreduce(MPI_IN_PLACE, totals, 3, MPI_LONG, MPI_SUM, MPI_COMM_WORLD);
    if (piece.rank == 0)
        printf("%d ranks: %ld wrong points, %ld compiles, %ld cache hits\n", piece.ranks, totals[0],
               totals[1], totals[2]);

    jk_vector_destroy(piece.now);
    jk_vector_destroy(piece.next);
    jk_context_destroy(piece.context);
    MPI_Finalize();
    return totals[0] != 0;
}
