// The host's cost of a warm launch, beside the bare driver's.
#include "support.h"

enum { N = 1024 };

struct job {
    jk_for *loop, *tiled, *with_constant, *with_view, *with_struct, *planar;
    jk_kernel *kernel, *from_module;
    jk_vector *x, *y, *reversed;
    CUfunction bare;
    void *bare_x, *bare_y;
    int launches;
};

static void bare(void *argument)
{
    struct job *job = argument;
    void *params[] = {&(float){1}, &job->bare_x, &job->bare_y, &(int64_t){N}};
    bare_launch(job->bare, N, NULL, params);
    job->launches++;
}

static void loop(void *argument)
{
    struct job *job = argument;
    OK(jk_for_launch_n(job->loop, N, JK_ARGS(1.0f, job->x, job->y)));
    job->launches++;
}

// As in a program that makes no CUDA calls of its own.
static void without_context(void *argument)
{
    CUcontext cuda;
    CU(cuCtxGetCurrent(&cuda));
    if (cuda)
        CU(cuCtxSetCurrent(NULL));
    loop(argument);
}

static void shaped(void *argument)
{
    struct job *job = argument;
    OK(jk_for_launch_n(job->tiled, N, JK_ARGS(1.0f, job->x, job->y)));
    job->launches++;
}

static void kernel(void *argument)
{
    struct job *job = argument;
    OK(jk_kernel_launch_n(job->kernel, N, JK_ARGS(1.0f, job->x, job->y)));
    job->launches++;
}

static void with_constant(void *argument)
{
    struct job *job = argument;
    OK(jk_for_launch_n(job->with_constant, N, JK_ARGS(job->x, job->y)));
    job->launches++;
}

static void with_view(void *argument)
{
    struct job *job = argument;
    OK(jk_for_launch_n(job->with_view, N, JK_ARGS(1.0f, job->reversed, job->y)));
    job->launches++;
}

static void with_struct(void *argument)
{
    struct job *job = argument;
    jk_arg line = jk_arg_value("line", (float[]){1, 0}, 2 * sizeof(float));
    OK(jk_for_launch_n(job->with_struct, N,
                       JK_ARGS(line, jk_arg_read_only(JK_ARG(job->x)), job->y)));
    job->launches++;
}

static void planar(void *argument)
{
    struct job *job = argument;
    OK(jk_for_launch_nd(job->planar, NULL, 2, NULL, (int64_t[]){N / 32, 32},
                        JK_ARGS(1.0f, job->x, job->y)));
    job->launches++;
}

static void with_pointers(void *argument)
{
    struct job *job = argument;
    OK(jk_kernel_launch_n(job->from_module, N,
                          JK_ARGS(1.0f, jk_arg_pointer("float *", job->bare_x),
                                  jk_arg_pointer("float *", job->bare_y), (int64_t)N)));
    job->launches++;
}

int main(void)
{
    jk_context *context = open_gpu("");
    OK(jk_set_constant(context, "gain", JK_ARG(1.0f)));
    OK(jk_add_code(context, "struct line { float slope, base; };"));
    struct job job = {.loop = new_loop(context, "a, x, y", "y[i] = a * x[i] + y[i];"),
                      .tiled = new_loop(context, "a, x, y", "y[i] = a * x[i] + y[i];"),
                      .with_constant = new_loop(context, "x, y", "y[i] = gain * x[i] + y[i];"),
                      .with_view = new_loop(context, "a, x, y", "y[i] = a * x[i] + y[i];"),
                      .with_struct =
                          new_loop(context, "f, x, y", "y[i] += f.slope * x[i] + f.base;"),
                      .x = new_vector(context, "float", N),
                      .y = new_vector(context, "float", N)};
    OK(jk_kernel_create(context, "a, x, y", "JK_GRID_STRIDE(i, y.size()) y[i] = a * x[i] + y[i];",
                        &job.kernel));
    OK(jk_for_set_shape(job.tiled, JK_SHAPE_TILED));
    job.bare_x = jk_vector_address(job.x);
    job.bare_y = jk_vector_address(job.y);
    OK(jk_for_create(context, "a, x, y", "r, c", "y[32 * r + c] += a * x[32 * r + c];",
                     &job.planar));
    OK(jk_view_reverse(job.x, &job.reversed));
    const char *source = "extern \"C\" __global__ void saxpy(float a, float *x, float *y, long n)"
                         "{ long i = blockIdx.x * (long)blockDim.x + threadIdx.x;"
                         "  if (i < n) y[i] = a * x[i] + y[i]; }";
    jk_module *module;
    OK(jk_module_create(context, source, NULL, &module));
    OK(jk_module_kernel(module, "saxpy", &job.from_module));
    job.bare = bare_load(bare_compile(context, source, "--minimal"), "saxpy");
    run_body(context, "x", "x[i] = 1;", N, JK_ARGS(job.x));

    static const char *const names[] = {"driver",
                                        "loop",
                                        "kernel",
                                        "loop with a constant",
                                        "loop with a view",
                                        "loop with a struct and a read-only vector",
                                        "loop with two indices",
                                        "module's kernel with pointers",
                                        "loop in a tiled shape",
                                        "loop with no CUDA context current"};
    void (*const runs[])(void *) = {bare,      loop,           kernel, with_constant,
                                    with_view, with_struct,    planar, with_pointers,
                                    shaped,    without_context};
    double times[COUNT_OF(runs)];
    host_times_us(COUNT_OF(runs), runs, &job, times);
    for (size_t i = 0; i < COUNT_OF(runs); i++)
        figure(times[i], "launch/%s", names[i]);

    float last;
    OK(jk_vector_read(job.y, N - 1, 1, &last));
    expect(last == (float)job.launches, "%d launches added up to %g", job.launches, last);
    return 0;
}
