// What the GPU benchmarks share. Any failure ends the program.
#pragma once

#include <cuda.h>
#include <stdio.h>
#include <stdlib.h>

#include <jitkiln.h>

#ifdef __cplusplus
extern "C" {
#endif

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

#define expect(condition, ...)                                                                     \
    do {                                                                                           \
        if (!(condition)) {                                                                        \
            fprintf(stderr, "%s:%d: ", __FILE__, __LINE__);                                        \
            fprintf(stderr, __VA_ARGS__);                                                          \
            fputc('\n', stderr);                                                                   \
            exit(1);                                                                               \
        }                                                                                          \
    } while (0)

#define OK(call) expect((call) == JK_OK, "%s", jk_last_error())
#define CU(call) expect((int)(call) == 0, "%s failed", #call)

// Prints one figure for bench/report.py, under a name made as by printf.
__attribute__((format(printf, 2, 3))) void figure(double value, const char *name, ...);

// A string that is never freed.
__attribute__((format(printf, 1, 2))) char *format(const char *pattern, ...);

double now_us(void);
double median(double *values, size_t count); // Sorts them.

// A context on the first GPU, whose CUDA context is made current. "" means no disk cache.
jk_context *open_gpu(const char *cache_dir);

jk_vector *new_vector(jk_context *context, const char *type, size_t count);
jk_vector *new_slice(jk_vector *whole, size_t first, size_t count); // Takes `whole`.
jk_for *new_loop(jk_context *context, const char *params, const char *body);
void run_body(jk_context *context, const char *params, const char *body, int64_t n,
              const jk_arg *args, size_t count);

// One call of NVRTC with no library around it, and up to 4 options, one to a line. The caller frees
// the cubin.
char *bare_compile(jk_context *context, const char *source, const char *lines);
CUfunction bare_load(const char *cubin, const char *name);

// The driver's fastest launch, which is a little faster than cuLaunchKernel, in blocks of 256.
static inline void bare_launch(CUfunction function, unsigned threads, CUstream stream,
                               void **params)
{
    CUlaunchConfig config = {threads / 256, 1, 1, 256, 1, 1, 0, stream, NULL, 0};
    CU(cuLaunchKernelEx(&config, function, params, NULL));
}

// The median time of one `run` on the default stream, by events around batches of them.
double gpu_time_us(void (*run)(void *), void *job);

struct contestant {
    void (*run)(void *);
    void *job;
};

// The same for several that take turns, so that drift touches all alike.
void gpu_times_us(size_t count, const struct contestant *contestants, double *times);

// The median time that each of several `runs` keeps the host busy. They take turns, in batches that
// are short enough never to fill the driver's queue, so that drift touches all alike.
void host_times_us(size_t count, void (*const *runs)(void *), void *job, double *times);

#ifdef __cplusplus
}
#endif
