// Runs the C examples of the README and the docs, which make/docs.mk extracts. A test supplies what
// an example takes for granted, and checks what it leaves behind.
#include <math.h>
#include <unistd.h>

#include "support/fixture.h"

// NOLINTBEGIN(bugprone-suspicious-include)
#include "headers.1.c"
#include "tutorial.1.c"

int readme_main(void);
#define main readme_main
#include "README.1.c"
#undef main

static void use_scratch_folder(void)
{
    setenv("JITKILN_CACHE_DIR", scratch_path("cache"), 1);
    setenv("JITKILN_DEVICE", "auto", 0);
    cr_assert_eq(chdir(scratch_path("")), 0);
}

// Most examples leave out their error checks, so an error would otherwise go unseen.
static void assert_no_error(void)
{
    cr_assert_str_eq(jk_last_error(), "");
}

TestSuite(docs, .init = use_scratch_folder);

Test(docs, readme)
{
    cr_assert_eq(readme_main(), 0);
}

Test(docs, tutorial)
{
#include "tutorial.2.c"
    cr_assert_eq(last, 499.5);
#include "tutorial.3.c"
    cr_assert(first.position == -2.5 && first.speed == -5);
#include "tutorial.4.c"
    cr_assert(counts[0] == 100 && counts[9] == 100);
#include "tutorial.5.c"
    cr_assert_eq(total, 83208375);
#include "tutorial.6.c"
}

Test(docs, headers)
{
    float values[] = {1, 2};
    scale(values, 2, 3);
    cr_assert_eq(values[1], 6);
}

Test(docs, views)
{
    jk_context *context = test_context();
    jk_vector *counts = new_vector("int", 2, (int[]){5, 20}),
              *prices = new_vector("float", 2, (float[]){6, 6});
    jk_vector *cells = new_vector("int", 6, NULL);
#include "views.1.c"
#include "views.2.c"
#include "views.3.c"
    assert_elements(prices, float, 6, 3);
    assert_elements(cells, int, 0, 1, 2, 10, 11, 12);
    cr_assert_eq(count, 1);
    keep_vector(rows), keep_vector(matrix), keep_loop(discount), keep_loop(number),
        keep_value(above);
}

Test(docs, algorithms)
{
    jk_context *context = test_context();
    jk_vector *keys = new_vector("char", 3, "bab"),
              *values = new_vector("int", 3, (int[]){1, 2, 4});
    jk_vector *group_keys = new_vector("char", 2, NULL), *sums = new_vector("int", 2, NULL);
    jk_vector *x = new_vector("float", 2, NULL);
    int n = 2;
#include "algorithms.1.c"
#include "algorithms.2.c"
    keep_loop(scatter);
    cr_assert_eq(groups, 2);
    assert_elements(sums, int, 2, 5);
    const float *drawn = read_all(x);
    cr_assert(drawn[0] != drawn[1] && fabsf(drawn[0]) < 6);
}

Test(docs, bundles)
{
    jk_context *context = test_context();
#include "bundles.1.c"
    assert_contains(jk_last_error(), "app.bundle");
}

Test(docs, cache)
{
    jk_context *context = test_context();
    jk_for *scale = new_loop("a, x", "x[i] *= a;"), *clear = new_loop("x", "x[i] = 0;");
    jk_vector *x = new_vector("float", 1, (float[]){3});
    int n = 1;
#include "cache.1.c"
    assert_no_error();
    jk_stats prepared = stats_of(context);
    assert_ok(jk_for_launch_n(scale, n, JK_ARGS(2.0f, x)));
    cr_assert_eq(stats_of(context).compiles, prepared.compiles);
    assert_elements(x, float, 6);
}

Test(docs, modules)
{
    scratch_write(
        "kernels.cu",
        "__constant__ float offset;\n"
        "template <class Real, int Times> __global__ void scale(Real *x, int n, Real by) {\n"
        "    if (threadIdx.x < n) x[threadIdx.x] = Times * by * x[threadIdx.x] + offset;\n"
        "}");
    jk_context *context = test_context();
    jk_vector *values = new_vector("float", 2, (float[]){1, 2});
    jk_module *module;
    float offset = 0.5f;
    int n = 2;
#define scale scale_kernel
    jk_kernel *scale;
#include "modules.1.c"
    jk_kernel_destroy(scale);
#undef scale
    jk_module_destroy(module);
    assert_elements(values, float, 8.5, 16.5);
}

static float next_dt(int step)
{
    return (float)step + 1;
}

Test(docs, streams)
{
    jk_context *context = test_context();
    jk_stream *stream = new_stream(), *other = new_stream();
    jk_vector *x = new_vector("float", 1, NULL), *v = new_vector("float", 1, NULL);
    jk_for *loop = new_loop("x", "x[i] = 100;"), *kick = new_loop("dt, x, v", "v[i] += dt;");
    jk_for *drift = new_loop("dt, x, v", "x[i] += dt * v[i];");
    jk_event *start, *end;
    double ms = -1;
    float dt = 0;
    int n = 1, steps = 2;
    assert_ok(jk_event_create(context, &start));
    assert_ok(jk_event_create(context, &end));
#include "streams.1.c"
#include "streams.2.c"
    assert_no_error();
    cr_assert_geq(ms, 0);
    assert_elements(x, float, 107);
    jk_graph_destroy(graph);
    jk_event_destroy(start);
    jk_event_destroy(end);
}

Test(docs, tuning)
{
    int n = 3;
    jk_vector *x = new_vector("int", 3, (int[]){1, 2, 3}), *y = new_vector("int", 3, NULL);
    jk_kernel *kernel = new_kernel(
        "x, y",
        "for (int64_t i = JK_THREAD_INDEX * ITEMS, k = 0; k < ITEMS && i < x.size(); k++, i++)\n"
        "    y[i] += x[i];");
#include "tuning.1.c"
    assert_no_error();
    assert_elements(y, int, 2, 4, 6);
    jk_kernel_destroy(tuned);
}
// NOLINTEND(bugprone-suspicious-include)
