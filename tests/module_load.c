// Modules from PTX, cubins and fatbins.
#include "support/module.h"

#include <dlfcn.h>
#include <stdlib.h>

#include "api/module/module.h"
#include "fakes/driver.h"
#include "support/faults.h"

static const char source[] = "namespace physics { __device__ int gravity = 9; }\n"
                             "__constant__ int gain;\n"
                             "__device__ char large[1 << 20];\n"
                             "__global__ void start() { large[7] = 1; }\n"
                             "template <int N> __global__ void put(int *out) { *out = N * gain + "
                             "physics::gravity + large[7]; }\n"
                             "extern \"C\" __global__ void bare(int *out, double value) {\n"
                             "    __shared__ volatile int room[8000];\n"
                             "    *out = room[threadIdx.x] = value;\n"
                             "}";

static const struct binary *compile_for(const char *architecture)
{
    skip_without_nvrtc();
    jk_module *module;
    assert_ok(jk_module_create(new_context((jk_options){.architecture = architecture}), source,
                               &(jk_module_options){INSTANCES("put<2>")}, &module));
    return keep_module(module)->contents.image->binary;
}

// A fatbin of one cubin, as fatbinary writes it without compression.
static void *as_fatbin(const struct binary *binary, uint32_t architecture, size_t *bytes)
{
    uint32_t body = (uint32_t)(binary->code_bytes + 7) / 8 * 8;
    const uint32_t headers[20] = {0xba55ed50, 0x100001, 64 + body,    0, 0x1010002, 64,  body, 0, 0,
                                  0,          0x10008,  architecture, 0, 0,         0x11};
    char *fatbin = test_memory(*bytes = sizeof headers + body);
    memcpy(fatbin, headers, sizeof headers);
    memcpy(fatbin + sizeof headers, binary->code, binary->code_bytes);
    return fatbin;
}

static void check_loaded(jk_module *module)
{
    cr_assert_str_eq(listing_of(keep_module(module)), "bare; put<2>(int*); start(); ");
    assert_ok(jk_module_write(module, "gain", &(int){100}, 4));
    assert_ok(jk_module_write(module, "physics::gravity", &(int){10}, 4));
    cr_assert_eq(result_of(module, "put<2>"), 211);

    jk_vector *out = new_vector("int", 1, NULL);
    jk_kernel *bare = kernel_of(module, "bare");
    cr_assert_null(jk_kernel_param_type(bare, 0));
    assert_ok(launch_threads(bare, 1, JK_ARGS(out, 3.0)));
    assert_elements(out, int, 3);
    assert_fails(launch_threads(bare, 1, JK_ARGS(out, 3.0f)), JK_ERROR_ARGUMENT, "parameter has 8");
    assert_fails(launch_threads(bare, 1, JK_ARGS(out)), JK_ERROR_ARGUMENT, "takes 2 arguments");
    assert_fails(jk_module_kernel(module, "put<3>", &bare), JK_ERROR_ARGUMENT, "no kernel");
    assert_fails(jk_module_write(module, "lost", "", 1), JK_ERROR_ARGUMENT, "no variable");
}

Test(module_load, each_form_runs)
{
    skip_without_gpu();
    jk_device_info device;
    assert_ok(jk_context_device(test_context(), &device));
    const struct binary *binary = compile_for(device.architecture);
    jk_module_options options = {.init = "start"};
    jk_module *module;
    assert_ok(jk_module_load_file(test_context(), scratch_write("k.ptx", binary->ptx), &options,
                                  &module));
    check_loaded(module);
    assert_ok(jk_module_load(test_context(), binary->code, binary->code_bytes, &options, &module));
    check_loaded(module);
    size_t bytes;
    void *fatbin = as_fatbin(binary, (uint32_t)strtoul(device.architecture + 3, NULL, 10), &bytes);
    assert_ok(jk_module_load(test_context(), fatbin, bytes, &options, &module));
    check_loaded(module);
}

// The CPU device refuses what is whole for another reason than what is not.
static void check_cuts(jk_context *cpu, const void *data, size_t bytes)
{
    jk_module *module;
    assert_fails(jk_module_load(cpu, data, bytes, NULL, &module), JK_ERROR_UNAVAILABLE,
                 "the CPU device cannot run");
    for (size_t cut = 0; cut < bytes; cut += 1 + cut / 16)
        cr_assert_eq(jk_module_load(cpu, data, cut, NULL, &module), JK_ERROR_FILE, "%zu of %zu",
                     cut, bytes);
}

Test(module_load, cut_or_foreign_data_is_refused)
{
    jk_context *cpu = new_context((jk_options){.device = "cpu"});
    const struct binary *binary = compile_for("sm_90");
    size_t bytes;
    void *fatbin = as_fatbin(binary, 90, &bytes);
    check_cuts(cpu, fatbin, bytes);
    check_cuts(cpu, binary->code, binary->code_bytes);
    binary = compile_for("sm_100");
    check_cuts(cpu, binary->code, binary->code_bytes);

    jk_module *module;
    size_t ptx_bytes = strlen(binary->ptx);
    assert_fails(jk_module_load(cpu, binary->ptx, ptx_bytes + 1, NULL, &module),
                 JK_ERROR_UNAVAILABLE, "CPU");
    assert_fails(jk_module_load(cpu, binary->ptx, ptx_bytes - 20, NULL, &module), JK_ERROR_FILE,
                 "cut short");
    assert_fails(jk_module_load(cpu, source, sizeof source, NULL, &module), JK_ERROR_FILE,
                 "is not PTX");
    assert_fails(jk_module_load_file(cpu, built_path("tests/fakes/driver.so"), NULL, &module),
                 JK_ERROR_FILE, "not a cubin");
}

static jk_status whole_session(const char *cache_dir)
{
    static const char ptx[] = ".version 8.0\n";
    jk_module_options options = {INSTANCES("put<2>"), .init = "start", .final = "start"};
    jk_context *context = NULL;
    jk_module *module = NULL, *loaded = NULL;
    jk_kernel *kernel = NULL;
    jk_status status;
    (void)((status = jk_context_create(&(jk_options){.device = "cuda", .cache_dir = cache_dir},
                                       &context)) ||
           (status = jk_module_create(context, source, &options, &module)) ||
           (status = jk_module_load(context, ptx, sizeof ptx, NULL, &loaded)) ||
           (status = jk_module_kernel(module, "start", &kernel)) ||
           (status = jk_kernel_launch_n(kernel, 1, NULL, 0)));
    jk_context_destroy(context);
    jk_module_destroy(module);
    jk_module_destroy(loaded);
    jk_kernel_destroy(kernel);
    return status;
}

Test(module_load, each_driver_call_and_allocation_may_fail_and_nothing_leaks)
{
    void *library = dlopen(built_path("tests/fakes/driver.so"), RTLD_NOW);
    struct fake_driver *fake = dlsym(library, "fake_driver");
    skip_without_nvrtc();
    const char *cache_dir = scratch_path("cache");
    assert_ok(whole_session(cache_dir));
    cr_assert_eq(fake->launches, 3);

    for (size_t nth = 1, struck = true; struck; nth++) {
        fault_arm(FAULT_ALLOCATION, nth);
        jk_status status = whole_session(cache_dir);
        struck = fault_disarm();
        cr_assert(status == JK_OK || status == JK_ERROR_MEMORY, "%zu: %s", nth, jk_last_error());
        cr_assert_eq(fake->live, 0, "allocation %zu", nth);
    }
    for (int nth = 1; !fake->countdown; nth++) {
        fake->result = 999;
        fake->countdown = nth;
        if (whole_session(cache_dir) != JK_OK)
            assert_contains(jk_last_error(), "injected fault");
        cr_assert_eq(fake->live, 0, "call %d", nth);
    }
}
