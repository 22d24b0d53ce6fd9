// Launches with many arguments and from many threads, and the calls around a launch.
#include <pthread.h>
#include <string.h>

#include "support.h"

enum { SMALL = 1024, MANY = 30, THREADS = 8, THREAD_LAUNCHES = 5000 };

static jk_context *context;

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
    time_launches(2);
    time_launches(MANY);
    time_threads();
    time_copies(64, false);
    time_copies(64, true);
    time_copies(64 << 20, true);
    return 0;
}
