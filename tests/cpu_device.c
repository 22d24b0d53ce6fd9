#include <dirent.h>
#include <fenv.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/text.h"
#include "base/thread.h"
#include "support/cpu.h"

enum { COUNT = 100000 };

static bool visits_each_once(const struct cpu_loop *loop, int64_t begin, uint64_t count)
{
    long long *visits = calloc(count + 2, sizeof *visits);
    bool ok = cpu_run_loop(loop, begin, count,
                           (long long *)((uintptr_t)(visits + 1) - (uint64_t)begin * 8)) == JK_OK;
    for (uint64_t at = 0; at < count + 2; at++)
        ok &= visits[at] == (at >= 1 && at <= count);
    free(visits);
    return ok;
}

Test(cpu_device, loop_runs_each_iteration_once_at_any_size)
{
    struct cpu_loop loop = cpu_build_loop("", "out[i]++;");
    uint64_t seed = 1;
    for (int round = 0; round < 2000; round++) {
        uint64_t count = 1 + random_below(&seed, (uint64_t)1 << random_below(&seed, 17));
        int64_t begin = (int64_t)random_below(&seed, 2000) - 1000;
        cr_assert(visits_each_once(&loop, begin, count), "round %d", round);
    }
    cpu_free_loop(&loop);
}

Test(cpu_device, few_heavy_iterations_run_at_once)
{
    if (processor_count() < 2)
        cr_skip_test("needs two processors");
    struct cpu_loop loop = cpu_build_loop(
        "", "atomicAdd(out, 1); while (*(volatile long long *)out < 2) {} atomicAdd(out + 1, 1);");
    long long counts[2] = {};
    assert_ok(cpu_run_loop(&loop, 0, 2, counts));
    cr_assert_eq(counts[1], 2);
    cpu_free_loop(&loop);
}

static void *launch_often(void *loop)
{
    bool ok = true;
    for (uint64_t round = 0; round < 100; round++)
        ok &= visits_each_once(loop, 0, round % 2 ? COUNT : round + 1);
    return ok ? loop : NULL;
}

Test(cpu_device, threads_launch_at_once)
{
    struct cpu_loop loop = cpu_build_loop("", "out[i]++;");
    pthread_t threads[4];
    for (size_t index = 0; index < COUNT_OF(threads); index++)
        cr_assert_eq(pthread_create(&threads[index], NULL, launch_often, &loop), 0);
    for (size_t index = 0; index < COUNT_OF(threads); index++) {
        void *result;
        pthread_join(threads[index], &result);
        cr_assert_not_null(result);
    }
    cpu_free_loop(&loop);
}

// The workers first meet at the negative indices. One that was still starting at the fork could
// leave AddressSanitizer's allocator locked in the child.
Test(cpu_device, forked_child_launches_and_destroys, .timeout = 60)
{
    struct cpu_loop loop = cpu_build_loop(
        "", "if (i < 0) { atomicAdd(out, -1); while (*(volatile long long *)out) {} return; }"
            "out[i]++;");
    long long absent = processor_count();
    assert_ok(cpu_run_loop(&loop, -absent, (uint64_t)absent, &absent));
    cr_assert(visits_each_once(&loop, 0, COUNT));
    pid_t child = fork();
    if (child == 0) {
        bool ok = visits_each_once(&loop, 0, COUNT);
        cpu_free_loop(&loop);
        _exit(!ok);
    }
    int status;
    cr_assert_eq(waitpid(child, &status, 0), child);
    cr_assert_eq(status, 0);
    cpu_free_loop(&loop);
}

Test(cpu_device, each_load_has_its_own_variables)
{
    struct binary *binary;
    assert_ok(cpu_compile_loop("__constant__ int step;\n"
                               "inline __device__ int &total() { static int sum; return sum; }",
                               "*out = total() += step;", &binary));
    struct cpu_loop loops[] = {cpu_load_loop(binary), cpu_load_loop(binary)};
    for (int index = 0; index < 2; index++) {
        struct device *device = loops[index].device;
        struct device_variable step, foreign;
        assert_ok(device->modules->find_variable(device, loops[index].module, "step", &step));
        assert_ok(
            device->modules->find_variable(device, loops[index].module, "timezone", &foreign));
        cr_assert(step.address && !foreign.address);
        assert_ok(device->modules->set_variable(device, device->default_stream, loops[index].module,
                                                step.address, &(int){index ? 100 : 1},
                                                sizeof(int)));
    }
    for (int round = 1; round <= 3; round++)
        for (int index = 0; index < 2; index++) {
            long long total;
            assert_ok(cpu_run_loop(&loops[index], 0, 1, &total));
            cr_assert_eq(total, round * (index ? 100 : 1));
        }
    cpu_free_loop(&loops[0]);
    cpu_free_loop(&loops[1]);
    binary_release(binary);
}

static int count_descriptors(void)
{
    DIR *folder = opendir("/proc/self/fd");
    cr_assert_not_null(folder);
    int count = 0;
    while (readdir(folder))
        count++;
    closedir(folder);
    return count;
}

static bool code_is_mapped(void)
{
    FILE *maps = fopen("/proc/self/maps", "re");
    cr_assert_not_null(maps);
    char *text = NULL;
    size_t capacity = 0;
    cr_assert_gt(getdelim(&text, &capacity, '\0', maps), 0);
    bool found = strstr(text, "memfd:jitkiln");
    free(text);
    (void)fclose(maps);
    return found;
}

Test(cpu_device, module_keeps_no_descriptor_and_unloads_fully)
{
    int before = count_descriptors();
    struct cpu_loop loop =
        cpu_build_loop("template <class Value> struct holder { static Value held; };\n"
                       "template <class Value> Value holder<Value>::held;",
                       "*out = ++holder<int>::held;");
    cr_assert_eq(count_descriptors(), before);
    cr_assert(code_is_mapped());
    cpu_free_loop(&loop);
    cr_assert_not(code_is_mapped());
}

Test(cpu_device, damaged_binary_is_refused)
{
    struct binary *binary;
    struct device *device;
    struct device_module *module;
    assert_ok(cpu_compile_loop("", "", &binary));
    assert_ok(cpu_device_create(false, &device));
    for (size_t bytes = 0; bytes < binary->code_bytes; bytes += 997) {
        struct binary *cut = binary_create(binary->code, bytes, "", "");
        assert_fails(device->modules->load(device, cut, &module), JK_ERROR_FILE, "shared object");
        binary_release(cut);
    }
    device_release(device);
    binary_release(binary);
}

Test(cpu_device, float_mode_neither_enters_nor_leaves_a_launch)
{
    cr_assert(strings_add(&cpu_environment.options, "--use_fast_math"));
    struct cpu_loop loop = cpu_build_loop(
        "", "volatile float tiny = 1e-20f; *out = 1 + tiny > 1; tiny = 1 / (tiny * 0);");
    long long rounded_up;
    fesetround(FE_UPWARD);
    feclearexcept(FE_ALL_EXCEPT);
    assert_ok(cpu_run_loop(&loop, 0, 1, &rounded_up));
    cr_assert_eq(fetestexcept(FE_DIVBYZERO), 0);
    cr_assert_eq(rounded_up, 0);

    volatile float tiny = 1e-20F, denormal = tiny * tiny;
    cr_assert(1 + tiny > 1 && denormal > 0);
    cpu_free_loop(&loop);
}

Test(cpu_device, fault_ends_the_launch_and_not_the_process)
{
    struct cpu_loop loop = cpu_build_loop(
        "", "assert(i != 70000);\nif (i == -1) __trap();\nif (i == -2) __syncthreads();"
            "\nif (i == -3) *out = 7 / *out;");
    assert_fails(cpu_run_loop(&loop, 0, COUNT, NULL), JK_ERROR_DEVICE,
                 "body:1: assertion `i != 70000` failed");
    assert_fails(cpu_run_loop(&loop, -1, 1, NULL), JK_ERROR_DEVICE, "body:2: __trap()");
    assert_fails(cpu_run_loop(&loop, -3, 1, &(long long){}), JK_ERROR_DEVICE,
                 "body:4: integer division by zero");
    assert_fails(cpu_run_loop(&loop, -2, 1, NULL), JK_ERROR_DEVICE, "need a kernel");
    assert_ok(cpu_run_loop(&loop, 0, 70000, NULL));
    cpu_free_loop(&loop);
}

Test(cpu_device, debug_mode_knows_the_iteration)
{
    cpu_environment.debug = true;
    struct cpu_loop loop = cpu_build_loop("", "out[i] += jk::iteration() == i;");
    cr_assert(visits_each_once(&loop, -5, COUNT));
    cpu_free_loop(&loop);
}

Test(cpu_device, memory_is_aligned_and_bounded)
{
    struct device *device;
    void *address;
    assert_ok(cpu_device_create(false, &device));
    assert_ok(device->ops->allocate(device, device->default_stream, 1, &address));
    cr_assert_eq((uintptr_t)address % 256, 0);
    assert_ok(device->ops->check_address(device, address, 1));
    device->ops->release(device, address, NULL);

    assert_fails(device->ops->allocate(device, device->default_stream, (size_t)1 << 50, &address),
                 JK_ERROR_MEMORY, "out of memory");
    assert_fails(device->ops->check_address(device, (void *)16, 4), JK_ERROR_ARGUMENT, "can reach");
    device_release(device);
}

Test(cpu_device, template_instance_becomes_a_kernel)
{
    struct binary *binary;
    assert_ok(cpu_compile("template <class Value, int Count>\n"
                          "__global__ void fill(Value *out, char step, double4 base) {\n"
                          "    __shared__ Value tile[Count];\n"
                          "    tile[threadIdx.x] = base.w + step * int(threadIdx.x);\n"
                          "    __syncthreads();\n"
                          "    out[threadIdx.x] = tile[Count - 1 - threadIdx.x];\n"
                          "}",
                          "JK_KERNEL_ENTRY_AS(sample, fill<int, 3>)\n", &binary));
    struct cpu_loop kernel = cpu_load_loop(binary);
    cr_assert_eq(kernel.function.static_shared_bytes, 3 * sizeof(int));

    int values[3], *out = values;
    char step = -2, misaligned[1 + 4 * sizeof(double)];
    memcpy(misaligned + 1, (double[]){0, 0, 0, 10}, 4 * sizeof(double));
    struct geometry geometry = {.grid = {1, 1, 1}, .block = {3, 1, 1}};
    assert_ok(kernel.device->ops->launch_kernel(kernel.device, kernel.device->default_stream,
                                                &kernel.function, &geometry,
                                                (void *[]){&out, &step, misaligned + 1}));
    cr_assert(values[0] == 6 && values[1] == 8 && values[2] == 10);
    cpu_free_loop(&kernel);
    binary_release(binary);
}
