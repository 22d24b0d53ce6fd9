// Loops over views, beside the same indexing written by hand.
#include <jitkiln/algorithms.h>

#include "support.h"

enum { SIDE = 1 << 13, N = SIDE * SIDE, SMALL = 1024 };

struct contest {
    jk_for *loop;
    jk_arg args[5];
    size_t count;
    size_t rank;
    int64_t ends[2];
};

static void run(void *argument)
{
    struct contest *side = argument;
    OK(jk_for_launch_nd(side->loop, NULL, side->rank, NULL, side->ends, side->args, side->count));
}

static void run_first(void *sides)
{
    run(sides);
}

static void run_second(void *sides)
{
    run((struct contest *)sides + 1);
}

static jk_context *context;
static jk_vector *x, *y, *where, *outs[2];

// The first side writes outs[0] through views, and the second outs[1] by hand.
static void compare(const char *name, struct contest *sides)
{
    size_t wrong;
    for (int side = 0; side < 2; side++) {
        OK(jk_fill(outs[side], JK_ARG(0)));
        figure(gpu_time_us(run, &sides[side]), "view/%s/%s", name, side ? "by hand" : "ours");
    }
    OK(jk_for_reduce(new_loop(context, "a, b", "return a[i] != b[i];"), 0, N,
                     JK_ARGS(outs[0], outs[1]), jk_arg_operator(JK_PLUS), JK_ARG((size_t)0), &wrong,
                     sizeof wrong));
    expect(!wrong, "%s: %zu elements differ", name, wrong);
}

static void time_nested(void)
{
    jk_vector *reversed, *even, *pairs, *products;
    jk_object *times;
    OK(jk_view_reverse(x, &reversed));
    OK(jk_view_strided(reversed, 2, &even));
    OK(jk_vector_slice(y, 0, N / 2, &pairs));
    OK(jk_view_zip(context, "a, b", JK_ARGS(even, pairs), &pairs));
    OK(jk_functor_create(context, NULL, "p", "return p.a * p.b;", NULL, NULL, 0, &times));
    OK(jk_view_transform(pairs, "float", JK_ARG(times), &products));
    struct contest sides[] = {
        {new_loop(context, "v, out", "out[i] = v[i];"),
         {JK_ARG(products), JK_ARG(outs[0])},
         2,
         1,
         {N / 2}},
        {new_loop(context, "x, y, out", "out[i] = x[x.size() - 1 - 2 * i] * y[i];"),
         {JK_ARG(x), JK_ARG(y), JK_ARG(outs[1])},
         3,
         1,
         {N / 2}},
    };
    compare("nested", sides);

    double times_us[2];
    sides[0].ends[0] = sides[1].ends[0] = SMALL;
    host_times_us(2, (void (*const[])(void *)){run_first, run_second}, sides, times_us);
    figure(times_us[0], "view/launch/ours");
    figure(times_us[1], "view/launch/by hand");
}

static void time_permutation(void)
{
    jk_vector *picked;
    OK(jk_view_permutation(x, where, &picked));
    compare("permutation", (struct contest[]){
                               {new_loop(context, "v, out", "out[i] = v[i];"),
                                {JK_ARG(picked), JK_ARG(outs[0])},
                                2,
                                1,
                                {N}},
                               {new_loop(context, "x, where, out", "out[i] = x[where[i]];"),
                                {JK_ARG(x), JK_ARG(where), JK_ARG(outs[1])},
                                3,
                                1,
                                {N}},
                           });
}

static void time_array(void)
{
    const int64_t extents[] = {SIDE, SIDE};
    jk_vector *from, *to;
    jk_for *stencil;
    OK(jk_view_array(x, 2, extents, NULL, 0, JK_ORDER_C, &from));
    OK(jk_view_array(outs[0], 2, extents, NULL, 0, JK_ORDER_C, &to));
    OK(jk_for_create(
        context, "a, out", "r, c",
        "out(r + 1, c + 1) = a(r, c + 1) + a(r + 1, c) + a(r + 1, c + 2) + a(r + 2, c + 1);",
        &stencil));
    jk_for *by_hand = new_loop(context, "x, out, side",
                               "const unsigned inner = side - 2, row = unsigned(i) / inner;"
                               "const int64_t at = (row + 1ll) * side + unsigned(i) % inner + 1;"
                               "out[at] = x[at - side] + x[at - 1] + x[at + 1] + x[at + side];");
    compare("array", (struct contest[]){
                         {stencil, {JK_ARG(from), JK_ARG(to)}, 2, 2, {SIDE - 2, SIDE - 2}},
                         {by_hand,
                          {JK_ARG(x), JK_ARG(outs[1]), JK_ARG((int)SIDE)},
                          3,
                          1,
                          {(SIDE - 2) * (SIDE - 2)}},
                     });
}

int main(void)
{
    context = open_gpu("");
    x = new_vector(context, "float", N);
    y = new_vector(context, "float", N);
    where = new_vector(context, "int", N);
    for (int side = 0; side < 2; side++)
        outs[side] = new_vector(context, "float", N);
    run_body(context, "x, y, where",
             "jk::random r(1, i); x[i] = r.bits() % 99; y[i] = r.bits() % 99; where[i] = i ^ "
             "r.bits() % 1024;",
             N, JK_ARGS(x, y, where));
    time_nested();
    time_permutation();
    time_array();
    return 0;
}
