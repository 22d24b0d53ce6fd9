// Modules from source: making them, and finding their kernels and variables.
#include "support/module.h"

#include <pthread.h>
#include <stdio.h>

static const char kinds[] =
    "#define KERNEL(name) __global__ void name(int *out)\n"
    "KERNEL(plain) { *out = 1; }\n"
    "extern \"C\" KERNEL(unmangled) { *out = 2; }\n"
    "namespace a { namespace b { KERNEL(nested) { *out = 3; } KERNEL(plain) { *out = 4; } } }\n"
    "static KERNEL(local) { *out = 5; }\n"
    "namespace { KERNEL(unnamed) { *out = 6; } }\n"
    "KERNEL(twice) { *out = 7; }\n"
    "__global__ void twice(const float *__restrict__, unsigned) {}\n"
    "template <class T> struct traits { using type = T; };\n"
    "template <class T> __global__ void typed(typename traits<T>::type *out) { *out = 8; }\n"
    "template __global__ void typed<int>(int *);\n"
    "template <class T, unsigned N = 9> __global__ void fill(T *out) { *out = N; }\n"
    "__device__ int helper() { return 0; }\n"
    "#if 0\nKERNEL(absent) {}\n#endif // no line end";

static const char kinds_listed[] =
    "a::b::nested(int*); a::b::plain(int*); fill<int, 9u>(int*); local(int*); plain(int*); "
    "twice(float const*, unsigned int); twice(int*); typed<int>(int*); unmangled(int*); "
    "unnamed(int*); ";

Test(module, kernels_of_every_kind_are_listed_and_found)
{
    jk_module *module = new_module(kinds, (jk_module_options){INSTANCES("fill<int32_t>")});
    cr_assert_str_eq(listing_of(module), kinds_listed);
    cr_assert_null(jk_module_kernel_name(module, jk_module_kernel_count(module)));

    const char *names[] = {"plain",   "unmangled",    "nested",     "a::b::plain",         "local",
                           "unnamed", "twice(int *)", "typed<int>", " fill< int32_t >\r\n"};
    for (int i = 0; i < 9; i++)
        cr_assert_eq(result_of(module, names[i]), i + 1, "%s", names[i]);
    cr_assert_eq(result_of(module, "_Z5plainPi"), 1);
    cr_assert_eq(stats_of(test_context()).compiles, 1);

    jk_kernel *kernel;
    assert_fails(jk_module_kernel(module, "twice", &kernel), JK_ERROR_ARGUMENT,
                 "one of these:\n    twice(float const*, unsigned int)\n    twice(int*)");
    assert_fails(jk_module_kernel(module, "helper", &kernel), JK_ERROR_ARGUMENT,
                 "no kernel \"helper\"; it has:\n    a::b::nested(int*)");
    cr_assert_null(kernel);
}

Test(module, context_that_only_compiles_lists_the_same_and_gives_ptx)
{
    jk_module *module;
    jk_module_options options = {INSTANCES("fill<int32_t>")};
    assert_ok(jk_module_create(compile_only_context(), kinds, &options, &module));
    cr_assert_str_eq(listing_of(keep_module(module)), kinds_listed);
    char *ptx;
    assert_ok(jk_module_ptx(module, &ptx));
    assert_contains(ptx, ".entry _Z4fillIiLj9EEvPT_");
    jk_free(ptx);
    jk_kernel *late = kernel_of(module, "fill<float, 2 + 1>");
    assert_ok(jk_kernel_ptx(late, JK_ARGS(jk_arg_vector_type("float")), &ptx));
    assert_contains(ptx, ".entry _Z4fillIfLj3EEvPT_");
    jk_free(ptx);
    assert_fails(jk_module_read(module, "x", &ptx, 1), JK_ERROR_UNAVAILABLE, "only compiles");
}

Test(module, instance_is_compiled_on_lookup_unless_it_would_split_variables)
{
    assert_ok(jk_set_constant(test_context(), "bias", JK_ARG(100)));
    jk_module *module =
        new_module("template <int N> __global__ void put(int *out) { *out = N + bias; }",
                   (jk_module_options){});
    cr_assert_eq(result_of(module, "put<(1 > 0) * 7>"), 107);

    module = new_module("__device__ int total;\n"
                        "template <int N> __global__ void add(int *out) { *out = total += N; }",
                        (jk_module_options){INSTANCES("add<1>", "add<10>", "add< 1 >")});
    cr_assert_eq(result_of(module, "add<1>"), 1);
    cr_assert_eq(result_of(module, "add<10>"), 11);
    cr_assert_eq(result_of(module, "add<5 + 5>"), 21);
    jk_kernel *kernel;
    assert_fails(jk_module_kernel(module, "add<2>", &kernel), JK_ERROR_ARGUMENT,
                 "own copy of the variable total; name it in the `instances`");
    assert_fails(jk_module_kernel(module, "add<float>", &kernel), JK_ERROR_COMPILE,
                 "with add<float>");
}

Test(module, expression_that_is_not_one_instance_is_refused_before_compiling)
{
    const char *bad[] = {"f",        "f<1>; int x",   "f<1>, g<2>", "f<1)>",  "f<(1>",
                         "f<1> /*",  "f<\"a\">",      "f<1>\n#x",   "f<{}>",  "f<1>>",
                         "int f<1>", "f<_Pragma(x)>", "f<1\\>",     "f<1>::g"};
    jk_module *module;
    for (size_t i = 0; i < sizeof bad / sizeof *bad; i++)
        assert_fails(
            jk_module_create(test_context(), "", &(jk_module_options){INSTANCES(bad[i])}, &module),
            JK_ERROR_ARGUMENT, "is not");
    cr_assert_eq(stats_of(test_context()).compiles, 0);
}

static const char variables[] =
    "__device__ int counter = 5;\n"
    "__constant__ float weights[3];\n"
    "static __constant__ int offset;\n"
    "namespace physics { __device__ double gravity = 9.5; }\n"
    "__global__ void sum(int *out) { *out = weights[0] + weights[2] + offset + counter++; }";

Test(module, variables_are_read_and_written_whole)
{
    jk_module *module = new_module(variables, (jk_module_options){});
    assert_ok(jk_module_write(module, "weights", (float[]){10, 20, 40}, 12));
    assert_ok(jk_module_write(module, "offset", &(int){100}, 4));
    assert_ok(jk_set_stream(test_context(), new_stream()));
    cr_assert_eq(result_of(module, "sum"), 155);
    assert_ok(jk_set_stream(test_context(), NULL));

    int counter;
    float weights[3];
    double gravity;
    size_t bytes;
    assert_ok(jk_module_read(module, "counter", &counter, sizeof counter));
    assert_ok(jk_module_read(module, "weights", weights, sizeof weights));
    assert_ok(jk_module_read(module, "physics::gravity", &gravity, sizeof gravity));
    assert_ok(jk_module_variable_bytes(module, "weights", &bytes));
    cr_assert(counter == 6 && weights[1] == 20 && gravity == 9.5 && bytes == 12);
    cr_assert_eq(result_of(new_module(variables, (jk_module_options){}), "sum"), 5);

    assert_fails(jk_module_write(module, "gravity", weights, 4), JK_ERROR_ARGUMENT,
                 "8 bytes, not 4");

    assert_fails(jk_module_read(module, "sum", weights, 4), JK_ERROR_ARGUMENT,
                 "it has:\n    counter\n    offset\n    physics::gravity\n    weights");
}

static void check_file_errors(jk_context *context)
{
    jk_module *module;
    const char *path =
        scratch_write("bad.cu", "\xEF\xBB\xBF// one\r\n\r__global__ void f() { oops; }\r");
    assert_fails(jk_module_create_file(context, path, NULL, &module), JK_ERROR_COMPILE,
                 "/bad.cu:3:");
    assert_fails(jk_module_create(context, "\n__global__ void f() { oops; }",
                                  &(jk_module_options){.name = "mine"}, &module),
                 JK_ERROR_COMPILE, "\nmine:2:");
    assert_fails(jk_module_create_file(context, scratch_path("no.cu"), NULL, &module),
                 JK_ERROR_FILE, "no.cu");
}

Test(module, errors_name_the_users_file_and_line)
{
    check_file_errors(test_context());
    check_file_errors(compile_only_context());
}

Test(module, file_as_people_save_it_finds_its_neighbours_and_the_contexts_code)
{
    use_options(
        (jk_options){.compiler_options = (const char *[]){"-DN=1000"}, .compiler_option_count = 1});
    assert_ok(jk_add_code(test_context(), "__device__ int hundred() { return 100; }"));
    scratch_write("é dir/near.h", "// old Mac\r#define NEAR 1\r");
    const char *path = scratch_write(
        "é dir/k.cu", "\xEF\xBB\xBF#include \"near.h\"\r\n#include <cuda_runtime.h>\r// note\r"
                      "__global__ void k(int *out) { *out = N + hundred() + NEAR; }\r"
                      "template <int> __global__ void later() {}");
    jk_module *module = new_module_from_file(path);
    cr_assert_eq(result_of(module, "k"), 1101);
    new_module_from_file(path);
    cr_assert_eq(stats_of(test_context()).compiles, 1);

    scratch_write("é dir/near.h", "#define NEAR 2");
    cr_assert_eq(result_of(new_module_from_file(path), "k"), 1102);
    jk_kernel *kernel;
    assert_fails(jk_module_kernel(module, "later<1>", &kernel), JK_ERROR_ARGUMENT,
                 "may have changed");
}

// Each appends its digit to a number that the test holds.
static jk_module *new_logger(jk_context *context, int digit)
{
    char *source;
    cr_assert_gt(asprintf(&source,
                          "__device__ int starts;\n"
                          "__global__ void start() { starts++; trail[0] = trail[0] * 10 + %d; }\n"
                          "__global__ void stop() { trail[1] = trail[1] * 10 + %d; }\n"
                          "__global__ void count(int *out) { *out = starts; }",
                          digit, digit),
                 0);
    jk_module *module;
    assert_ok(jk_module_create(context, source,
                               &(jk_module_options){.init = "start", .final = "stop"}, &module));
    jk_free(source);
    return module;
}

Test(module, finals_run_in_reverse_whatever_the_order_of_destruction)
{
    jk_vector *trail = new_vector("int", 2, NULL);
    jk_context *context;
    assert_ok(jk_context_create(&(jk_options){.device = on_gpu() ? "cuda" : "cpu", .cache_dir = ""},
                                &context));
    assert_ok(jk_set_constant(context, "trail", jk_arg_pointer("int *", jk_vector_address(trail))));
    assert_ok(jk_wait(test_context()));
    jk_module *first = new_logger(context, 1), *second = new_logger(context, 2);
    jk_module *third = new_logger(context, 3);
    assert_elements(trail, int, 123, 0);

    jk_kernel *kernel;
    assert_ok(jk_module_kernel(second, "count", &kernel));
    jk_context_destroy(context);
    jk_module_destroy(first);
    jk_module_destroy(second);
    assert_elements(trail, int, 123, 0);
    jk_module_destroy(third);
    assert_elements(trail, int, 123, 3);
    jk_kernel_destroy(kernel);
    assert_elements(trail, int, 123, 321);
}

static void *count_starts(void *module)
{
    int starts = 0;
    jk_module_read(module, "starts", &starts, sizeof starts);
    return (void *)(intptr_t)starts;
}

Test(module, init_has_run_once_for_every_thread)
{
    assert_ok(jk_set_constant(test_context(), "trail", JK_ARG(new_vector("int", 2, NULL))));
    jk_module *module = keep_module(new_logger(test_context(), 1));
    pthread_t threads[4];
    for (int i = 0; i < 4; i++)
        cr_assert_eq(pthread_create(&threads[i], NULL, count_starts, module), 0);
    cr_assert_eq(result_of(module, "count"), 1);
    for (int i = 0; i < 4; i++) {
        void *starts;
        pthread_join(threads[i], &starts);
        cr_assert_eq((intptr_t)starts, 1);
    }

    const char *source = "__global__ void start(int) {}";
    assert_fails(
        jk_module_create(test_context(), source, &(jk_module_options){.init = "start"}, &module),
        JK_ERROR_ARGUMENT, "must have no parameters");
    assert_fails(
        jk_module_create(test_context(), source, &(jk_module_options){.final = "stop"}, &module),
        JK_ERROR_ARGUMENT, "no kernel \"stop\"");
}
