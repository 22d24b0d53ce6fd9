#include "base/array.h"
#include "support/fixture.h"

#define TUNABLE(text, flags, ...)                                                                  \
    (jk_tunable)                                                                                   \
    {                                                                                              \
        .name = (text), .values = (int64_t[]){__VA_ARGS__},                                        \
        .count = COUNT_OF(((int64_t[]){__VA_ARGS__})), .effects = (flags)                          \
    }

static const jk_launch one_thread = {.grid.x = 1, .block.x = 1};

static jk_choice tune(jk_kernel *kernel, jk_tuning tuning, const jk_arg *args, size_t count)
{
    jk_choice choice;
    jk_kernel *tuned;
    assert_ok(jk_kernel_tune(kernel, &tuning, args, count, &choice, &tuned));
    jk_kernel_destroy(tuned);
    return choice;
}

static jk_status try_tunable(jk_kernel *kernel, jk_tunable tunable, const jk_arg *args,
                             size_t count)
{
    jk_tuning tuning = {one_thread, .tunables = &tunable, .tunable_count = 1};
    jk_kernel *tuned;
    jk_status status = jk_kernel_tune(kernel, &tuning, args, count, &(jk_choice){}, &tuned);
    cr_assert_eq(!tuned, status != JK_OK);
    jk_kernel_destroy(tuned);
    return status;
}

Test(tune, vectors_in_arguments_views_and_constants_end_as_after_one_launch)
{
    jk_vector *x = new_vector("int", 3, (int[]){1, 2, 3}), *y = new_vector("int", 3, NULL);
    jk_vector *total = new_vector("int", 2, NULL);
    assert_ok(jk_set_constant(test_context(), "total", JK_ARG(total)));
    assert_ok(jk_add_code(test_context(), "__device__ int launches;"));
    jk_kernel *kernel =
        new_kernel("x, y", "int i = blockIdx.x * blockDim.x + threadIdx.x;"
                           "if (i == 0) total[1] = ++launches;"
                           "if (i < 3) y[i] += x[i] *= 2, atomicAdd(&total[0], 1);");
    jk_choice choice = tune(kernel, (jk_tuning){.items.x = 3, .launch.stream = new_stream()},
                            JK_ARGS(x, NEW_VIEW(jk_view_reverse, y)));
    cr_assert_eq(choice.timed, 6);
    cr_assert_eq(choice.launch.grid.x, 1);
    assert_ok(jk_wait(test_context()));
    assert_elements(x, int, 2, 4, 6);
    assert_elements(y, int, 6, 4, 2);
    assert_elements(total, int, 3, 1);
    cr_assert_eq(stats_of(test_context()).vector_bytes, 8 * sizeof(int));
}

// The slow values do a hundred thousand times the work, so no load on the machine can hide that.
static jk_choice tune_the_work(int64_t items)
{
    jk_vector *x = new_vector("int", 2, NULL);
    jk_kernel *kernel =
        new_kernel("x", "if (threadIdx.x + blockIdx.x) return;"
                        "for (int k = 0; k < WORK; k++) atomicAdd(&x[0], x[1] + 1);");
    jk_tuning tuning = {.launch.block.x = 32,
                        .items.x = items,
                        .tunables = &TUNABLE("WORK", 0, 200000, 1, 300000),
                        .tunable_count = 1};
    jk_choice choice = tune(kernel, tuning, JK_ARGS(x));
    cr_assert_eq(choice.values[0], 1);
    assert_elements(x, int, 1, 0);
    return choice;
}

Test(tune, fastest_wins_and_is_cached_for_like_sizes_in_memory_and_on_disk)
{
    use_options((jk_options){.cache_dir = ""});
    cr_assert_eq(tune_the_work(40).timed, 3);
    cr_assert_eq(tune_the_work(40).timed, 0);

    use_options((jk_options){});
    cr_assert_eq(tune_the_work(40).timed, 3);
    use_options((jk_options){});
    jk_choice choice = tune_the_work(63);
    cr_assert_eq(choice.timed, 0);
    cr_assert_eq(choice.launch.grid.x, 2);
    cr_assert_eq(stats_of(test_context()).compiles, 0);
    cr_assert_eq(stats_of(test_context()).disk_hits, 1);
    cr_assert_eq(tune_the_work(500).timed, 3);
}

Test(tune, values_shape_the_body_grid_and_shared_memory_and_failures_are_skipped)
{
    enum { N = 1000 };
    jk_vector *x = new_vector("int", N, NULL);
    jk_kernel *kernel =
        new_kernel("x", "#define UNUSED\n"
                        "static_assert(ITEMS != 2); extern __shared__ int staged[];"
                        "for (int k = 0; k < ITEMS; k++) {"
                        "  int slot = threadIdx.x * ITEMS + k;"
                        "  int i = blockIdx.x * WIDTH * ITEMS + slot;"
                        "  staged[slot] = i; if (i < x.size()) x[i] += staged[slot]; }");
    const jk_tunable tunables[] = {TUNABLE("WIDTH", JK_TUNE_BLOCK_X, 2048, 64),
                                   TUNABLE("ITEMS", JK_TUNE_ITEMS_X | JK_TUNE_SHARED, 2, 3)};
    jk_tuning tuning = {.launch.shared_bytes_per_thread = sizeof(int),
                        .items.x = N,
                        .tunables = tunables,
                        .tunable_count = 2};
    jk_choice choice;
    jk_kernel *tuned;
    assert_ok(jk_kernel_tune(kernel, &tuning, JK_ARGS(x), &choice, &tuned));
    cr_assert_str_empty(jk_last_error());
    cr_assert(choice.timed == 1 && choice.skipped == 3);
    cr_assert(choice.values[0] == 64 && choice.values[1] == 3);
    cr_assert(choice.launch.grid.x == 6 && choice.launch.shared_bytes_per_thread == 12);

    assert_ok(jk_kernel_launch(tuned, &choice.launch, JK_ARGS(x)));
    jk_kernel_destroy(tuned);
    const int *got = read_all(x);
    for (int i = 0; i < N; i++)
        cr_assert_eq(got[i], 2 * i);
}

Test(tune, when_no_candidate_compiles_the_error_is_at_the_users_column)
{
    assert_fails(
        try_tunable(new_kernel("", "int a = typo + SIZE;"), TUNABLE("SIZE", 0, 1), NULL, 0),
        JK_ERROR_COMPILE, "kernel:1:9: error");
    cr_assert_null(strstr(jk_last_error(), "constexpr"), "%s", jk_last_error());
}

Test(tune, candidate_that_faults_in_debug_mode_leaves_no_trace)
{
    use_options((jk_options){.debug = JK_ON});
    jk_vector *x = new_vector("int", 2, NULL);
    jk_kernel *kernel = new_kernel("x", "x[0] += 1; x[AT] += 10;");
    assert_fails(try_tunable(kernel, TUNABLE("AT", 0, 2), JK_ARGS(x)), JK_ERROR_DEVICE,
                 "out of range");
    assert_ok(try_tunable(kernel, TUNABLE("AT", 0, 2, 1), JK_ARGS(x)));
    assert_elements(x, int, 1, 10);
}

Test(tune, what_cannot_be_undone_or_makes_no_sense_is_refused)
{
    jk_vector *x = new_vector("int", 1, NULL);
    jk_kernel *kernel = new_kernel("p", "");
    jk_tunable good = TUNABLE("SIZE", 0, 1);
    assert_fails(try_tunable(kernel, good, JK_ARGS(jk_arg_pointer("int *", jk_vector_address(x)))),
                 JK_ERROR_ARGUMENT, "cannot be undone");
    assert_ok(try_tunable(kernel, good, JK_ARGS(jk_arg_pointer("const int *", NULL))));
    assert_fails(try_tunable(kernel, good, JK_ARGS(jk_arg_vector_type("int"))), JK_ERROR_ARGUMENT,
                 "type alone");

    const struct {
        jk_tunable tunable;
        jk_status status;
        const char *message;
    } cases[] = {
        {TUNABLE("p", 0, 1), JK_ERROR_ARGUMENT, "\"p\""},
        {TUNABLE("A, B", 0, 1), JK_ERROR_ARGUMENT, "tunable 0"},
        {TUNABLE(NULL, 0, 1), JK_ERROR_ARGUMENT, "NULL"},
        {{.name = "SIZE"}, JK_ERROR_ARGUMENT, "no values"},
        {TUNABLE("SIZE", JK_TUNE_BLOCK_X, 0), JK_ERROR_ARGUMENT, "0 cannot be a size"},
        {TUNABLE("SIZE", JK_TUNE_ITEMS_X, 1), JK_ERROR_ARGUMENT, "grid is fixed"},
        {{.name = "SIZE", .values = test_memory(5000 * sizeof(int64_t)), .count = 5000},
         JK_ERROR_LIMIT,
         "4096"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_fails(try_tunable(kernel, cases[i].tunable, JK_ARGS(x)), cases[i].status,
                     cases[i].message);

    jk_graph *graph;
    assert_ok(jk_graph_begin(test_context(), &graph));
    assert_fails(try_tunable(kernel, good, JK_ARGS(x)), JK_ERROR_ARGUMENT, "is recording");
    jk_graph_destroy(graph);
}

Test(tune, modules_kernel_has_its_launch_tuned_unless_it_has_variables)
{
    const char *sources[] = {
        "__global__ void add(int *x, int a) { if (threadIdx.x + blockIdx.x == 0) *x += a; }",
        "__device__ int calls; __global__ void add(int *x, int a) { *x = calls += a; }"};
    jk_vector *x = new_vector("int", 1, NULL);
    jk_kernel *kernels[2];
    for (size_t i = 0; i < COUNT_OF(sources); i++) {
        jk_module *module;
        assert_ok(jk_module_create(test_context(), sources[i], NULL, &module));
        assert_ok(jk_module_kernel(module, "add", &kernels[i]));
        jk_module_destroy(module);
    }
    cr_assert_eq(tune(kernels[0], (jk_tuning){.items.x = 100}, JK_ARGS(x, 5)).timed, 6);
    assert_fails(try_tunable(kernels[0], TUNABLE("SIZE", 0, 1), JK_ARGS(x, 5)), JK_ERROR_ARGUMENT,
                 "no effects");
    assert_fails(try_tunable(kernels[1], TUNABLE("SIZE", JK_TUNE_BLOCK_X, 1), JK_ARGS(x, 5)),
                 JK_ERROR_ARGUMENT, "has variables");
    assert_elements(x, int, 5);
    jk_kernel_destroy(kernels[0]);
    jk_kernel_destroy(kernels[1]);
}
