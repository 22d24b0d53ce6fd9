#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#include "support/fixture.h"

enum { LOOPS = 12 };

static void make_examples(jk_example *examples, const jk_arg *arg)
{
    for (int i = 0; i < LOOPS; i++) {
        char body[32];
        snprintf(body, sizeof body, "out[%d] = %d;", i, 100 + i);
        examples[i] = (jk_example){.loop = new_loop("out", body), .n = 1, .args = arg, .count = 1};
    }
}

static void launch_and_check(const jk_example *examples, jk_vector *out, int skipped)
{
    for (int i = 0; i < LOOPS; i++)
        if (i != skipped)
            assert_ok(jk_for_launch_n(examples[i].loop, 1, JK_ARGS(out)));
    const int *values = read_all(out);
    for (int i = 0; i < LOOPS; i++)
        cr_assert_eq(values[i], i == skipped ? 0 : 100 + i);
}

Test(prepare, many_loops_take_few_compiles_and_each_is_cached_alone)
{
    jk_arg type = jk_arg_vector_type("int");
    jk_example examples[LOOPS + 2];
    make_examples(examples, &type);
    examples[LOOPS] = examples[0];
    examples[LOOPS + 1] =
        (jk_example){.kernel = new_kernel("out", "out[0] = 100;"), .args = &type, .count = 1};
    assert_ok(jk_prepare(test_context(), examples, LOOPS + 2, NULL));
    uint64_t compiles = stats_of(test_context()).compiles;
    cr_assert_lt(compiles, LOOPS / 2 + 1);

    jk_vector *out = new_vector("int", LOOPS, NULL);
    assert_ok(jk_kernel_launch_n(examples[LOOPS + 1].kernel, 1, JK_ARGS(out)));
    launch_and_check(examples, out, -1);
    cr_assert_eq(stats_of(test_context()).compiles, compiles);

    use_options((jk_options){});
    out = new_vector("int", LOOPS, NULL);
    run_body("out", "out[7] = 107;", 1, JK_ARGS(out));
    assert_elements(new_slice(out, 7, 1), int, 107);
    cr_assert_eq(stats_of(test_context()).compiles, 0);
}

Test(prepare, bad_body_fails_alone_with_its_own_message)
{
    jk_arg type = jk_arg_vector_type("int");
    jk_example examples[LOOPS];
    jk_status statuses[LOOPS];
    make_examples(examples, &type);
    examples[5].loop = new_loop("out", "\nout[5] = oops;");
    assert_fails(jk_prepare(test_context(), examples, LOOPS, statuses), JK_ERROR_COMPILE,
                 "example 5: ");
    assert_contains(jk_last_error(), "loop:2:10: error");
    for (int i = 0; i < LOOPS; i++)
        cr_assert_eq(statuses[i], i == 5 ? JK_ERROR_COMPILE : JK_OK);

    uint64_t compiles = stats_of(test_context()).compiles;
    launch_and_check(examples, new_vector("int", LOOPS, NULL), 5);
    cr_assert_eq(stats_of(test_context()).compiles, compiles);
}

Test(prepare, directives_and_variables_do_not_leak_between_bodies)
{
    assert_ok(jk_add_code(test_context(), "__device__ int runs;"));
    jk_vector *out = new_vector("int", 4, NULL);
    jk_arg arg = JK_ARG(out);
    const char *bodies[] = {"#define value 5\nout[0] = value;", "int value = 6; out[1] = value;",
                            "out[2] = ++runs;", "out[3] = ++runs;"};
    jk_example examples[4];
    for (int i = 0; i < 4; i++)
        examples[i] =
            (jk_example){.loop = new_loop("out", bodies[i]), .n = 1, .args = &arg, .count = 1};
    assert_ok(jk_prepare(test_context(), examples, 4, NULL));
    for (int i = 0; i < 4; i++)
        assert_ok(jk_for_launch_n(examples[i].loop, 1, &arg, 1));
    assert_elements(out, int, 5, 6, 1, 1);
}

Test(prepare, long_example_is_ready_for_every_length)
{
    enum { N = 1 << 22 };
    jk_vector *bytes = new_vector("uint8_t", N, NULL);
    jk_arg type = jk_arg_vector_type("uint8_t");
    jk_example example = {.loop = new_loop("x", "x[i] += 2;"), .n = N, .args = &type, .count = 1};
    assert_ok(jk_prepare(test_context(), &example, 1, NULL));
    uint64_t compiles = stats_of(test_context()).compiles;
    assert_ok(jk_for_launch_n(example.loop, N, JK_ARGS(bytes)));
    assert_ok(jk_for_launch_n(example.loop, 1, JK_ARGS(bytes)));
    assert_elements(new_slice(bytes, 0, 2), uint8_t, 4, 2);
    cr_assert_eq(stats_of(test_context()).compiles, compiles);
}

Test(prepare, launch_waits_for_the_background_rather_than_compile_again)
{
    jk_arg type = jk_arg_vector_type("int");
    jk_example examples[LOOPS];
    make_examples(examples, &type);
    assert_ok(jk_prepare_in_background(test_context(), examples, LOOPS));
    launch_and_check(examples, new_vector("int", LOOPS, NULL), -1);
    cr_assert_lt(stats_of(test_context()).compiles, LOOPS / 2 + 1);

    jk_example bad = {.n = 1};
    assert_fails(jk_prepare_in_background(test_context(), &bad, 1), JK_ERROR_ARGUMENT,
                 "its loop or its kernel");
    assert_ok(jk_for_create(test_context(), "", "i", "oops;", &bad.loop));
    assert_ok(jk_prepare_in_background(test_context(), &bad, 1));
    assert_fails(jk_for_launch_n(bad.loop, 1, NULL, 0), JK_ERROR_COMPILE, "oops");
    assert_ok(jk_prepare_in_background(test_context(), &bad, 1));
    jk_for_destroy(bad.loop);
}

Test(prepare, loops_of_one_batch_see_new_constants_and_outlive_each_other)
{
    assert_ok(jk_set_constant(test_context(), "gain", JK_ARG(1)));
    jk_vector *out = new_vector("int", LOOPS, NULL);
    jk_arg arg = JK_ARG(out);
    jk_example examples[LOOPS];
    for (int i = 0; i < LOOPS; i++) {
        char body[32];
        snprintf(body, sizeof body, "out[%d] = gain * %d;", i, i);
        examples[i] = (jk_example){.n = 1, .args = &arg, .count = 1};
        assert_ok(jk_for_create(test_context(), "out", "i", body, &examples[i].loop));
    }
    assert_ok(jk_prepare(test_context(), examples, LOOPS, NULL));
    for (int i = 0; i < LOOPS; i++) {
        assert_ok(jk_set_constant(test_context(), "gain", JK_ARG(i)));
        assert_ok(jk_for_launch_n(examples[i].loop, 1, &arg, 1));
        jk_for_destroy(examples[i].loop);
    }
    const int *values = read_all(out);
    for (int i = 0; i < LOOPS; i++)
        cr_assert_eq(values[i], i * i);
}

static jk_context *left_running;

static void exit_with_compile_count(void)
{
    jk_stats stats;
    _exit(jk_context_stats(left_running, &stats) == JK_OK ? (int)stats.compiles : 0);
}

// In a child, whose first exit handler is the earliest that anything could be destroyed.
Test(prepare, exit_after_a_fork_waits_for_the_background)
{
    pid_t child = fork();
    if (child == 0) {
        jk_example example = {.n = 1};
        if (jk_context_create(&(jk_options){.device = "cpu", .cache_dir = ""}, &left_running) ||
            jk_for_create(left_running, "", "i", "", &example.loop) ||
            jk_prepare_in_background(left_running, &example, 1) || atexit(exit_with_compile_count))
            _exit(0);
        exit(0);
    }
    int status;
    cr_assert_eq(waitpid(child, &status, 0), child);
    cr_assert(WIFEXITED(status));
    cr_assert_eq(WEXITSTATUS(status), 1);
}
