#include "api/routine/launch.h"

#include "api/graph/graph.h"
#include "api/routine/profiler.h"

jk_status launch_queue_named(const struct launch *launch, struct device_stream *stream,
                             void **params)
{
    profiler_push(launch->variant->routine->name);
    jk_status status = launch_queue(*launch, stream, params);
    profiler_pop();
    return status;
}

jk_status launch_by_detour(struct launch launch, struct binding *binding)
{
    jk_graph *graph = recording_find(launch.variant->routine->context);
    return graph ? graph_add_launch(graph, &launch, binding->args)
                 : launch_queue_named(&launch, binding->stream, binding->params);
}
