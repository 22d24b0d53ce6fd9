// CUDA graphs. They are built node by node, since a capture could be spoilt by any other code in
// the process. A device_node is a CUgraphNode.
#include "device/cuda/gpu.h"

#include <stdlib.h>

struct device_graph {
    CUgraph model;
    CUgraphNode last;
    CUgraphExec sealed;
};

static jk_status create(struct device *device, struct device_graph **graph)
{
    struct device_graph *made = calloc(1, sizeof *made);
    if (!made)
        return fail_memory();

    struct visit visit;
    jk_status status = gpu_enter_relaxed(device, &visit);
    if (status == JK_OK)
        status = gpu_leave_after(&visit, visit.gpu->driver.cuGraphCreate(&made->model, 0),
                                 "create a graph");
    if (status == JK_OK)
        *graph = made;
    else
        free(made);
    return status;
}

// The driver keeps a graph until its queued launches have ended.
static void destroy(struct device *device, struct device_graph *graph)
{
    struct visit visit;
    if (gpu_enter_relaxed(device, &visit) == JK_OK) {
        if (graph->sealed)
            visit.gpu->driver.cuGraphExecDestroy(graph->sealed);
        visit.gpu->driver.cuGraphDestroy(graph->model);
    }
    gpu_leave(&visit, JK_OK);
    free(graph);
}

static CUresult add_kernel(const struct driver *driver, struct device_graph *graph,
                           const CUDA_KERNEL_NODE_PARAMS *kernel, const struct geometry *geometry)
{
    CUgraphNode previous = graph->last;
    CUresult result = driver->cuGraphAddKernelNode(&graph->last, graph->model,
                                                   previous ? &previous : NULL, !!previous, kernel);

    struct launch_attribute attributes[MAX_LAUNCH_ATTRIBUTES];
    unsigned count = gpu_launch_attributes(geometry, attributes);
    for (unsigned i = 0; i < count && result == DRIVER_OK; i++)
        result = driver->cuGraphKernelNodeSetAttribute(
            graph->last, attributes[i].id, (const CUlaunchAttributeValue *)attributes[i].value);
    return result;
}

static jk_status put_kernel(struct device *device, struct device_graph *graph,
                            const struct device_function *function, const struct geometry *geometry,
                            void **params, struct device_node **node)
{
    struct visit visit;
    jk_status status = (*node ? gpu_enter : gpu_enter_relaxed)(device, &visit);
    if (status != JK_OK)
        return status;

    struct kernel_node described = {
        .function = function->handle, .shared_bytes = geometry->shared_bytes, .params = params};
    memcpy(described.grid, geometry->grid, sizeof described.grid);
    memcpy(described.block, geometry->block, sizeof described.block);
    const CUDA_KERNEL_NODE_PARAMS *kernel = (const CUDA_KERNEL_NODE_PARAMS *)&described;

    const struct driver *driver = &visit.gpu->driver;
    if (*node)
        return gpu_leave_after(
            &visit,
            driver->cuGraphExecKernelNodeSetParams(graph->sealed, (CUgraphNode)*node, kernel),
            "update a graph");
    CUresult result = add_kernel(driver, graph, kernel, geometry);
    *node = (struct device_node *)graph->last;
    return gpu_leave_after(&visit, result, "add a launch to a graph");
}

static jk_status add_copy(struct device *device, struct device_graph *graph, struct copy copy)
{
    struct visit visit;
    jk_status status = gpu_enter_relaxed(device, &visit);
    if (status != JK_OK)
        return status;

    struct copy_node described = {
        .from = {.memory_type = MEMORY_UNIFIED, .address = (CUdeviceptr)copy.from},
        .to = {.memory_type = MEMORY_UNIFIED, .address = (CUdeviceptr)copy.to},
        .width_bytes = copy.bytes,
        .height = 1,
        .depth = 1,
    };
    CUgraphNode previous = graph->last;
    CUresult result = visit.gpu->driver.cuGraphAddMemcpyNode(
        &graph->last, graph->model, previous ? &previous : NULL, !!previous,
        (const CUDA_MEMCPY3D *)&described, visit.gpu->context);
    return gpu_leave_after(&visit, result, "add a copy to a graph");
}

static jk_status seal(struct device *device, struct device_graph *graph)
{
    struct visit visit;
    jk_status status = gpu_enter_relaxed(device, &visit);
    if (status != JK_OK)
        return status;
    CUresult result =
        visit.gpu->driver.cuGraphInstantiateWithFlags(&graph->sealed, graph->model, 0);
    return gpu_leave_after(&visit, result, "instantiate a graph");
}

static jk_status launch(struct device *device, struct device_graph *graph,
                        struct device_stream *stream)
{
    struct visit visit;
    jk_status status = gpu_enter(device, &visit);
    if (status != JK_OK)
        return status;
    return gpu_leave_after(&visit, visit.gpu->driver.cuGraphLaunch(graph->sealed, stream->handle),
                           "launch a graph");
}

const struct graph_ops gpu_graph_ops = {
    .create = create,
    .destroy = destroy,
    .put_kernel = put_kernel,
    .add_copy = add_copy,
    .seal = seal,
    .launch = launch,
};
