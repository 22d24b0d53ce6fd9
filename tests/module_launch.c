// Launching a module's kernels, and what their parameters refuse.
#include "support/module.h"

Test(module_launch, kernel_takes_vectors_as_pointers_with_occupancy_help)
{
    enum { COUNT = 3000 };
    jk_module *module = new_module("__global__ void total(const int *in, int n, int *out) {\n"
                                   "    extern __shared__ int part[];\n"
                                   "    int i = blockIdx.x * blockDim.x + threadIdx.x;\n"
                                   "    part[threadIdx.x] = i < n ? in[i] : 0;\n"
                                   "    __syncthreads();\n"
                                   "    atomicAdd(out, part[blockDim.x - 1 - threadIdx.x]);\n"
                                   "}",
                                   (jk_module_options){});
    int *host = test_memory(COUNT * sizeof *host);
    for (int i = 0; i < COUNT; i++)
        host[i] = i;
    jk_vector *in = new_vector("int", COUNT, host), *out = new_vector("int", 1, NULL);
    jk_kernel *kernel = kernel_of(module, "total");
    cr_assert_eq(jk_kernel_param_count(kernel), 3);
    assert_ok(jk_add_code(test_context(), "not C++, and too late to matter"));

    int block;
    jk_launch launch = {.shared_bytes_per_thread = sizeof(int)};
    assert_ok(jk_kernel_block_size(kernel, &launch, JK_ARGS(in, COUNT, out), &block));
    launch.grid.x = (COUNT + block - 1) / block;
    jk_arg args[] = {jk_arg_read_only(JK_ARG(in)), JK_ARG(COUNT), JK_ARG(out)};
    assert_ok(jk_prepare(test_context(), &(jk_example){.kernel = kernel, .args = args, .count = 3},
                         1, NULL));
    assert_ok(jk_kernel_launch(kernel, &launch, args, 3));
    assert_elements(out, int, COUNT *(COUNT - 1) / 2);
}

Test(module_launch, structs_that_only_the_module_knows_arrive_intact)
{
    struct settings {
        char flag;
        double scale[3];
    } settings = {2, {0, 0, 1.5}};
    jk_module *module = new_module(
        "struct settings { char flag; double scale[3]; }; enum mode { ADD = 4 };\n"
        "__global__ void k(char c, settings s, mode m, const settings *raw, void *out) {\n"
        "    *(double *)out = c + s.flag * s.scale[2] + int(m) + raw->scale[2];\n"
        "}",
        (jk_module_options){});
    jk_kernel *kernel = kernel_of(module, "k");
    jk_vector *raw = new_vector("uint8_t", sizeof settings, &settings),
              *out = new_vector("double", 1, NULL);
    assert_ok(launch_threads(
        kernel, 1,
        JK_ARGS((char)1, jk_arg_value("settings", &settings, sizeof settings), 4, raw, out)));
    assert_elements(out, double, 9.5);
    assert_fails(
        launch_threads(kernel, 1,
                       JK_ARGS((char)1, jk_arg_value("settings", &settings, 24), 4, raw, out)),
        JK_ERROR_ARGUMENT, "24 bytes, but the parameter has 32");
}

Test(module_launch, kernel_tells_the_types_of_its_parameters)
{
    jk_module *module = new_module("template <class, int> struct box {};\n"
                                   "__global__ void k(const float *, box<char, 2> *, int) {}",
                                   (jk_module_options){});
    jk_kernel *kernel = kernel_of(module, "k");
    cr_assert_str_eq(jk_kernel_param_type(kernel, 0), "float const*");
    cr_assert_str_eq(jk_kernel_param_type(kernel, 1), "box<char, 2>*");
    cr_assert_str_eq(jk_kernel_param_type(kernel, 2), "int");
    cr_assert_null(jk_kernel_param_type(kernel, 3));
    cr_assert_null(jk_kernel_param_type(new_kernel("x", ""), 0));
}

static void check_refusals(jk_kernel *kernel)
{
    jk_vector *x = new_vector("float", 1, (float[]){2});
    const struct {
        jk_arg scale, vector;
        const char *message;
    } cases[] = {
        {JK_ARG(2.0), JK_ARG(x), "argument 1 (float): got double, which is passed in 8 bytes"},
        {JK_ARG(2), JK_ARG(x), "argument 1 (float): got int, and no type is converted"},
        {JK_ARG(x), JK_ARG(x), "got vector of float"},
        {JK_ARG(2.0f), JK_ARG(new_vector("int", 1, NULL)),
         "argument 2 (float*): got vector of int"},
        {JK_ARG(2.0f), JK_ARG(new_vector("pair", 1, NULL)), "got vector of pair"},
        {JK_ARG(2.0f), JK_ARG((uint64_t)0), "got uint64_t"},
        {JK_ARG(2.0f), jk_arg_pointer("double *", NULL), "got double *"},
        {JK_ARG(2.0f), jk_arg_read_only(JK_ARG(x)), "may write"},
        {JK_ARG(2.0f), JK_ARG(NEW_VIEW(jk_view_reverse, x)), "a view"},
        {JK_ARG(2.0f), jk_arg_vector_type("float"), "type alone"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
        assert_fails(launch_threads(kernel, 1, JK_ARGS(cases[i].scale, cases[i].vector)),
                     JK_ERROR_ARGUMENT, cases[i].message);
    assert_fails(launch_threads(kernel, 1, JK_ARGS(x)), JK_ERROR_ARGUMENT,
                 "takes 2 arguments (float, float*) but got 1");

    assert_ok(
        launch_threads(kernel, 1, JK_ARGS(3.0f, jk_arg_pointer("float *", jk_vector_address(x)))));
    assert_elements(x, float, 6);
    jk_vector *alias = new_vector("real", 1, (float[]){5});
    assert_ok(launch_threads(kernel, 1, JK_ARGS(3.0f, alias)));
    assert_elements(alias, float, 15);
}

Test(module_launch, wrong_arguments_are_refused)
{
    assert_ok(jk_add_code(test_context(), "typedef float real; struct pair { short a, b; };"));
    jk_module *module =
        new_module("__global__ void mangled(float a, real *x) { *x *= a; }\n"
                   "extern \"C\" __global__ void bare(real a, float *x) { *x *= a; }",
                   (jk_module_options){});
    check_refusals(kernel_of(module, "mangled"));
    check_refusals(kernel_of(module, "bare"));
}

Test(module_launch, graph_changes_an_argument_by_position)
{
    jk_module *module = new_module("__device__ int total;\n"
                                   "__global__ void add(int *out, int a, int b) { *out += a * b; }",
                                   (jk_module_options){});
    jk_vector *out = new_vector("int", 1, NULL);
    jk_graph *graph;
    assert_ok(jk_graph_begin(test_context(), &graph));
    assert_ok(launch_threads(kernel_of(module, "add"), 1, JK_ARGS(out, 2, 3)));
    cr_assert_neq(jk_module_write(module, "total", &(int){1}, sizeof(int)), JK_OK);
    assert_ok(jk_graph_end(graph));
    assert_ok(jk_graph_launch(graph, NULL));
    assert_ok(jk_graph_set(graph, "3", JK_ARG(50)));
    assert_ok(jk_graph_launch(graph, NULL));
    assert_elements(out, int, 106);
    jk_graph_destroy(graph);
}

Test(module_launch, graph_changes_a_struct_and_a_pointer_that_only_the_module_knows)
{
    jk_module *module = new_module("struct line { int slope, offset, spare[4]; };\n"
                                   "__global__ void at_two(line f, int *out)\n"
                                   "{ *out = 2 * f.slope + f.offset; }",
                                   (jk_module_options){});
    int line[6] = {1, 1};
    jk_vector *out = new_vector("int", 2, NULL);
    int *address = jk_vector_address(out);
    jk_arg value = jk_arg_value("line", line, sizeof line);
    jk_graph *graph;
    assert_ok(jk_graph_begin(test_context(), &graph));
    assert_ok(launch_threads(kernel_of(module, "at_two"), 1,
                             JK_ARGS(value, jk_arg_pointer("int *", address))));
    assert_ok(jk_graph_end(graph));
    assert_ok(jk_graph_launch(graph, NULL));

    line[0] = 10;
    assert_ok(jk_graph_set(graph, "1", value));
    assert_ok(jk_graph_set(graph, "2", jk_arg_pointer("int *", address + 1)));
    assert_fails(jk_graph_set(graph, "1", jk_arg_value("line", line, 8)), JK_ERROR_ARGUMENT,
                 "the parameter has 24");
    assert_fails(jk_graph_set(graph, "2", jk_arg_pointer("float *", address)), JK_ERROR_ARGUMENT,
                 "no type is converted");
    assert_fails(jk_graph_set(graph, "1", jk_arg_type("line")), JK_ERROR_ARGUMENT, "no value");
    assert_ok(jk_graph_launch(graph, NULL));
    assert_elements(out, int, 3, 21);
    jk_graph_destroy(graph);
}
