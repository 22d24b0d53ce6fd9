#include "support.h"

#include <nvrtc.h>
#include <stdarg.h>
#include <string.h>
#include <time.h>

void figure(double value, const char *name, ...)
{
    va_list args;
    va_start(args, name);
    vprintf(name, args);
    va_end(args);
    printf("\t%.4f\n", value);
}

char *format(const char *pattern, ...)
{
    char *string;
    va_list args;
    va_start(args, pattern);
    int length = vasprintf(&string, pattern, args);
    va_end(args);
    expect(length >= 0, "out of memory");
    return string;
}

double now_us(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec * 1e6 + (double)now.tv_nsec / 1e3;
}

static int compare(const void *left, const void *right)
{
    return (*(const double *)left > *(const double *)right) -
           (*(const double *)left < *(const double *)right);
}

double median(double *values, size_t count)
{
    qsort(values, count, sizeof *values, compare);
    return values[count / 2];
}

jk_context *open_gpu(const char *cache_dir)
{
    CUcontext cuda;
    CU(cuInit(0));
    CU(cuDevicePrimaryCtxRetain(&cuda, 0));
    CU(cuCtxSetCurrent(cuda));
    jk_context *context;
    OK(jk_context_create(&(jk_options){.device = "cuda", .cache_dir = cache_dir}, &context));
    return context;
}

jk_vector *new_vector(jk_context *context, const char *type, size_t count)
{
    jk_vector *vector;
    OK(jk_vector_create(context, type, count, NULL, &vector));
    return vector;
}

jk_vector *new_slice(jk_vector *whole, size_t first, size_t count)
{
    jk_vector *slice;
    OK(jk_vector_slice(whole, first, count, &slice));
    jk_vector_destroy(whole);
    return slice;
}

jk_for *new_loop(jk_context *context, const char *params, const char *body)
{
    jk_for *loop;
    OK(jk_for_create(context, params, "i", body, &loop));
    return loop;
}

void run_body(jk_context *context, const char *params, const char *body, int64_t n,
              const jk_arg *args, size_t count)
{
    jk_for *loop = new_loop(context, params, body);
    OK(jk_for_set_shape(loop, JK_SHAPE_PLAIN));
    OK(jk_for_launch_n(loop, n, args, count));
    jk_for_destroy(loop);
}

char *bare_compile(jk_context *context, const char *source, const char *lines)
{
    jk_device_info info;
    OK(jk_context_device(context, &info));
    const char *home = getenv("CUDA_HOME") ? getenv("CUDA_HOME") : "/usr/local/cuda";
    const char *options[8] = {format("-arch=%s", info.architecture), format("-I%s/include", home),
                              format("-I%s/include/cccl", home), "--no-cache"};
    int count = 4;
    for (char *rest = format("%s", lines); rest && count < (int)COUNT_OF(options);)
        options[count++] = strsep(&rest, "\n");

    nvrtcProgram program;
    size_t bytes;
    CU(nvrtcCreateProgram(&program, source, "bare.cu", 0, NULL, NULL));
    CU(nvrtcCompileProgram(program, count, options));
    CU(nvrtcGetCUBINSize(program, &bytes));
    char *cubin = malloc(bytes);
    CU(nvrtcGetCUBIN(program, cubin));
    CU(nvrtcDestroyProgram(&program));
    return cubin;
}

CUfunction bare_load(const char *cubin, const char *name)
{
    CUmodule module;
    CUfunction function;
    CU(cuModuleLoadData(&module, cubin));
    CU(cuModuleGetFunction(&function, module, name));
    return function;
}

static double batch_us(void (*run)(void *), void *job, int runs)
{
    static CUevent start, stop;
    if (!start) {
        CU(cuEventCreate(&start, 0));
        CU(cuEventCreate(&stop, 0));
    }
    run(job); // Keeps the GPU busy while the first of the timed ones is queued.
    CU(cuEventRecord(start, NULL));
    for (int i = 0; i < runs; i++)
        run(job);
    CU(cuEventRecord(stop, NULL));
    CU(cuEventSynchronize(stop));
    float ms;
    CU(cuEventElapsedTime(&ms, start, stop));
    return ms * 1e3 / runs;
}

void gpu_times_us(size_t count, const struct contestant *contestants, double *times)
{
    // The host's noise decides a short run's time, so it gets more batches.
    enum { FEW = 9, MANY = 41, SHORT_US = 10 };
    double samples[count][MANY];
    for (size_t which = 0; which < count; which++)
        times[which] = batch_us(contestants[which].run, contestants[which].job, 2);
    size_t batches = times[0] < SHORT_US ? MANY : FEW;
    double each_us = batches == MANY ? 200 : 400;
    for (size_t i = 0; i < batches; i++)
        for (size_t which = 0; which < count; which++)
            samples[which][i] = batch_us(contestants[which].run, contestants[which].job,
                                         1 + (int)(each_us / times[which]));
    for (size_t which = 0; which < count; which++)
        times[which] = median(samples[which], batches);
}

double gpu_time_us(void (*run)(void *), void *job)
{
    double time;
    gpu_times_us(1, &(struct contestant){run, job}, &time);
    return time;
}

void host_times_us(size_t count, void (*const *runs)(void *), void *job, double *times)
{
    enum { ROUNDS = 901, BATCH = 100 };
    double (*samples)[ROUNDS] = calloc(count, sizeof *samples);
    expect(samples, "out of memory");
    CUcontext cuda;
    CU(cuCtxGetCurrent(&cuda));
    for (int round = 0; round < ROUNDS; round++) {
        for (size_t which = 0; which < count; which++) {
            CU(cuCtxSynchronize());
            runs[which](job);
            double start = now_us();
            for (int i = 0; i < BATCH; i++)
                runs[which](job);
            samples[which][round] = (now_us() - start) / BATCH;
            CU(cuCtxSetCurrent(cuda));
        }
    }
    for (size_t which = 0; which < count; which++)
        times[which] = median(samples[which], ROUNDS);
    free(samples);
}
