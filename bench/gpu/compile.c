// The time to a first launch: cold, from the disk cache, prepared in a batch, and with heavy
// headers.
#include <malloc.h>
#include <sys/resource.h>

#include "support.h"

enum { N = 1024, TRIALS = 21, BATCH = 64, MANY_ENTRIES = 10000 };

static int next_number = 1000; // Makes each body new.

struct bench {
    jk_context *context;
    jk_vector *x, *y;
};

static struct bench open_bench(const char *cache_dir)
{
    jk_context *context = open_gpu(cache_dir);
    return (struct bench){context, new_vector(context, "float", N),
                          new_vector(context, "float", N)};
}

static jk_for *numbered_loop(struct bench bench, int number)
{
    return new_loop(bench.context, "a, x, y", format("y[i] = a * x[i] + %d;", number));
}

static void check(struct bench bench, int number)
{
    float last;
    OK(jk_vector_read(bench.y, N - 1, 1, &last));
    expect(last == (float)number, "loop %d gave %g", number, last);
}

static jk_stats stats_of(struct bench bench)
{
    jk_stats stats;
    OK(jk_context_stats(bench.context, &stats));
    return stats;
}

static double first_launch_us(struct bench bench, int number)
{
    double start = now_us();
    jk_for *loop = numbered_loop(bench, number);
    OK(jk_for_launch_n(loop, N, JK_ARGS(2.0f, bench.x, bench.y)));
    double time = now_us() - start;
    check(bench, number);
    return time;
}

static double bare_compile_us(struct bench bench, const char *source, const char *option)
{
    double start = now_us();
    free(bare_compile(bench.context, source, option));
    return now_us() - start;
}

static void time_cold(struct bench bench)
{
    double ours[TRIALS], bare[TRIALS];
    for (int i = 0; i < TRIALS; i++) {
        bare[i] = bare_compile_us(
            bench,
            format("extern \"C\" __global__ void k(float a, float *x, float *y, long n)"
                   "{ long i = blockIdx.x * (long)blockDim.x + threadIdx.x;"
                   "  if (i < n) y[i] = a * x[i] + %d; }",
                   next_number++),
            "--minimal");
        uint64_t compiles = stats_of(bench).compiles;
        ours[i] = first_launch_us(bench, next_number++);
        expect(stats_of(bench).compiles == compiles + 1, "a first launch must compile just once");
    }
    figure(median(bare, TRIALS), "cold/nvrtc");
    figure(median(ours, TRIALS), "cold/ours");
}

// Returns the number of the first of the new loops.
static int prepare(struct bench bench, size_t count, double *time_us)
{
    int first = next_number;
    jk_arg args[] = {JK_ARG(2.0f), JK_ARG(bench.x), JK_ARG(bench.y)};
    jk_example *examples = calloc(count, sizeof *examples);
    expect(examples, "out of memory");
    double start = now_us();
    for (size_t i = 0; i < count; i++)
        examples[i] = (jk_example){.loop = numbered_loop(bench, next_number++),
                                   .n = N,
                                   .args = args,
                                   .count = COUNT_OF(args)};
    OK(jk_prepare(bench.context, examples, count, NULL));
    for (size_t i = 0; i < count; i++)
        OK(jk_for_launch_n(examples[i].loop, N, args, COUNT_OF(args)));
    *time_us = now_us() - start;

    check(bench, next_number - 1);
    for (size_t i = 0; i < count; i++)
        jk_for_destroy(examples[i].loop);
    free(examples);
    return first;
}

static void time_prepare(struct bench bench)
{
    double times[5];
    for (size_t i = 0; i < COUNT_OF(times); i++)
        prepare(bench, BATCH, &times[i]);
    figure(median(times, COUNT_OF(times)), "prepare/ours");
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    figure((double)usage.ru_maxrss / 1024, "prepare/peak MiB");
}

static void time_disk_hits(const char *cache_dir, int first, const char *name)
{
    struct bench fresh = open_bench(cache_dir);
    double times[TRIALS];
    for (int i = 0; i < TRIALS; i++)
        times[i] = first_launch_us(fresh, first + 1 + 2 * i);
    expect(stats_of(fresh).disk_hits == TRIALS, "the disk cache missed");
    figure(median(times, TRIALS), "disk/%s", name);
}

static void time_heavy_header(const char *folder)
{
    static const char header[] = "cub/block/block_reduce.cuh";
    static const char body[] = "using reduce = cub::BlockReduce<float, 256>;"
                               "__shared__ reduce::TempStorage scratch;"
                               "float sum = reduce(scratch).Sum(1.0f);"
                               "if (threadIdx.x == 0) y[%d] = sum - 256 + %d;";
    struct bench bench = open_bench("");
    OK(jk_add_include(bench.context, header));
    const char *whole = format("#include <%s>\n__global__ void k(float *y) { %s }", header, body);
    double ours[1 + 5], bare[1 + 5], precompiled[1 + 5];
    for (size_t i = 0; i < COUNT_OF(ours); i++) {
        jk_kernel *kernel;
        double start = now_us();
        OK(jk_kernel_create(bench.context, "y", format(body, N - 1, next_number), &kernel));
        OK(jk_kernel_launch(kernel, &(jk_launch){.grid = {.x = 1}, .block = {.x = 256}},
                            JK_ARGS(bench.y)));
        ours[i] = now_us() - start;
        check(bench, next_number++);
        precompiled[i] = bare_compile_us(bench, format(whole, N - 1, next_number++),
                                         format("-default-device\n--pch\n--pch-dir=%s", folder));
        bare[i] = bare_compile_us(bench, format(whole, N - 1, next_number++), "-default-device");
    }
    figure(median(ours + 1, COUNT_OF(ours) - 1), "heavy/ours");
    figure(median(bare + 1, COUNT_OF(bare) - 1), "heavy/nvrtc");
    figure(median(precompiled + 1, COUNT_OF(precompiled) - 1), "heavy/nvrtc precompiled");
}

// With no device, so that the driver's own memory stays out of it.
static void measure_memory(void)
{
    enum { WARM_UP = 8, LOOPS = 32 };
    struct bench bench = {};
    OK(jk_context_create(&(jk_options){.architecture = "sm_90", .cache_dir = ""}, &bench.context));
    jk_arg vector = jk_arg_vector_type("float");
    size_t before = 0;
    for (int i = 0; i < WARM_UP + LOOPS; i++) {
        if (i == WARM_UP)
            before = mallinfo2().uordblks;
        OK(jk_for_shape(numbered_loop(bench, next_number++), N, JK_ARGS(2.0f, vector, vector),
                        &(jk_shape){}));
    }
    figure(((double)mallinfo2().uordblks - (double)before) / LOOPS / 1024, "memory/KiB per loop");
}

int main(int argc, char **argv)
{
    expect(argc == 2, "usage: %s EMPTY_FOLDER", argv[0]);
    struct bench bench = open_bench(argv[1]);
    int first = next_number;
    time_cold(bench);
    time_disk_hits(argv[1], first, "ours");
    time_prepare(bench);
    for (int made = 0; made < MANY_ENTRIES; made += 1000)
        prepare(bench, 1000, &(double){0});
    time_disk_hits(argv[1], first, "ours among many");
    time_heavy_header(argv[1]);
    measure_memory();
    return 0;
}
