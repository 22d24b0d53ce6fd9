// A replayed sequence of small launches, beside a hand-built CUDA graph and plain launches through
// the bare driver. Every figure is in microseconds for each launch of the sequence.
#include "support.h"

// Few enough steps that a batch of plain sequences fits in the driver's queue.
enum { N = 1024, BLOCK_SIZE = 256, STEPS = 8 };

struct job {
    jk_graph *graph;
    CUgraphExec bare_graph;
    CUgraphNode nodes[STEPS];
    CUDA_KERNEL_NODE_PARAMS kernel;
    int our_gain, bare_gain;
    int64_t our_total, bare_total; // What each element should have come to.
};

static void plain(void *argument)
{
    struct job *job = argument;
    for (int step = 0; step < STEPS; step++)
        CU(cuLaunchKernel(job->kernel.func, N / BLOCK_SIZE, 1, 1, BLOCK_SIZE, 1, 1, 0, NULL,
                          job->kernel.kernelParams, NULL));
    job->bare_total += (int64_t)STEPS * job->bare_gain;
}

static void bare(void *argument)
{
    struct job *job = argument;
    CU(cuGraphLaunch(job->bare_graph, NULL));
    job->bare_total += (int64_t)STEPS * job->bare_gain;
}

static void bare_with_update(void *argument)
{
    struct job *job = argument;
    job->bare_gain = 3 - job->bare_gain;
    for (int step = 0; step < STEPS; step++)
        CU(cuGraphExecKernelNodeSetParams(job->bare_graph, job->nodes[step], &job->kernel));
    bare(job);
}

static void replay(void *argument)
{
    struct job *job = argument;
    OK(jk_graph_launch(job->graph, NULL));
    job->our_total += (int64_t)STEPS * job->our_gain;
}

static void replay_with_update(void *argument)
{
    struct job *job = argument;
    job->our_gain = 3 - job->our_gain;
    OK(jk_graph_set(job->graph, "gain", JK_ARG(job->our_gain)));
    replay(job);
}

static void build_by_hand(jk_context *context, void **params, struct job *job)
{
    char *cubin = bare_compile(context,
                               "extern \"C\" __global__ void add(int gain, int *x, long n)"
                               "{ long i = blockIdx.x * (long)blockDim.x + threadIdx.x;"
                               "  if (i < n) x[i] += gain; }",
                               "--minimal");
    job->kernel = (CUDA_KERNEL_NODE_PARAMS){
        bare_load(cubin, "add"), N / BLOCK_SIZE, 1, 1, BLOCK_SIZE, 1, 1, .kernelParams = params};
    free(cubin);

    CUgraph graph;
    CU(cuGraphCreate(&graph, 0));
    for (int step = 0; step < STEPS; step++)
        CU(cuGraphAddKernelNode(&job->nodes[step], graph, step ? &job->nodes[step - 1] : NULL,
                                step > 0, &job->kernel));
    CU(cuGraphInstantiate(&job->bare_graph, graph, 0));
}

static void expect_total(const jk_vector *vector, int64_t total)
{
    int last;
    OK(jk_vector_read(vector, N - 1, 1, &last));
    expect(last == total, "the launches added up to %d, not %lld", last, (long long)total);
}

int main(void)
{
    jk_context *context = open_gpu("");
    jk_vector *ours = new_vector(context, "int", N), *theirs = new_vector(context, "int", N);
    jk_for *add = new_loop(context, "gain, x", "x[i] += gain;");
    struct job job = {.our_gain = 1, .bare_gain = 1};
    OK(jk_graph_begin(context, &job.graph));
    for (int step = 0; step < STEPS; step++)
        OK(jk_for_launch_n(add, N, JK_ARGS(job.our_gain, ours)));
    OK(jk_graph_end(job.graph));
    void *params[] = {&job.bare_gain, &(void *){jk_vector_address(theirs)}, &(int64_t){N}};
    build_by_hand(context, params, &job);

    static const char *const names[] = {"plain launches", "driver", "replay",
                                        "driver with an update", "replay with an update"};
    void (*const runs[])(void *) = {plain, bare, replay, bare_with_update, replay_with_update};
    double times[COUNT_OF(runs)];
    host_times_us(COUNT_OF(runs), runs, &job, times);
    for (size_t i = 0; i < COUNT_OF(runs); i++) {
        figure(times[i] / STEPS, "graph/host/%s", names[i]);
        figure(gpu_time_us(runs[i], &job) / STEPS, "graph/gpu/%s", names[i]);
    }
    expect_total(ours, job.our_total);
    expect_total(theirs, job.bare_total);
    return 0;
}
