#include <pthread.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/text.h"
#include "support/fixture.h"

Test(context, compile_only_gives_ptx_and_refuses_to_run)
{
    jk_context *context = compile_only_context();
    jk_arg vector = jk_arg_vector_type("double");
    jk_for *loop = new_loop("a, x", "x[i] *= a;");
    char *ptx;
    assert_ok(jk_for_ptx(loop, 1, JK_ARGS(2.0, vector), &ptx));
    assert_contains(ptx, ".target sm_90");
    assert_contains(ptx, "mul.f64");
    jk_free(ptx);
    assert_ok(jk_kernel_ptx(new_kernel("x", "__syncthreads();"), JK_ARGS(vector), &ptx));
    assert_contains(ptx, "bar.sync");
    jk_free(ptx);

    jk_vector *none;
    assert_fails(jk_vector_create(context, "int", 1, NULL, &none), JK_ERROR_UNAVAILABLE,
                 "only compiles");
    assert_fails(jk_for_launch_n(loop, 1, JK_ARGS(2.0, vector)), JK_ERROR_UNAVAILABLE,
                 "only compiles");
}

Test(context, bad_options_are_refused_by_name)
{
    jk_context *context;
    const char *devices[] = {"gpu", "cuda:", "cuda:x", "cuda:-1", "cpu:0", "cuda:1 2"};
    for (size_t i = 0; i < sizeof devices / sizeof *devices; i++)
        assert_fails(jk_context_create(&(jk_options){.device = devices[i]}, &context),
                     JK_ERROR_ARGUMENT, devices[i]);
    assert_fails(
        jk_context_create(&(jk_options){.device = "cpu", .architecture = "sm_90"}, &context),
        JK_ERROR_ARGUMENT, "both");
    assert_fails(jk_context_create(&(jk_options){.reserved = {1}}, &context), JK_ERROR_ARGUMENT,
                 "reserved");
    setenv("JITKILN_DEBUG", "yes please", 1);
    assert_fails(jk_context_create(NULL, &context), JK_ERROR_ARGUMENT, "JITKILN_DEBUG");
    cr_assert_null(context);
}

Test(context, explicit_options_win_over_the_environment)
{
    jk_device_info info;
    setenv("JITKILN_DEVICE", " CPU\r\n", 1);
    assert_ok(jk_device_probe(NULL, &info));
    cr_assert_str_eq(info.architecture, "cpu");
    cr_assert_gt(info.multiprocessors, 0);
    setenv("JITKILN_DEVICE", "nonsense", 1);
    assert_ok(jk_context_device(new_context((jk_options){.device = "cpu"}), &info));
    cr_assert_gt(info.memory_bytes, 0);
}

Test(context, default_device_is_never_silently_the_cpu)
{
    int count;
    if (jk_device_count(&count) == JK_OK)
        cr_skip_test("this machine has a GPU");
    cr_assert_eq(count, 0);
    unsetenv("JITKILN_DEVICE");
    jk_context *context;
    assert_fails(jk_context_create(NULL, &context), JK_ERROR_UNAVAILABLE, "JITKILN_DEVICE=cpu");
    assert_fails(jk_device_probe("cuda", NULL), JK_ERROR_UNAVAILABLE, "driver");
}

static void collect(void *text, jk_log_level level, const char *message)
{
    text_format(text, "%d: %s\n", (int)level, message);
}

Test(context, verbose_mode_shows_the_assembled_source)
{
    static struct text log;
    use_options((jk_options){.verbose = JK_ON, .log = collect, .log_user = &log});
    assert_ok(jk_add_code(test_context(), "const int seven = 7;"));
    run_body("x", "x[i] = seven;", 1, JK_ARGS(new_vector("int", 1, NULL)));
    assert_contains(text_string(&log), "const int seven = 7;");
    assert_contains(text_string(&log), "x[i] = seven;");
}

Test(context, child_forked_after_compiling_can_compile)
{
    compile_only_context();
    jk_shape shape;
    assert_ok(jk_for_shape(new_loop("a", "a += 1;"), 1, JK_ARGS(1), &shape));
    jk_for *other = new_loop("a", "a += 2;");
    pid_t child = fork();
    if (child == 0)
        _exit(jk_for_shape(other, 1, JK_ARGS(1), &shape));
    int status;
    cr_assert_eq(waitpid(child, &status, 0), child);
    cr_assert_eq(status, 0);
}

enum { THREADS = 6, ROUNDS = 150 };

struct worker {
    jk_for *loop;
    jk_vector *counts;
    int number;
    jk_status status;
};

static void *work(void *argument)
{
    struct worker *worker = argument;
    jk_stream *stream = NULL;
    jk_status status = worker->number % 2 ? jk_stream_create(test_context(), &stream) : JK_OK;
    if (status == JK_OK)
        status = jk_set_stream(test_context(), stream);
    for (int round = 0; round < ROUNDS && status == JK_OK; round++) {
        jk_arg one = worker->number % 3 ? JK_ARG(1) : JK_ARG(1.0);
        status = jk_for_launch(worker->loop, worker->number, worker->number + 1,
                               JK_ARGS(one, worker->counts));
        if (status == JK_OK && round % 16 == 0)
            status = jk_set_constant(test_context(), "noise", JK_ARG(round));
        if (status == JK_OK && worker->number == 0 && round % 50 == 25)
            status = jk_add_code(test_context(), "// Retires every build.");
    }
    jk_stream_destroy(stream);
    worker->status = status;
    return NULL;
}

Test(context, threads_with_small_stacks_launch_while_the_context_changes)
{
    assert_ok(jk_set_constant(test_context(), "noise", JK_ARG(0)));
    jk_for *loop = new_loop("one, counts", "counts[i] += noise >= 0 ? one : 0;");
    jk_vector *counts = new_vector("int", THREADS, NULL);
    pthread_attr_t small;
    pthread_attr_init(&small);
    pthread_attr_setstacksize(&small, 64 << 10);

    pthread_t threads[THREADS];
    struct worker workers[THREADS];
    for (int i = 0; i < THREADS; i++) {
        workers[i] = (struct worker){loop, counts, i, JK_OK};
        cr_assert_eq(pthread_create(&threads[i], &small, work, &workers[i]), 0);
    }
    for (int i = 0; i < THREADS; i++) {
        pthread_join(threads[i], NULL);
        cr_assert_eq(workers[i].status, JK_OK);
    }
    assert_ok(jk_wait(test_context()));
    assert_elements(counts, int, ROUNDS, ROUNDS, ROUNDS, ROUNDS, ROUNDS, ROUNDS);
}
