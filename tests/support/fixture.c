#include "fixture.h"

#include <fcntl.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/file.h"
#include "compile/compiler.h"

enum kept_kind {
    KEPT_CONTEXT,
    KEPT_VECTOR,
    KEPT_VALUE,
    KEPT_LOOP,
    KEPT_KERNEL,
    KEPT_STREAM,
    KEPT_MEMORY
};

struct kept {
    enum kept_kind kind;
    void *thing;
};

static ARRAY_OF(struct kept) kept;
static jk_context *context;
static pid_t owner;

static const char *test_name;
static const char *gpu_log; // If set, what ran on the CPU is compiled for a GPU too.

// It runs as the test exits, when an assertion could no longer fail it, so failures go to the log.
static void compile_record_for_gpu(void)
{
    char *arguments[] = {"jitkiln",
                         "bake",
                         "--quiet",
                         "--arch",
                         "sm_90",
                         "--output",
                         (char *)scratch_path("bundle"),
                         (char *)scratch_path("record"),
                         NULL};
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, scratch_path("errors"),
                                     O_WRONLY | O_CREAT, 0600);
    posix_spawn_file_actions_adddup2(&actions, STDERR_FILENO, STDOUT_FILENO);
    pid_t child;
    int status = -1;
    if (posix_spawn(&child, built_path("bin/jitkiln"), &actions, NULL, arguments, environ) == 0)
        waitpid(child, &status, 0);
    posix_spawn_file_actions_destroy(&actions);

    struct text errors = {};
    file_try_read(scratch_path("errors"), 1 << 20, &errors);
    FILE *log =
        status && !strstr(text_string(&errors), "holds no programs") ? fopen(gpu_log, "a") : NULL;
    if (log) {
        fprintf(log, "%s does not compile for a GPU:\n%s\n", test_name, text_string(&errors));
        fclose(log);
    }
    text_free(&errors);
}

// In the order of their making, so that every test also destroys a context before its objects.
static void destroy_kept(void)
{
    for (size_t i = 0; i < kept.count && getpid() == owner; i++) {
        void *thing = kept.items[i].thing;
        switch (kept.items[i].kind) {
        case KEPT_CONTEXT:
            jk_context_destroy(thing);
            break;
        case KEPT_VECTOR:
            jk_vector_destroy(thing);
            break;
        case KEPT_VALUE:
            jk_object_destroy(thing);
            break;
        case KEPT_LOOP:
            jk_for_destroy(thing);
            break;
        case KEPT_KERNEL:
            jk_kernel_destroy(thing);
            break;
        case KEPT_STREAM:
            jk_stream_destroy(thing);
            break;
        case KEPT_MEMORY:
            free(thing);
            break;
        }
    }
    if (gpu_log && getpid() == owner)
        compile_record_for_gpu();
}

static void *keep(enum kept_kind kind, void *thing)
{
    if (!owner) {
        scratch_path(""); // So that the folder is removed after these are destroyed.
        owner = getpid();
        atexit(destroy_kept);
    }
    cr_assert(array_push(&kept, (struct kept){kind, thing}));
    return thing;
}

static bool has_nvrtc(void)
{
    struct compiler *compiler;
    struct nvrtc_settings settings = {getenv("JITKILN_NVRTC"), "sm_90", .log = &(struct log){}};
    assert_ok(nvrtc_compiler_create(&settings, &compiler));
    bool found = !compiler->missing;
    compiler->ops->destroy(compiler);
    return found;
}

static bool has_gpu(void)
{
    int count;
    char *error = error_take();
    jk_device_count(&count);
    error_restore(error);
    return count;
}

jk_context *new_context(jk_options options)
{
    bool is_portable = !options.device && !options.architecture;
    if (!options.device && !options.architecture && !getenv("JITKILN_DEVICE"))
        options.device = "auto";
    if (!options.cache_dir)
        options.cache_dir = scratch_path("cache");
    if (getenv("JITKILN_TEST_GPU_LOG") && is_portable && !options.record_path && has_nvrtc() &&
        !has_gpu()) {
        gpu_log = getenv("JITKILN_TEST_GPU_LOG");
        test_name = criterion_current_test->name;
        options.record_path = scratch_path("record");
    }
    jk_context *made;
    assert_ok(jk_context_create(&options, &made));
    return keep(KEPT_CONTEXT, made);
}

jk_context *use_options(jk_options options)
{
    return context = new_context(options);
}

jk_context *test_context(void)
{
    return context ? context : use_options((jk_options){});
}

void skip_without_nvrtc(void)
{
    if (!has_nvrtc())
        cr_skip_test("no NVRTC");
}

jk_context *compile_only_context(void)
{
    skip_without_nvrtc();
    return use_options((jk_options){.architecture = "sm_90"});
}

bool on_gpu(void)
{
    jk_device_info info;
    assert_ok(jk_context_device(test_context(), &info));
    return strcmp(info.architecture, "cpu") != 0;
}

void skip_without_gpu(void)
{
    if (!on_gpu())
        cr_skip_test("no GPU");
}

void skip_unless_alone_on_gpu(void)
{
    skip_without_gpu();
    if (!getenv("JITKILN_TEST_ALONE"))
        cr_skip_test("other tests use the GPU's memory too; run `make test-alone`");
}

jk_vector *keep_vector(jk_vector *vector)
{
    return keep(KEPT_VECTOR, vector);
}

jk_object *keep_value(jk_object *value)
{
    return keep(KEPT_VALUE, value);
}

jk_for *keep_loop(jk_for *loop)
{
    return keep(KEPT_LOOP, loop);
}

jk_arg new_functor(const char *params, const char *body)
{
    jk_object *functor;
    assert_ok(jk_functor_create(test_context(), NULL, params, body, NULL, NULL, 0, &functor));
    return JK_ARG(keep_value(functor));
}

jk_vector *new_vector(const char *type, size_t count, const void *host)
{
    jk_vector *vector;
    assert_ok(jk_vector_create(test_context(), type, count, host, &vector));
    return keep_vector(vector);
}

jk_vector *new_slice(const jk_vector *vector, size_t first, size_t count)
{
    jk_vector *slice;
    assert_ok(jk_vector_slice(vector, first, count, &slice));
    return keep_vector(slice);
}

jk_for *new_loop(const char *params, const char *body)
{
    jk_for *loop;
    assert_ok(jk_for_create(test_context(), params, "i", body, &loop));
    return keep_loop(loop);
}

jk_kernel *new_kernel(const char *params, const char *body)
{
    jk_kernel *kernel;
    assert_ok(jk_kernel_create(test_context(), params, body, &kernel));
    return keep(KEPT_KERNEL, kernel);
}

jk_stream *new_stream(void)
{
    jk_stream *stream;
    assert_ok(jk_stream_create(test_context(), &stream));
    return keep(KEPT_STREAM, stream);
}

void run_body(const char *params, const char *body, int64_t n, const jk_arg *args, size_t count)
{
    assert_ok(jk_for_launch_n(new_loop(params, body), n, args, count));
}

void *test_memory(size_t bytes)
{
    void *memory = calloc(1, bytes + 1);
    cr_assert_not_null(memory);
    return keep(KEPT_MEMORY, memory);
}

void *read_all(const jk_vector *vector)
{
    void *host = test_memory(jk_vector_count(vector) * jk_vector_element_bytes(vector));
    assert_ok(jk_vector_read(vector, 0, jk_vector_count(vector), host));
    return host;
}

jk_stats stats_of(const jk_context *counted)
{
    jk_stats stats;
    assert_ok(jk_context_stats(counted, &stats));
    return stats;
}

void expect_ok(jk_status status)
{
    assert_ok(status);
}
