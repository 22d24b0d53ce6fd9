// Times the CPU device: its loops beside C with OpenMP, its compiles beside the bare host compiler,
// and its blocks. Every figure is the least of several runs, and every result is checked.
#include <math.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include <jitkiln.h>

enum { MAX_COUNT = 1 << 24, RUNS = 15, BLOCK_SIZE = 256 };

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

// The least time that one call takes, over runs of at least a few milliseconds.
static double least_s(void (*call)(void *), void *argument)
{
    usleep(50 * 1000); // So that the other side's threads have stopped spinning.
    double least = INFINITY;
    for (int run = 0, calls = 1; run < RUNS;) {
        double start_s = now_s();
        for (int done = 0; done < calls; done++)
            call(argument);
        double taken_s = now_s() - start_s;
        least = fmin(least, taken_s / calls);
        if (taken_s < 4e-3)
            calls *= 2;
        else
            run++;
    }
    return least;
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

static void time_loop(struct loop_case *work, int64_t n)
{
    work->n = n;
    require(fabs(sum_after(run_loop, work) / sum_after(run_in_c, work) - 1) < 1e-6, "wrong result");
    double c_s = least_s(run_in_c, work), own_s = least_s(run_loop, work);
    printf("%-8s %9lld %12.2f %12.2f %6.2f\n", work->name, (long long)n, own_s * 1e6, c_s * 1e6,
           own_s / c_s);
}

static void time_loops(jk_vector *x, jk_vector *y)
{
    struct loop_case cases[] = {
        {.name = "axpy", .body = axpy_body, .in_c = axpy},
        {.name = "branch", .body = branch_body, .in_c = branch},
        {.name = "stencil", .body = stencil_body, .in_c = stencil},
        {.name = "sine", .body = sine_body, .in_c = sine},
        {.name = "heavy", .body = heavy_body, .in_c = heavy},
    };
    printf("%-8s %9s %12s %12s %6s\n", "loop", "n", "jitkiln us", "OpenMP us", "ratio");
    for (struct loop_case *work = cases; work < cases + sizeof cases / sizeof *cases; work++) {
        work->x = x, work->y = y;
        check(jk_for_create(context, "a, x, y", "i", work->body, &work->loop));
        if (work->in_c == heavy)
            time_loop(work, 16);
        else
            for (int64_t n = 64; n <= MAX_COUNT; n *= 8)
                time_loop(work, n);
        jk_for_destroy(work->loop);
    }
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

static void time_compiles(jk_vector *scratch)
{
    char folder[] = "/tmp/jitkiln-bench-XXXXXX";
    require(mkdtemp(folder), "cannot make a temporary folder");
    double bare_s = least_s(compile_bare, folder), own_s = least_s(launch_new_loop, scratch);
    rmdir(folder);
    printf("\nfirst launch of a new loop %.1f ms, header-free compile %.1f ms, ratio %.2f\n",
           own_s * 1e3, bare_s * 1e3, own_s / bare_s);
}

// ---- Blocks -------------------------------------------------------------------------------------

// Each leaves in `y` the sum of each block's part of `x`, and waits this often in every thread.
static const struct {
    const char *name, *body;
    int waits;
} reductions[] = {
    {"no waiting",
     "if (threadIdx.x == 0) y[blockIdx.x] = 0;\n"
     "if (threadIdx.x == 0) for (int k = 0; k < 256; k++) y[blockIdx.x] += x[blockIdx.x * 256 + "
     "k];",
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
        double taken_s = least_s(run_kernel, &work);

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
