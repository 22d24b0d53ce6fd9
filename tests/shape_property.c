// Random bodies, sizes, offsets and overlaps, in every shape, against an interpreter on the host.
#include <math.h>
#include <stdlib.h>

#include "base/array.h"
#include "base/text.h"
#include "support/fixture.h"

enum { MAX_NODES = 64, MAX_N = 9000, ROOM = MAX_N + 64, BUFFER = 3 * ROOM };
enum { X, Y, Z, VECTORS };

// How x lies against z, the vector that is written. y may overlap x freely.
enum overlap { APART, SAME, SHIFTED, OVERLAPS };

// Elements hold small whole numbers, and bodies compute in float.
static const struct element {
    const char *name;
    size_t bytes;
} elements[] = {{"uint8_t", 1}, {"int16_t", 2}, {"half", 2}, {"float", 4}, {"double", 8}};

struct node {
    char operation;             // 'v' an element, 'a' the scalar, 'i' the index, or one of "+-*?".
    int vector, distance, rows; // An element is at i + rows * w + distance.
    bool clamped;
    struct node *left, *right;
};

struct trial {
    uint64_t *seed;
    struct element element;
    enum overlap overlap;
    int shift; // Where z starts in x, if they overlap.
    struct node nodes[MAX_NODES];
    size_t node_count;
    struct node *first, *second, *test; // z[i] = first; if (test > 9) z[i] = second;
    bool first_is_stored, clamps;
    int margin, row_margin;

    int64_t n, starts[VECTORS];
    int pitch;
    float values[BUFFER];
};

static int pick(struct trial *trial, int bound)
{
    return (int)random_below(trial->seed, (uint64_t)bound);
}

static struct node *grow(struct trial *trial, int depth)
{
    struct node *node = &trial->nodes[trial->node_count++];
    node->operation = (depth ? "+-*?v" : "vvvai")[pick(trial, 5)];
    if (strchr("+-*?", node->operation)) {
        node->left = grow(trial, depth - 1);
        node->right = grow(trial, depth - 1);
    }
    // An iteration may read only its own element of what is written.
    node->vector = pick(trial, VECTORS);
    if (node->vector == X && trial->overlap != APART)
        node->distance = trial->shift;
    else if (node->vector != Z)
        node->distance = pick(trial, 2 * trial->margin + 1) - trial->margin;
    if (node->vector == Y || (node->vector == X && trial->overlap == APART))
        node->rows = pick(trial, 2 * trial->row_margin + 1) - trial->row_margin;
    node->distance = trial->clamps && node->rows ? 0 : node->distance;
    node->clamped = trial->clamps && (node->distance || node->rows);
    return node;
}

static void print(const struct node *node, struct text *out)
{
    if (node->operation == 'v') {
        text_format(out, "float(%c[", "xyz"[node->vector]);
        if (!node->clamped)
            text_format(out, "i + %d * w + %d])", node->rows, node->distance);
        else if (node->rows + node->distance < 0)
            text_format(out, "max(i - %d * w - %d, 0)])", -node->rows, -node->distance);
        else
            text_format(out, "min(i + %d * w + %d, n - 1)])", node->rows, node->distance);
    } else if (!node->left) {
        text_add(out, node->operation == 'a' ? "a" : "float(i & 7)");
    } else {
        text_add(out, node->operation == '?' ? "fmaxf(" : "(");
        print(node->left, out);
        text_format(out, "%c ", node->operation == '?' ? ',' : node->operation);
        print(node->right, out);
        text_add(out, ")");
    }
}

static const float scalar = 1.37f;

static float evaluate(const struct trial *trial, const struct node *node, int64_t i)
{
    int64_t at = i + (int64_t)node->rows * trial->pitch + node->distance;
    if (node->clamped)
        at = at < 0 ? 0 : at >= trial->n ? trial->n - 1 : at;
    if (node->operation == 'v')
        return trial->values[trial->starts[node->vector] + at];
    if (!node->left)
        return node->operation == 'a' ? scalar : (float)(i & 7);

    // Volatile, so that the host does not fuse a multiply with an add either.
    volatile float left = evaluate(trial, node->left, i), right = evaluate(trial, node->right, i);
    switch (node->operation) {
    case '+':
        return left + right;
    case '-':
        return left - right;
    case '*':
        return left * right;
    default:
        return fmaxf(left, right);
    }
}

// Wide elements keep every bit of the result; narrow ones keep its lowest.
static void print_store(const struct trial *trial, const struct node *node, struct text *out)
{
    text_add(out,
             trial->element.bytes < 4 ? "z[i] = __float_as_int(0.0f + " : "z[i] = fminf(fabsf(");
    print(node, out);
    text_add(out, trial->element.bytes < 4 ? ") >> 3 & 63;\n" : "), 99.0f);\n");
}

static void store(struct trial *trial, const struct node *node, int64_t i)
{
    float value = 0.0f + evaluate(trial, node, i);
    int32_t bits;
    memcpy(&bits, &value, sizeof bits);
    trial->values[trial->starts[Z] + i] =
        trial->element.bytes < 4 ? (float)(bits >> 3 & 63) : fminf(fabsf(value), 99);
}

static jk_for *invent(struct trial *trial)
{
    trial->element = elements[pick(trial, COUNT_OF(elements))];
    trial->overlap = pick(trial, 2) ? APART : (enum overlap)pick(trial, OVERLAPS);
    trial->shift = trial->overlap == SHIFTED ? 1 + pick(trial, 2) : 0;
    trial->margin = trial->shift + pick(trial, 3) * pick(trial, 2);
    trial->row_margin = pick(trial, 3) * pick(trial, 2);
    trial->clamps = trial->overlap == APART && !pick(trial, 3);
    trial->first_is_stored = pick(trial, 4);
    trial->first = grow(trial, 2);
    trial->second = grow(trial, 2);
    trial->test = grow(trial, 1);

    struct text body = {};
    if (!trial->clamps)
        text_format(&body, "int edge = %d * w + %d;\nif (i < edge || i >= n - edge) return;\n",
                    trial->row_margin, trial->margin);
    if (trial->first_is_stored)
        print_store(trial, trial->first, &body);
    text_add(&body, "if (");
    print(trial->test, &body);
    text_add(&body, " > 9) ");
    print_store(trial, trial->second, &body);
    jk_for *loop = new_loop("a, n, w, x, y, z", text_string(&body));
    text_free(&body);
    return loop;
}

static void interpret(struct trial *trial, int64_t begin, int64_t end)
{
    int edge = trial->row_margin * trial->pitch + trial->margin;
    for (int64_t i = begin; i < end; i++) {
        if (!trial->clamps && (i < edge || i >= trial->n - edge))
            continue;
        if (trial->first_is_stored)
            store(trial, trial->first, i);
        if (evaluate(trial, trial->test, i) > 9)
            store(trial, trial->second, i);
    }
}

static void *encode(const struct trial *trial)
{
    char *bytes = test_memory(BUFFER * trial->element.bytes);
    for (size_t i = 0; i < BUFFER; i++) {
        float value = trial->values[i];
        const jk_arg forms[] = {jk_arg_uint8((uint8_t)value), jk_arg_int16((int16_t)value),
                                jk_arg_half(value), jk_arg_float(value), jk_arg_double(value)};
        size_t which = 0;
        while (elements[which].name != trial->element.name)
            which++;
        memcpy(bytes + i * trial->element.bytes, forms[which].as.words, trial->element.bytes);
    }
    return bytes;
}

static void place(struct trial *trial)
{
    trial->n = 1 + pick(trial, pick(trial, 3) ? MAX_N : 40);
    trial->pitch = pick(trial, 2) ? 16 * pick(trial, 20) : pick(trial, pick(trial, 3) ? 300 : 9);
    int phase = pick(trial, 16);
    for (int vector = 0; vector < VECTORS; vector++)
        trial->starts[vector] =
            vector * ROOM / 16 * 16 + 16 + (pick(trial, 4) ? phase : pick(trial, 16));
    if (trial->overlap != APART)
        trial->starts[X] = trial->starts[Z] - trial->shift;
    else if (!pick(trial, 3))
        trial->starts[Y] = trial->starts[X] + 16 * pick(trial, 2);
    for (size_t i = 0; i < BUFFER; i++)
        trial->values[i] = (float)pick(trial, 20);
}

static jk_shape run_once(struct trial *trial, jk_for *loop)
{
    place(trial);
    int64_t begin = pick(trial, 2) ? 0 : pick(trial, (int)trial->n),
            end = trial->n - pick(trial, 2);
    jk_vector *buffer = new_vector(trial->element.name, BUFFER, encode(trial));
    jk_arg args[3 + VECTORS] = {JK_ARG(scalar), JK_ARG(trial->n), JK_ARG(trial->pitch)};
    for (int vector = 0; vector < VECTORS; vector++)
        args[3 + vector] =
            JK_ARG(new_slice(buffer, (size_t)trial->starts[vector], (size_t)trial->n));

    jk_shape shape;
    char *source;
    assert_ok(jk_for_launch(loop, begin, end, args, COUNT_OF(args)));
    assert_ok(jk_for_shape(loop, end, args, COUNT_OF(args), &shape));
    assert_ok(jk_for_source(loop, end, args, COUNT_OF(args), &source));
    interpret(trial, begin, end);
    cr_assert(memcmp(read_all(buffer), encode(trial), BUFFER * trial->element.bytes) == 0,
              "shape %d over [%ld, %ld) of %ld gave other bits:\n%s", shape, begin, end, trial->n,
              source);
    jk_free(source);
    return shape;
}

static void run_trials(uint64_t seed)
{
    use_options((jk_options){.compiler_options = (const char *[]){"--fmad=false"},
                             .compiler_option_count = 1});
    int runs[JK_SHAPE_PACKED + 1] = {};
    for (int body = 0; body < (on_gpu() ? 20 : 4); body++) {
        struct trial *trial = test_memory(sizeof *trial);
        trial->seed = &seed;
        jk_for *loop = invent(trial);
        for (int run = 0; run < 9; run++) {
            assert_ok(jk_for_set_shape(loop, (jk_shape)(JK_SHAPE_PLAIN + run % 3)));
            runs[run_once(trial, loop)]++;
        }
    }
    cr_assert(!on_gpu() || (runs[JK_SHAPE_TILED] >= 40 && runs[JK_SHAPE_PACKED] >= 15),
              "only %d tiled and %d packed runs", runs[JK_SHAPE_TILED], runs[JK_SHAPE_PACKED]);
}

#define SEED(seed)                                                                                 \
    Test(shape_property, every_shape_gives_the_hosts_bits_##seed)                                  \
    {                                                                                              \
        run_trials(seed);                                                                          \
    }

SEED(1)
SEED(2)
SEED(3)
SEED(4)

// One vector, so that the pitch is all that tells the launches apart.
Test(shape_property, each_launch_and_replay_of_a_stencil_sees_its_own_pitch)
{
    enum { N = 5003 };
    jk_vector *x = new_vector("uint8_t", N, NULL), *y = new_vector("uint8_t", N, NULL);
    jk_for *stencil =
        new_loop("w, x, y", "y[i] = i < w || i + w + 1 >= x.size() ? 0 : x[i - w] - x[i + w + 1];");
    run_body("x", "x[i] = i * i % 251;", N, JK_ARGS(x));
    assert_ok(jk_for_set_shape(stencil, JK_SHAPE_PACKED));
    const uint8_t *given = read_all(x);
    jk_graph *graph;
    assert_ok(jk_graph_begin(test_context(), &graph));
    assert_ok(jk_for_launch_n(stencil, N, JK_ARGS(64, x, y)));
    assert_ok(jk_graph_end(graph));

    for (int turn = 0; turn < 14; turn++) {
        int pitch = 64 + 37 * (turn / 2);
        if (turn % 2) {
            assert_ok(jk_for_launch_n(stencil, N, JK_ARGS(pitch, x, y)));
        } else {
            assert_ok(jk_graph_set(graph, "w", JK_ARG(pitch)));
            assert_ok(jk_graph_launch(graph, NULL));
        }
        const uint8_t *got = read_all(y);
        for (int i = 0; i < N; i++)
            if (got[i] != (uint8_t)(i < pitch || i + pitch + 1 >= N
                                        ? 0
                                        : given[i - pitch] - given[i + pitch + 1]))
                cr_assert_fail("turn %d gave %d at %d", turn, got[i], i);
        run_body("y", "y[i] = 7;", N, JK_ARGS(y));
    }
    jk_graph_destroy(graph);
}

// Rows that are longer than a block's runs are dealt to blocks in bands, but for the last few.
Test(shape_property, stencil_over_long_rows_runs_each_iteration_once)
{
    uint64_t seed = 5;
    for (int trial = 0; trial < (on_gpu() ? 8 : 2); trial++) {
        int pitch = 4000 + (int)random_below(&seed, 9000);
        int count = 3 * pitch + (int)random_below(&seed, 40 * (uint64_t)pitch);
        jk_vector *x = new_vector("uint8_t", (size_t)count, NULL);
        jk_vector *y = new_vector("uint8_t", (size_t)count, NULL);
        run_body("x", "x[i] = i * i % 251;", count, JK_ARGS(x));
        jk_for *stencil = new_loop("w, x, y", "y[i] += 1 + x[i - w] - x[i + w];");
        assert_ok(jk_for_set_shape(stencil, JK_SHAPE_PACKED));
        for (int turn = 0; turn < 3; turn++)
            assert_ok(jk_for_launch(stencil, pitch, count - pitch, JK_ARGS(pitch, x, y)));

        const uint8_t *given = read_all(x), *got = read_all(y);
        for (int i = 0; i < count; i++) {
            bool runs = i >= pitch && i < count - pitch;
            if (got[i] != (uint8_t)(runs ? 3 * (1 + given[i - pitch] - given[i + pitch]) : 0))
                cr_assert_fail("trial %d gave %d at %d", trial, got[i], i);
        }
    }
}

// Vectors of different widths reach a boundary at different indices.
Test(shape_property, mixed_widths_are_packed_at_any_offsets)
{
    enum { N = 5003 };
    uint64_t seed = 5;
    jk_for *sum = new_loop("x, y, z", "if (i > 0) z[i] = int(x[i - 1]) + int(y[i]);");
    assert_ok(jk_for_set_shape(sum, JK_SHAPE_PACKED));
    for (int run = 0; run < (on_gpu() ? 24 : 2); run++) {
        jk_vector *vectors[VECTORS], *result = new_vector("int", N, NULL);
        size_t phase = random_below(&seed, 8);
        for (int which = 0; which < VECTORS; which++) {
            const char *type = elements[random_below(&seed, COUNT_OF(elements))].name;
            size_t first = random_below(&seed, 3) ? phase : random_below(&seed, 8);
            vectors[which] = new_slice(new_vector(type, N + 8, NULL), first, N);
            run_body("x, k", "x[i] = int(i % k);", N, JK_ARGS(vectors[which], 61 + which));
        }
        assert_ok(jk_for_launch_n(sum, N, JK_ARGS(vectors[X], vectors[Y], vectors[Z])));
        run_body("z, result", "result[i] = int(z[i]);", N, JK_ARGS(vectors[Z], result));
        const int *got = read_all(result);
        for (int i = 0; i < N; i++)
            if (got[i] != (i ? (i - 1) % 61 + i % 62 : 0))
                cr_assert_fail("run %d gave %d at %d", run, got[i], i);
    }
}
