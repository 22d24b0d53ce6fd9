// Work that nothing was tuned on: odd lengths, unaligned slices, mixed types, many arguments, many
// threads, and the calls around a launch.
#include <pthread.h>
#include <string.h>

#include <jitkiln/algorithms.h>

#include "support.h"

enum { LONG = 200000033, SMALL = 1024, MANY = 30, THREADS = 8, THREAD_LAUNCHES = 5000 };

static jk_context *context;

// ---- Long loops ---------------------------------------------------------------------------------

struct stream_job {
    jk_for *loop;
    jk_vector *vectors[3];
};

static void run_stream(void *argument)
{
    struct stream_job *job = argument;
    OK(jk_for_launch_n(job->loop, LONG,
                       JK_ARGS(job->vectors[0], job->vectors[1], job->vectors[2])));
}

static void time_stream(const char *name, const char *const types[3], const size_t offsets[3])
{
    struct stream_job job = {.loop =
                                 new_loop(context, "x, y, z", "z[i] = float(x[i]) + float(y[i]);")};
    double bytes = 0;
    for (int i = 0; i < 3; i++) {
        job.vectors[i] =
            new_slice(new_vector(context, types[i], LONG + offsets[i]), offsets[i], LONG);
        run_body(context, "x", "x[i] = int(i % 97);", LONG, JK_ARGS(job.vectors[i]));
        bytes += (double)LONG * (double)jk_vector_element_bytes(job.vectors[i]);
    }
    figure(bytes / gpu_time_us(run_stream, &job) / 1e3, "width/bandwidth/%s", name);

    size_t wrong;
    OK(jk_for_reduce(new_loop(context, "z", "return int(z[i]) != 2 * (i % 97);"), 0, LONG,
                     JK_ARGS(job.vectors[2]), jk_arg_operator(JK_PLUS), JK_ARG((size_t)0), &wrong,
                     sizeof wrong));
    expect(!wrong, "%s: %zu elements are wrong", name, wrong);
    for (int i = 0; i < 3; i++)
        jk_vector_destroy(job.vectors[i]);
}

// A stencil over a flat image of bytes whose width is an argument, checked against its plain shape.
struct stencil_job {
    jk_for *loop;
    jk_vector *x, *y;
    int width;
};

static void run_stencil(void *argument)
{
    struct stencil_job *job = argument;
    OK(jk_for_launch_n(job->loop, LONG, JK_ARGS(job->width, LONG, job->x, job->y)));
}

static void time_stencil(const char *name, int width, const char *body)
{
    struct stencil_job job = {new_loop(context, "w, n, x, y", body),
                              new_vector(context, "uint8_t", LONG),
                              new_vector(context, "uint8_t", LONG), width};
    jk_vector *expected = new_vector(context, "uint8_t", LONG);
    run_body(context, "x", "x[i] = i * i % 251;", LONG, JK_ARGS(job.x));
    run_body(context, "w, n, x, y", body, LONG, JK_ARGS(width, LONG, job.x, expected));
    figure(2.0 * LONG / gpu_time_us(run_stencil, &job) / 1e3, "bandwidth/2-D stencil/%s", name);

    size_t wrong;
    OK(jk_for_reduce(new_loop(context, "y, z", "return y[i] != z[i];"), 0, LONG,
                     JK_ARGS(job.y, expected), jk_arg_operator(JK_PLUS), JK_ARG((size_t)0), &wrong,
                     sizeof wrong));
    expect(!wrong, "%s: %zu elements are wrong", name, wrong);
    jk_vector_destroy(job.x);
    jk_vector_destroy(job.y);
    jk_vector_destroy(expected);
}

// ---- Launches -----------------------------------------------------------------------------------

struct launch_job {
    jk_for *loop;
    jk_kernel *kernel;
    CUfunction bare, bare_loop; // Like a loop, the second takes a range, and each vector's size.
    jk_arg args[MANY];
    void *addresses[MANY], *params[MANY], *loop_params[1 + 2 * MANY];
    size_t count;
    jk_stream *stream;
    int launches;
};

static void launch_bare(void *argument)
{
    struct launch_job *job = argument;
    bare_launch(job->bare, SMALL, jk_stream_handle(job->stream), job->params);
    job->launches++;
}

static void launch_bare_loop(void *argument)
{
    struct launch_job *job = argument;
    bare_launch(job->bare_loop, SMALL, jk_stream_handle(job->stream), job->loop_params);
    job->launches++;
}

static void launch_loop(void *argument)
{
    struct launch_job *job = argument;
    OK(jk_for_launch_on(job->loop, job->stream, 0, SMALL, job->args, job->count));
    job->launches++;
}

static void launch_from_module(void *argument)
{
    struct launch_job *job = argument;
    OK(jk_kernel_launch_n(job->kernel, SMALL, job->args, job->count));
    job->launches++;
}

// Each way of launching adds 1 to the first vector, and reads the rest.
static void make_launches(struct launch_job *job, size_t count)
{
    static int64_t range[] = {0, SMALL};
    char *names = "p0", *pointers = "int *p0", *spans = "longlong2 range", *sum = "p0[i] += 1";
    *job = (struct launch_job){.count = count, .loop_params = {range}};
    for (size_t i = 0; i < count; i++) {
        job->args[i] = JK_ARG(new_vector(context, "int", SMALL));
        job->addresses[i] = jk_vector_address(job->args[i].as.vector);
        job->params[i] = job->loop_params[1 + 2 * i] = &job->addresses[i];
        job->loop_params[2 + 2 * i] = &range[1];
        spans = format("%s, int *p%zu, long long", spans, i);
        if (i) {
            names = format("%s, p%zu", names, i);
            pointers = format("%s, int *p%zu", pointers, i);
            sum = format("%s + p%zu[i]", sum, i);
        }
    }
    char *body = format("{ int i = blockIdx.x * blockDim.x + threadIdx.x; %s; }", sum);
    char *source =
        format("extern \"C\" __global__ void k(%s) %s extern \"C\" __global__ void loop(%s) %s",
               pointers, body, spans, body);
    jk_module *module;
    OK(jk_module_create(context, source, NULL, &module));
    OK(jk_module_kernel(module, "k", &job->kernel));
    const char *cubin = bare_compile(context, source, "--minimal");
    job->bare = bare_load(cubin, "k");
    job->bare_loop = bare_load(cubin, "loop");
    job->loop = new_loop(context, names, format("%s;", sum));
}

static void check_launches(const struct launch_job *job)
{
    int total;
    OK(jk_wait(context));
    OK(jk_vector_read(job->args[0].as.vector, SMALL - 1, 1, &total));
    expect(total == job->launches, "%d launches added up to %d", job->launches, total);
}

static void time_launches(size_t count)
{
    struct launch_job job;
    double times[4];
    make_launches(&job, count);
    host_times_us(
        4,
        (void (*const[])(void *)){launch_bare_loop, launch_loop, launch_bare, launch_from_module},
        &job, times);
    check_launches(&job);
    figure(times[1] - times[0], "width/overhead/loop of %zu vectors", count);
    figure(times[3] - times[2], "width/overhead/module's kernel of %zu vectors", count);
}

static CUcontext cuda;
static void (*thread_launch)(void *);

static void *launch_many(void *job)
{
    CU(cuCtxSetCurrent(cuda));
    for (int i = 0; i < THREAD_LAUNCHES; i++)
        thread_launch(job);
    return NULL;
}

static void time_threads(void)
{
    enum { ROUNDS = 5 };
    static struct launch_job jobs[THREADS];
    double times[2][ROUNDS];
    CU(cuCtxGetCurrent(&cuda));
    for (int i = 0; i < THREADS; i++) {
        make_launches(&jobs[i], 2);
        jobs[i].loop = jobs[0].loop;
        jobs[i].bare_loop = jobs[0].bare_loop;
        OK(jk_stream_create(context, &jobs[i].stream));
        launch_loop(&jobs[i]);
    }
    for (int round = 0; round < 2 * ROUNDS; round++) {
        pthread_t threads[THREADS];
        thread_launch = round % 2 ? launch_loop : launch_bare_loop;
        OK(jk_wait(context));
        double start = now_us();
        for (int i = 0; i < THREADS; i++)
            pthread_create(&threads[i], NULL, launch_many, &jobs[i]);
        for (int i = 0; i < THREADS; i++)
            pthread_join(threads[i], NULL);
        times[round % 2][round / 2] = (now_us() - start) / (THREADS * THREAD_LAUNCHES);
    }
    for (int i = 0; i < THREADS; i++)
        check_launches(&jobs[i]);
    figure(median(times[1], ROUNDS) - median(times[0], ROUNDS),
           "width/overhead/loop from %d threads", THREADS);
}

// ---- Around a launch ----------------------------------------------------------------------------

struct copy_job {
    jk_vector *vector;
    char *host;
    size_t bytes;
    bool waits; // For the write to reach the device, as jk_vector_write does.
};

static void copy_bare(void *argument)
{
    struct copy_job *job = argument;
    CUdeviceptr address = (CUdeviceptr)jk_vector_address(job->vector);
    CU(cuMemcpyHtoD(address, job->host, job->bytes));
    if (job->waits)
        CU(cuStreamSynchronize(NULL));
    CU(cuMemcpyDtoH(job->host + job->bytes, address, job->bytes));
}

static void copy_ours(void *argument)
{
    struct copy_job *job = argument;
    OK(job->waits ? jk_vector_write(job->vector, 0, job->bytes, job->host)
                  : jk_vector_write_async(job->vector, 0, job->bytes, job->host, NULL));
    OK(jk_vector_read(job->vector, 0, job->bytes, job->host + job->bytes));
}

static void time_copies(size_t bytes, bool waits)
{
    struct copy_job job = {new_vector(context, "char", bytes), calloc(2, bytes), bytes, waits};
    expect(job.host, "out of memory");
    memset(job.host, 7, bytes);
    copy_ours(&job);
    expect(job.host[2 * bytes - 1] == 7, "the copy is wrong");
    double times[2];
    gpu_times_us(2, (struct contestant[]){{copy_ours, &job}, {copy_bare, &job}}, times);
    const char *name = format("round trip of %zu bytes%s", bytes, waits ? "" : ", queued");
    figure(times[0], "width/time/%s/ours", name);
    figure(times[1], "width/time/%s/driver", name);
    free(job.host);
}

int main(void)
{
    context = open_gpu("");
    const size_t aligned[] = {0, 0, 0}, alike[] = {3, 3, 3}, unlike[] = {1, 2, 7};
    const char *const bytes[] = {"uint8_t", "uint8_t", "uint8_t"}, *const halves[] = {"bfloat16",
                                                                                      "bfloat16",
                                                                                      "bfloat16"};
    time_stream("bytes, off a boundary alike", bytes, alike);
    time_stream("bytes, off a boundary unlike", bytes, unlike);
    time_stream("bfloat16, off a boundary unlike", halves, unlike);
    time_stream("float, off a boundary unlike", (const char *[]){"float", "float", "float"},
                unlike);
    time_stream("bytes and half to half", (const char *[]){"uint8_t", "half", "half"}, aligned);
    time_stream("bytes and short to float", (const char *[]){"uint8_t", "short", "float"}, aligned);
    time_stream("double and float to bytes", (const char *[]){"double", "float", "uint8_t"},
                aligned);
    time_stencil(
        "bytes, 5 points, odd width", 4099,
        "if (i >= w && i < n - w) y[i] = (x[i - w] + x[i - 1] + x[i] + x[i + 1] + x[i + w]) / 5;");
    time_stencil("bytes, 3 rows, clamped", 1920,
                 "y[i] = (x[max(i - w, 0)] + 2 * x[i] + x[min(i + w, n - 1)]) / 4;");
    time_stencil("bytes, 9 points", 3840,
                 "if (i <= w || i >= n - w - 1) return; int sum = 0;"
                 "for (int down = -1; down <= 1; down++)"
                 "    for (int across = -1; across <= 1; across++) sum += x[i + down * w + across];"
                 "y[i] = sum / 9;");
    time_launches(2);
    time_launches(MANY);
    time_threads();
    time_copies(64, false);
    time_copies(64, true);
    time_copies(64 << 20, true);
    return 0;
}
