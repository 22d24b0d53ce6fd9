// Changing a recorded graph's arguments, and launching it.
#include "api/graph/graph.h"
#include "api/module/module.h"
#include "api/object/arg.h"
#include "api/routine/profiler.h"
#include "api/stream.h"

static jk_status need_ready(const jk_graph *graph)
{
    if (!graph->is_ready)
        return fail(JK_ERROR_ARGUMENT, "the graph is not ready: jk_graph_end has not succeeded");
    return JK_OK;
}

// ---- Changing -----------------------------------------------------------------------------------

// The position of the first slot that does not come before this name and step.
static size_t find_slot(const jk_graph *graph, const char *name, size_t step)
{
    size_t low = 0, high = graph->slots.count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (slot_order(&graph->slots.items[middle], &(struct slot){name, .step = step}) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static struct object *slot_object(const jk_graph *graph, const struct slot *slot)
{
    return &graph->steps.items[slot->step]->objects[slot->position];
}

// A module's kernel judges a struct or a pointer for itself, since the context may not know its
// type.
static jk_status open_for_slot(const jk_graph *graph, const struct slot *slot, const jk_arg *arg,
                               struct object *value)
{
    struct module_kernel *kernel =
        graph->steps.items[slot->step]->launch.variant->routine->module_kernel;
    if (!kernel || arg->kind != JK_KIND_VALUE)
        return arg_open_value(graph->context, arg, value);

    jk_status status = module_kernel_open_value(kernel, slot->position, arg, value);
    value->type = slot_object(graph, slot)->type;
    return status == JK_OK && !value->bytes ? arg_fail_type_only() : status;
}

static jk_status check_value(const jk_graph *graph, const struct slot *slot, const jk_arg *arg,
                             struct object *value)
{
    const struct type *recorded = slot_object(graph, slot)->type;
    if (recorded->span_count)
        return fail(JK_ERROR_ARGUMENT,
                    "in step %zu, %s holds a vector, and only values can change; record another "
                    "graph, or copy into the vector",
                    slot->step, slot->name);
    jk_status status = open_for_slot(graph, slot, arg, value);
    if (status != JK_OK)
        return fail(status, "the value of %s: %s", slot->name, jk_last_error());
    if (recorded == value->type)
        return JK_OK;

    struct text types = {};
    type_describe(recorded, &types);
    text_add(&types, ", and cannot become ");
    type_describe(value->type, &types);
    error_set("in step %zu, %s was recorded as %s", slot->step, slot->name, text_string(&types));
    text_free(&types);
    return JK_ERROR_ARGUMENT;
}

static void assign(jk_graph *graph, const struct slot *slot, const struct object *value)
{
    struct object *object = slot_object(graph, slot);
    if (memcmp(object->bytes, value->bytes, value->type->bytes) == 0)
        return;
    memcpy(object->bytes, value->bytes, value->type->bytes);

    struct step *step = graph->steps.items[slot->step];
    if (step->node && !step->is_stale) {
        step->is_stale = true;
        step->next_stale = graph->stale;
        graph->stale = step;
    }
}

// In `*step`, or in all if that is NULL.
static jk_status change(jk_graph *graph, const size_t *step, const char *name, const jk_arg *arg)
{
    jk_status status = need_ready(graph);
    if (status != JK_OK)
        return status;
    if (step && *step >= graph->steps.count)
        return fail(JK_ERROR_ARGUMENT, "there is no step %zu: the graph has %zu", *step,
                    graph->steps.count);

    size_t first = find_slot(graph, name, step ? *step : 0);
    size_t end = find_slot(graph, name, step ? *step + 1 : SIZE_MAX);
    if (first == end && step)
        return fail(JK_ERROR_ARGUMENT, "step %zu has no parameter \"%s\"", *step, name);
    if (first == end)
        return fail(JK_ERROR_ARGUMENT, "no step has a parameter \"%s\"", name);

    struct object value;
    for (size_t i = first; i < end && status == JK_OK; i++)
        status = check_value(graph, &graph->slots.items[i], arg, &value);
    for (size_t i = first; i < end && status == JK_OK; i++)
        assign(graph, &graph->slots.items[i], &value);
    return status;
}

static jk_status set(jk_graph *graph, const size_t *step, const char *name, const jk_arg *arg)
{
    pthread_mutex_lock(&graph->lock);
    jk_status status = change(graph, step, name, arg);
    pthread_mutex_unlock(&graph->lock);
    return status;
}

jk_status jk_graph_set(jk_graph *graph, const char *name, jk_arg value)
{
    REQUIRE(graph);
    REQUIRE(name);
    return finish(set(graph, NULL, name, &value));
}

jk_status jk_graph_set_step(jk_graph *graph, size_t step, const char *name, jk_arg value)
{
    REQUIRE(graph);
    REQUIRE(name);
    return finish(set(graph, &step, name, &value));
}

// ---- Launching ----------------------------------------------------------------------------------

static jk_status replay_steps(jk_graph *graph, struct device_stream *stream)
{
    for (size_t i = 0; i < graph->steps.count; i++) {
        jk_status status = step_queue(graph->steps.items[i], graph->context->device, stream);
        if (status != JK_OK)
            return fail(status, "step %zu: %s", i, jk_last_error());
    }
    return JK_OK;
}

static jk_status update_nodes(jk_graph *graph)
{
    for (struct step *step; (step = graph->stale); graph->stale = step->next_stale) {
        jk_status status = step_put(step, graph->context->device, graph->native);
        if (status != JK_OK)
            return status;
        step->is_stale = false;
    }
    return JK_OK;
}

// Uploads the constants that have changed, and notes the stream as a user of the code.
static jk_status ready_images(jk_graph *graph, struct device_stream *stream)
{
    jk_status status = JK_OK;
    for (size_t i = 0; i < graph->images.count && status == JK_OK; i++)
        if ((status = image_enter(graph->images.items[i], stream)) == JK_OK)
            status = image_leave(graph->images.items[i], stream, JK_OK, NULL, NULL);
    return status;
}

static jk_status launch_native(jk_graph *graph, struct device_stream *stream)
{
    struct device *device = graph->context->device;
    jk_status status = update_nodes(graph);
    return status == JK_OK ? device->graphs->launch(device, graph->native, stream) : status;
}

// No constant may change between its upload and the launch, yet each image takes the lock on its
// own. If another thread slips in, the steps go singly, each under the lock.
static jk_status replay_with_constants(jk_graph *graph, struct device_stream *stream)
{
    struct constants *constants = &graph->context->constants;
    pthread_rwlock_rdlock(&constants->lock);
    uint64_t version = constants->version;
    pthread_rwlock_unlock(&constants->lock);
    jk_status status = ready_images(graph, stream);
    if (status != JK_OK)
        return status;

    pthread_rwlock_rdlock(&constants->lock);
    bool is_current = constants->version == version;
    if (is_current)
        status = launch_native(graph, stream);
    pthread_rwlock_unlock(&constants->lock);
    return is_current ? status : replay_steps(graph, stream);
}

static jk_status replay(jk_graph *graph, struct device_stream *stream)
{
    jk_status status = need_ready(graph);
    if (status == JK_OK)
        status = recording_refuse(graph->context);
    for (size_t i = 0; i < graph->storages.count && status == JK_OK; i++)
        status = storage_use(graph->storages.items[i], stream);
    if (status != JK_OK)
        return status;

    // CUDA cannot capture the launch of a graph, but it can that of each step.
    if (!graph->native || stream_mode(graph->context, stream) != STREAM_LIVE)
        return replay_steps(graph, stream);
    if (graph->reads_constants)
        return replay_with_constants(graph, stream);
    status = ready_images(graph, stream);
    return status == JK_OK ? launch_native(graph, stream) : status;
}

jk_status jk_graph_launch(jk_graph *graph, jk_stream *stream)
{
    REQUIRE(graph);
    struct device_stream *queue;
    jk_status status = stream_choose(graph->context, stream, &queue);
    if (status != JK_OK)
        return finish(status);

    profiler_push("graph");
    pthread_mutex_lock(&graph->lock);
    status = replay(graph, queue);
    pthread_mutex_unlock(&graph->lock);
    profiler_pop();
    return finish(status);
}
