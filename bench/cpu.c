// Times the CPU device: its loops beside C with OpenMP, its compiles beside the bare host compiler,
// and its blocks. Every result is checked. A figure is the least of several rounds, in which the
// sides take turns, so that a busy moment or an unlucky placing of threads cannot decide it.
#include <math.h>
#include <omp.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include <jitkiln.h>

enum { MAX_COUNT = 1 << 24, MAX_SIZES = 7, ROUNDS = 8, BLOCK_SIZE = 256 };

static jk_context *context;

static void require(bool condition, const char *complaint)
{
    if (!condition) {
        (void)fprintf(stderr, "%s\n", complaint);
        exit(1);
    }
}

static void check(jk_status status)
{
    require(status == JK_OK, jk_last_error());
}

static double now_s(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

// Times one round of calls, in batches, and lowers `*least_s` to the time of one call.
static void time_round(void (*call)(void *), void *argument, double *least_s)
{
    const double round_s = 15e-3, batch_s = 1e-3, end_s = now_s() + round_s;
    for (int calls = 1; now_s() < end_s;) {
        double start_s = now_s();
        for (int done = 0; done < calls; done++)
            call(argument);
        double taken_s = now_s() - start_s;
        *least_s = fmin(*least_s, taken_s / calls);
        calls *= taken_s < batch_s ? 2 : 1;
    }
}

// ---- Loops --------------------------------------------------------------------------------------

// Defines a loop in C, and keeps its body as text.
#define LOOP(name, ...)                                                                            \
    static const char name##_body[] = #__VA_ARGS__;                                                \
    static void name(int64_t n, float a, const float *x, float *y)                                 \
    {                                                                                              \
        _Pragma("omp parallel for") for (int64_t i = 0; i < n; i++)                                \
        {                                                                                          \
            __VA_ARGS__                                                                            \
        }                                                                                          \
    }

LOOP(axpy, y[i] = a * x[i] + y[i];)
LOOP(branch, y[i] = x[i] > a ? x[i] : a * x[i];)
LOOP(stencil, y[i] = a * (x[i] + x[i + 1] + x[i + 2]);)
LOOP(sine, y[i] = a * sinf(x[i]);)
LOOP(heavy, float z = x[i]; for (int k = 0; k < 100000; k++) z = z * a + 1; y[i] = z;)

struct loop_case {
    const char *name, *body;
    void (*in_c)(int64_t n, float a, const float *x, float *y);
    int64_t n;
    jk_for *loop;
    jk_vector *x, *y;
    double own_s, c_s;
};

static void run_in_c(void *argument)
{
    struct loop_case *work = argument;
    work->in_c(work->n, 0.5F, jk_vector_address(work->x), jk_vector_address(work->y));
}

static void run_loop(void *argument)
{
    struct loop_case *work = argument;
    check(jk_for_launch_n(work->loop, work->n, JK_ARGS(0.5F, work->x, work->y)));
}

static double sum_after(void (*call)(void *), struct loop_case *work)
{
    float *y = memset(jk_vector_address(work->y), 0, (size_t)work->n * sizeof *y);
    call(work);
    double sum = 0;
    for (int64_t i = 0; i < work->n; i++)
        sum += y[i];
    return sum;
}

// Neither side may find the other's threads still spinning.
static void time_both_sides(struct loop_case *work)
{
    time_round(run_in_c, work, &work->c_s);
    require(omp_pause_resource_all(omp_pause_soft) == 0, "cannot stop OpenMP's threads");
    time_round(run_loop, work, &work->own_s);
    usleep(1000);
}

static void time_sizes(struct loop_case work, int64_t least_n, int64_t greatest_n)
{
    struct loop_case sizes[MAX_SIZES], *end = sizes;
    work.own_s = work.c_s = INFINITY;
    check(jk_for_create(context, "a, x, y", "i", work.body, &work.loop));
    for (work.n = least_n; work.n <= greatest_n; work.n *= 8) {
        require(fabs(sum_after(run_loop, &work) / sum_after(run_in_c, &work) - 1) < 1e-6,
                "wrong result");
        *end++ = work;
    }

    for (int round = 0; round < ROUNDS; round++)
        for (struct loop_case *size = sizes; size < end; size++)
            time_both_sides(size);
    for (struct loop_case *size = sizes; size < end; size++)
        printf("%-8s %9lld %12.2f %12.2f %6.2f\n", work.name, (long long)size->n, size->own_s * 1e6,
               size->c_s * 1e6, size->own_s / size->c_s);
    jk_for_destroy(work.loop);
}

static void time_loops(jk_vector *x, jk_vector *y)
{
#define CASE(loop) (struct loop_case){#loop, loop##_body, loop, .x = x, .y = y}
    printf("%-8s %9s %12s %12s %6s\n", "loop", "n", "jitkiln us", "OpenMP us", "ratio");
    time_sizes(CASE(axpy), 64, MAX_COUNT);
    time_sizes(CASE(branch), 64, MAX_COUNT);
    time_sizes(CASE(stencil), 64, MAX_COUNT);
    time_sizes(CASE(sine), 64, MAX_COUNT);
    time_sizes(CASE(heavy), 16, 16);
}

// ---- Compiles -----------------------------------------------------------------------------------

static void compile_bare(void *folder)
{
    char *source, *object;
    require(asprintf(&source, "%s/bare.cpp", (char *)folder) > 0, "out of memory");
    require(asprintf(&object, "%s/bare.so", (char *)folder) > 0, "out of memory");
    FILE *file = fopen(source, "we");
    require(file, "cannot write a temporary file");
    (void)fprintf(file,
                  "extern \"C\" void axpy(long n, float a, const float *x, float *y)\n"
                  "{ for (long i = 0; i < n; i++) %s }\n",
                  axpy_body);
    require(fclose(file) == 0, "cannot write a temporary file");

    char *compiler = getenv("CXX");
    compiler = compiler ? compiler : "c++";
    char *arguments[] = {compiler, "-O3", "-march=native", "-shared", "-fPIC",
                         source,   "-o",  object,          NULL};
    pid_t child;
    int status;
    require(posix_spawnp(&child, compiler, NULL, NULL, arguments, environ) == 0 &&
                waitpid(child, &status, 0) == child && status == 0,
            "the host compiler failed");
    unlink(source);
    unlink(object);
    free(source);
    free(object);
}

static void launch_new_loop(void *vector)
{
    static int serial;
    char *body;
    jk_for *loop;
    require(asprintf(&body, "%s // %d", axpy_body, serial++) > 0, "out of memory");
    check(jk_for_create(context, "a, x, y", "i", body, &loop));
    check(jk_for_launch_n(loop, 64, JK_ARGS(0.5F, (jk_vector *)vector, (jk_vector *)vector)));
    jk_for_destroy(loop);
    free(body);
}

static void time_compiles(jk_vector *floats)
{
    char folder[] = "/tmp/jitkiln-bench-XXXXXX";
    require(mkdtemp(folder), "cannot make a temporary folder");
    jk_vector *halves;
    check(jk_vector_create(context, "half", 64, NULL, &halves));
    double bare_s = INFINITY, float_s = INFINITY, half_s = INFINITY;
    for (int round = 0; round < ROUNDS; round++) {
        time_round(compile_bare, folder, &bare_s);
        time_round(launch_new_loop, floats, &float_s);
        time_round(launch_new_loop, halves, &half_s);
    }
    jk_vector_destroy(halves);
    rmdir(folder);
    printf("\nheader-free compile %.1f ms\n", bare_s * 1e3);
    printf("first launch of a new loop on float %.1f ms, ratio %.2f\n", float_s * 1e3,
           float_s / bare_s);
    printf("first launch of a new loop on half %.1f ms, ratio %.2f\n", half_s * 1e3,
           half_s / bare_s);
}

// ---- Blocks -------------------------------------------------------------------------------------

// Each leaves in `y` the sum of each block's part of `x`, and waits this often in every thread.
static const struct {
    const char *name, *body;
    int waits;
} reductions[] = {
    {"no waiting",
     "if (threadIdx.x) return;\n"
     "y[blockIdx.x] = 0;\n"
     "for (int k = 0; k < 256; k++) y[blockIdx.x] += x[blockIdx.x * 256 + k];",
     0},
    {"barriers",
     "__shared__ float sums[256];\n"
     "sums[threadIdx.x] = x[blockIdx.x * 256 + threadIdx.x];\n"
     "__syncthreads();\n"
     "for (int half = 128; half; half /= 2) {\n"
     "    if (threadIdx.x < half) sums[threadIdx.x] += sums[threadIdx.x + half];\n"
     "    __syncthreads();\n"
     "}\n"
     "if (threadIdx.x == 0) y[blockIdx.x] = sums[0];",
     9},
    {"shuffles",
     "__shared__ float sums[8];\n"
     "float sum = x[blockIdx.x * 256 + threadIdx.x];\n"
     "for (int step = 16; step; step /= 2) sum += __shfl_down_sync(~0u, sum, step);\n"
     "if (threadIdx.x % 32 == 0) sums[threadIdx.x / 32] = sum;\n"
     "__syncthreads();\n"
     "if (threadIdx.x) return;\n"
     "for (int warp = 1; warp < 8; warp++) sum += sums[warp];\n"
     "y[blockIdx.x] = sum;",
     6},
    {"matches",
     "__shared__ int sums[8];\n"
     "int value = x[blockIdx.x * 256 + threadIdx.x];\n"
     "unsigned peers = __match_any_sync(~0u, value);\n"
     "bool leads = __ffs(peers) - 1 == threadIdx.x % 32;\n"
     "sums[threadIdx.x / 32] = __reduce_add_sync(~0u, leads ? value * __popc(peers) : 0);\n"
     "__syncthreads();\n"
     "if (threadIdx.x) return;\n"
     "y[blockIdx.x] = 0;\n"
     "for (int warp = 0; warp < 8; warp++) y[blockIdx.x] += sums[warp];",
     3},
};

struct kernel_case {
    jk_kernel *kernel;
    jk_launch launch;
    jk_vector *x, *y;
};

static void run_kernel(void *argument)
{
    struct kernel_case *work = argument;
    check(jk_kernel_launch(work->kernel, &work->launch, JK_ARGS(work->x, work->y)));
}

static long peak_kib(void)
{
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    return usage.ru_maxrss;
}

static void time_blocks(jk_vector *x, jk_vector *y, int threads)
{
    enum { COUNT = 1 << 22, BLOCKS = COUNT / BLOCK_SIZE };
    const float *values = jk_vector_address(x), *sums = jk_vector_address(y);
    printf("\nsum of 2^22 floats in blocks of 256\n%-12s %8s %22s %14s\n", "by", "ms",
           "core-ns a thread's wait", "peak grew KiB");
    for (size_t index = 0; index < sizeof reductions / sizeof *reductions; index++) {
        struct kernel_case work = {
            .launch = {.grid.x = 64L * threads, .block.x = BLOCK_SIZE}, .x = x, .y = y};
        check(jk_kernel_create(context, "x, y", reductions[index].body, &work.kernel));
        run_kernel(&work);
        long before_kib = peak_kib();
        work.launch.grid.x = BLOCKS;
        double taken_s = INFINITY;
        for (int round = 0; round < ROUNDS; round++)
            time_round(run_kernel, &work, &taken_s);

        for (int block = 0; block < BLOCKS; block++) {
            float sum = 0;
            for (int at = 0; at < BLOCK_SIZE; at++)
                sum += values[block * BLOCK_SIZE + at];
            require(sums[block] == sum, "wrong result");
        }
        int waits = reductions[index].waits ? reductions[index].waits : 1;
        printf("%-12s %8.1f %23.1f %14ld\n", reductions[index].name, taken_s * 1e3,
               taken_s * 1e9 * threads / COUNT / waits, peak_kib() - before_kib);
        jk_kernel_destroy(work.kernel);
    }
}

int main(void)
{
    jk_device_info info;
    jk_vector *x, *y;
    check(jk_context_create(&(jk_options){.device = "cpu", .cache_dir = ""}, &context));
    check(jk_context_device(context, &info));
    check(jk_vector_create(context, "float", MAX_COUNT + 2, NULL, &x));
    check(jk_vector_create(context, "float", MAX_COUNT, NULL, &y));
    float *values = jk_vector_address(x);
    for (int i = 0; i < MAX_COUNT + 2; i++)
        values[i] = (float)(i * 37 % 101);

    printf("%s, %d threads\n\n", info.name, info.multiprocessors);
    time_loops(x, y);
    time_compiles(y);
    time_blocks(x, y, info.multiprocessors);

    jk_vector_destroy(x);
    jk_vector_destroy(y);
    jk_context_destroy(context);
    return 0;
}
