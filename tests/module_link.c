// Modules of several sources, and modules in the cache and in bundles.
#include "support/module.h"

#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include "compile/nvrtc/nvjitlink.h"

static const jk_source sources[] = {
    {.text = "extern __device__ int calls;\n"
             "__device__ int neighbour(int value);\n"
             "static __device__ int own() { return 0; }\n"
             "extern \"C\" __global__ void swap(int *out) { out[threadIdx.x] = "
             "neighbour(threadIdx.x) + own(); }\n"
             "template <int N> __global__ void count(int *out) { *out = calls * N + bias; }"},
    {.text = "__device__ int calls;\n"
             "static __device__ int own() { return bias; }\n"
             "__device__ int neighbour(int value) {\n"
             "    __shared__ int values[2];\n"
             "    values[threadIdx.x] = value;\n"
             "    atomicAdd(&calls, 1);\n"
             "    __syncthreads();\n"
             "    return values[1 - threadIdx.x] + own();\n"
             "}\n"
             "__global__ void second(int *out) { *out = 7; }"},
};

static jk_module *link_sources(jk_context *context)
{
    jk_module *module;
    assert_ok(jk_set_constant(context, "bias", JK_ARG(100)));
    assert_ok(
        jk_module_link(context, sources, 2, &(jk_module_options){INSTANCES("count<3>")}, &module));
    cr_assert_str_eq(listing_of(module), "count<3>(int*); second(int*); swap(int*); ");
    return keep_module(module);
}

static void check_linked(void)
{
    jk_module *module = link_sources(test_context());
    jk_vector *out = new_vector("int", 2, NULL);
    assert_ok(launch_threads(kernel_of(module, "swap"), 2, JK_ARGS(out)));
    assert_elements(out, int, 101, 100);
    assert_ok(jk_set_constant(test_context(), "bias", JK_ARG(200)));
    cr_assert_eq(result_of(module, "count<3>"), 206);
    cr_assert_eq(result_of(module, "second"), 7);
    int calls;
    assert_ok(jk_module_read(module, "calls", &calls, sizeof calls));
    cr_assert_eq(calls, 2);
}

Test(module_link, units_share_functions_variables_and_constants_and_are_cached)
{
    check_linked();
    use_options((jk_options){});
    check_linked();
    cr_assert_eq(stats_of(test_context()).compiles, 0);
}

Test(module_link, debug_mode_links_too)
{
    use_options((jk_options){.debug = JK_ON});
    check_linked();
    skip_without_nvrtc();
    link_sources(new_context((jk_options){.architecture = "sm_90", .debug = JK_ON}));
}

Test(module_link, calls_between_units_are_inlined)
{
    char *ptx;
    assert_ok(jk_module_ptx(link_sources(compile_only_context()), &ptx));
    assert_contains(ptx, ".entry swap");
    cr_assert_null(strstr(ptx, "call.uni"), "%s", ptx);
    jk_free(ptx);
}

Test(module_link, options_for_arithmetic_reach_the_linker)
{
    skip_without_nvrtc();
    const char *options[] = {"--fmad=false", "--prec-div=false", "--prec-sqrt=false", "--ftz=true"};
    const jk_source pair[] = {
        {.text = "__global__ void k(float *p) { *p = p[1] * p[2] + p[3]; }"},
        {.text = "__global__ void l(float *p) { *p = sqrtf(p[1]) - p[2] / p[3]; }"}};
    jk_context *context = new_context((jk_options){
        .architecture = "sm_90", .compiler_options = options, .compiler_option_count = 4});
    jk_module *module;
    char *ptx;
    assert_ok(jk_module_link(context, pair, 2, NULL, &module));
    assert_ok(jk_module_ptx(keep_module(module), &ptx));
    assert_contains(ptx, "mul.rn.ftz.f32");
    assert_contains(ptx, "div.full.ftz.f32");
    assert_contains(ptx, "sqrt.approx.ftz.f32");
    jk_free(ptx);
}

static void check_link_errors(jk_context *context)
{
    jk_module *module;
    jk_source pair[] = {
        {.text = "__device__ int lost(); __global__ void k(int *p) { *p = lost(); }"},
        {.text = "\noops"}};
    assert_fails(jk_module_link(context, pair, 2, NULL, &module), JK_ERROR_COMPILE, "source 2:2:");
    pair[1].text = "";
    assert_fails(jk_module_link(context, pair, 2, NULL, &module), JK_ERROR_COMPILE, "lost");
    pair[0].text = pair[1].text = "__device__ int doubled() { return 1; }";
    assert_fails(jk_module_link(context, pair, 2, NULL, &module), JK_ERROR_COMPILE, "doubled");
    pair[0].path = "k.cu";
    assert_fails(jk_module_link(context, pair, 2, NULL, &module), JK_ERROR_ARGUMENT, "either");
}

Test(module_link, errors_name_the_source_or_the_symbol)
{
    check_link_errors(test_context());
    check_link_errors(compile_only_context());
}

Test(module_link, recorded_module_is_baked_and_served_without_a_compile)
{
    const char *record = scratch_path("app.record"), *bundle = scratch_path("app.bundle");
    link_sources(use_options((jk_options){.record_path = record}));
    jk_device_info device;
    assert_ok(jk_context_device(test_context(), &device));
    const char *command[] = {built_path("bin/jitkiln"), "bake", record, "-q", "-a",
                             device.architecture,       "-o",   bundle, NULL};
    pid_t child;
    int outcome;
    cr_assert_eq(posix_spawn(&child, command[0], NULL, NULL, (char **)command, environ), 0);
    cr_assert(waitpid(child, &outcome, 0) == child && outcome == 0);

    assert_ok(jk_add_bundle_file(use_options((jk_options){.cache_dir = ""}), bundle));
    check_linked();
    cr_assert_eq(stats_of(test_context()).compiles, 0);
}

#if __has_include(<nvJitLink.h>)
#include <nvJitLink.h>

Test(module_link, declarations_match_the_real_header)
{
#define CHECK(name, ...)                                                                           \
    cr_assert(_Generic(nvJitLink##name, link_result (*)(__VA_ARGS__): true, default: false), #name);
    NVJITLINK_ENTRY_POINTS(CHECK)
    cr_assert_eq((int)LINK_INPUT_PTX, NVJITLINK_INPUT_PTX);
    cr_assert_eq((int)LINK_INPUT_LTOIR, NVJITLINK_INPUT_LTOIR);
}
#else
Test(module_link, declarations_match_the_real_header)
{
    cr_skip_test("there is no nvJitLink.h");
}
#endif
