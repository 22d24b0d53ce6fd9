// Soft particles in a periodic box and a heat bath. Each step sorts them into cells of unit size,
// repels neighbours by their densities, and tallies a map of the temperature. $WORKLOAD_SIZE is the
// number of particles. particles_cupy.py is the same in CuPy.
#include "workload.h"

#include <jitkiln/algorithms.h>
#include <math.h>

enum { PER_CELL = 3, STEPS = 200, SEED = 7 };

static const char SHARED_CODE[] =
    "constexpr float dt = 0.01f, stiffness = 2, friction = 10;\n"
    "float3 operator+(float3 a, float3 b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }\n"
    "float3 operator*(float s, float3 a) { return {s * a.x, s * a.y, s * a.z}; }\n"
    "float square(float3 a) { return a.x * a.x + a.y * a.y + a.z * a.z; }\n"
    "float3 wrap(float3 a, float side, float from) {\n"
    "    return a + -side * float3{floorf((a.x - from) / side), floorf((a.y - from) / side),\n"
    "                              floorf((a.z - from) / side)};\n"
    "}\n"
    "int cell_of(float3 p, int side, int dx = 0, int dy = 0, int dz = 0) {\n"
    "    auto along = [=](float at, int step) { return (int(at) + step + side) % side; };\n"
    "    return (along(p.z, dz) * side + along(p.y, dy)) * side + along(p.x, dx);\n"
    "}\n"
    // Calls visit(j, offset, distance) for each particle within 1 of `p`.
    "template <class Points, class Spans, class Visit>\n"
    "void for_neighbours(float3 p, Points points, Spans spans, int side, Visit visit) {\n"
    "    for (int near = 0; near < 27; near++) {\n"
    "        int2 span = spans[cell_of(p, side, near % 3 - 1, near / 3 % 3 - 1, near / 9 - 1)];\n"
    "        for (int j = span.x; j < span.y; j++) {\n"
    "            float3 offset = wrap(p + -1 * points[j], side, -0.5f * side);\n"
    "            if (square(offset) < 1) visit(j, offset, sqrtf(square(offset)));\n"
    "        }\n"
    "    }\n"
    "}\n";

enum stage { LOCATE, CLEAR, GATHER, MARK, WEIGH, REPEL, KICK, TALLY, HEAT, DRIFT, STAGES };

static const struct {
    const char *name, *params, *body;
} SOURCES[STAGES] = {
    [LOCATE] = {"locate", "position, side, cell, order",
                "cell[i] = cell_of(position[i], side); order[i] = i;"},
    [CLEAR] = {"clear", "spans, energy, visitors",
               "spans[i] = {0, 0};\n"
               "if (i < energy.size()) { energy[i] = 0; visitors[i] = 0; }"},
    [GATHER] = {"gather", "order, position, velocity, x, v",
                "x[i] = position[order[i]]; v[i] = velocity[order[i]];"},
    [MARK] = {"mark", "cell, spans",
              "if (i == 0 || cell[i - 1] != cell[i]) spans[cell[i]].x = i;\n"
              "if (i + 1 == cell.size() || cell[i + 1] != cell[i]) spans[cell[i]].y = i + 1;"},
    [WEIGH] = {"weigh", "x, spans, side, density",
               "float sum = 0;\n"
               "for_neighbours(x[i], x, spans, side, [&](int, float3, float r) {\n"
               "    sum += (1 - r) * (1 - r);\n"
               "});\n"
               "density[i] = sum;"},
    [REPEL] = {"repel", "x, spans, side, density, force",
               "float3 sum = {};\n"
               "for_neighbours(x[i], x, spans, side, [&](int j, float3 offset, float r) {\n"
               "    if (r > 0) sum = sum + (density[i] + density[j]) * (1 - r) / r * offset;\n"
               "});\n"
               "force[i] = stiffness * sum;"},
    [KICK] = {"kick", "force, v", "v[i] = v[i] + dt * force[i];"},
    [TALLY] = {"tally", "cell, v, energy, visitors",
               "int column = cell[i] % int(energy.size());\n"
               "atomicAdd(&energy[column], square(v[i]) / 2);\n"
               "atomicAdd(&visitors[column], 1);"},
    [HEAT] = {"heat", "seed, step, v, velocity",
              "jk::random stream(seed, i, 2 * step);\n" // Three normals take two blocks.
              "float3 noise = {stream.normal(), stream.normal(), stream.normal()};\n"
              "float kept = expf(-friction * dt);\n"
              "velocity[i] = kept * v[i] + sqrtf(1 - kept * kept) * noise;"},
    [DRIFT] = {"drift", "x, velocity, side, position",
               "position[i] = wrap(x[i] + dt * velocity[i], side, 0);"},
};

typedef struct simulation {
    jk_context *context;
    int count, side;
    jk_vector *position, *velocity; // Between steps.
    jk_vector *x, *v;               // The same within a step, in the order of their cells.
    jk_vector *cell, *order, *density, *force;
    jk_vector *spans;             // For each cell, where its particles begin and end.
    jk_vector *energy, *visitors; // For each column of cells.
    jk_graph *step;
} simulation;

static uint32_t scramble(uint32_t word)
{
    for (int round = 0; round < 3; round++)
        word = (word ^ word >> 15) * 0x9E3779B1 + 1;
    return word;
}

static float *scatter(int count, int side)
{
    float *points = allocate(count, sizeof(float[3]));
    for (int at = 0; at < 3 * count; at++)
        points[at] = (float)(scramble(at) >> 8) * 0x1p-24f * (float)side;
    return points;
}

static void create_vectors(simulation *s, const float *points)
{
    size_t columns = s->side * s->side;
    s->position = new_vector(s->context, "float3", s->count, points);
    s->velocity = new_vector(s->context, "float3", s->count, NULL);
    s->x = new_vector(s->context, "float3", s->count, NULL);
    s->v = new_vector(s->context, "float3", s->count, NULL);
    s->cell = new_vector(s->context, "uint16_t", s->count, NULL);
    s->order = new_vector(s->context, "int", s->count, NULL);
    s->density = new_vector(s->context, "float", s->count, NULL);
    s->force = new_vector(s->context, "float3", s->count, NULL);
    s->spans = new_vector(s->context, "int2", columns * s->side, NULL);
    s->energy = new_vector(s->context, "float", columns, NULL);
    s->visitors = new_vector(s->context, "int", columns, NULL);
}

static void record_step(simulation *s)
{
    int n = s->count, side = s->side;
    jk_example stages[STAGES] = {
        [LOCATE] = {.n = n, JK_ARGS(s->position, side, s->cell, s->order)},
        [CLEAR] = {.n = side * side * side, JK_ARGS(s->spans, s->energy, s->visitors)},
        [GATHER] = {.n = n, JK_ARGS(s->order, s->position, s->velocity, s->x, s->v)},
        [MARK] = {.n = n, JK_ARGS(s->cell, s->spans)},
        [WEIGH] = {.n = n, JK_ARGS(s->x, s->spans, side, s->density)},
        [REPEL] = {.n = n, JK_ARGS(s->x, s->spans, side, s->density, s->force)},
        [KICK] = {.n = n, JK_ARGS(s->force, s->v)},
        [TALLY] = {.n = n, JK_ARGS(s->cell, s->v, s->energy, s->visitors)},
        [HEAT] = {.n = n, JK_ARGS(SEED, 0, s->v, s->velocity)},
        [DRIFT] = {.n = n, JK_ARGS(s->x, s->velocity, side, s->position)},
    };
    check(jk_add_code(s->context, SHARED_CODE));
    for (int at = 0; at < STAGES; at++) {
        check(
            jk_for_create(s->context, SOURCES[at].params, "i", SOURCES[at].body, &stages[at].loop));
        check(jk_for_set_name(stages[at].loop, SOURCES[at].name));
    }
    // The sort cannot be prepared, so it is run once, on zeroes, while the loops compile.
    check(jk_prepare_in_background(s->context, stages, STAGES));
    check(jk_sort_by_key(s->cell, s->order, jk_arg_operator(JK_LESS)));

    check(jk_graph_begin(s->context, &s->step));
    for (int at = 0; at < STAGES; at++) {
        check(jk_for_launch_n(stages[at].loop, stages[at].n, stages[at].args, stages[at].count));
        if (at == LOCATE)
            check(jk_sort_by_key(s->cell, s->order, jk_arg_operator(JK_LESS)));
        jk_for_destroy(stages[at].loop);
    }
    check(jk_graph_end(s->step));
}

static void advance(simulation *s, int step)
{
    check(jk_graph_set(s->step, "step", JK_ARG(step)));
    check(jk_graph_launch(s->step, NULL));
}

static double temperature(const simulation *s)
{
    float *energy = read_all(s->energy);
    int *visitors = read_all(s->visitors), count = 0;
    double total = 0;
    for (int column = 0; column < s->side * s->side; column++) {
        total += energy[column];
        count += visitors[column];
    }
    free(energy);
    free(visitors);
    expect(count == s->count, "The map has lost particles");
    return total / (1.5 * count);
}

static void verify(const simulation *s)
{
    expect(fabs(temperature(s) - 1) < 0.15, "The particles are not at the bath's temperature");
    float *position = read_all(s->position), *force = read_all(s->force);
    double net[3] = {}, gross = 0;
    for (int at = 0; at < 3 * s->count; at++) {
        expect(position[at] >= 0 && position[at] <= (float)s->side, "A particle has left the box");
        net[at % 3] += force[at];
        gross += fabsf(force[at]);
    }
    expect(hypot(hypot(net[0], net[1]), net[2]) < 1e-5 * gross, "The forces do not cancel");
    free(position);
    free(force);
}

static void destroy(simulation *s)
{
    jk_vector *vectors[] = {s->position, s->velocity, s->x,     s->v,      s->cell,    s->order,
                            s->density,  s->force,    s->spans, s->energy, s->visitors};
    for (size_t at = 0; at < COUNT_OF(vectors); at++)
        jk_vector_destroy(vectors[at]);
    jk_graph_destroy(s->step);
    jk_context_destroy(s->context);
}

int main(void)
{
    simulation s = {.count = (int)workload_size(100000)};
    s.side = (int)lround(cbrt((double)s.count / PER_CELL));
    expect(s.side >= 3 && s.side <= 40, "WORKLOAD_SIZE must be from 50 to 199,000");
    float *points = scatter(s.count, s.side);
    s.context = start_device();

    double start_us = now_us();
    create_vectors(&s, points);
    record_step(&s);
    advance(&s, 0);
    double first_temperature = temperature(&s); // No random number has touched it yet.
    double first_us = now_us() - start_us;

    start_us = now_us();
    for (int step = 1; step <= STEPS; step++)
        advance(&s, step);
    check(jk_wait(s.context));
    report_times(s.context, first_us, (now_us() - start_us) / STEPS);

    verify(&s);
    printf("check/temperature\t%.12g\n", first_temperature);
    free(points);
    destroy(&s);
    return 0;
}
