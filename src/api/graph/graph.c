// Recording a graph, and readying it for replays.
#include "api/graph/graph.h"

#include <stdlib.h>

jk_status jk_graph_begin(jk_context *context, jk_graph **graph)
{
    REQUIRE_OUTPUT(graph);
    REQUIRE(context);
    jk_status status = context_need_device(context);
    if (status != JK_OK)
        return finish(status);

    jk_graph *made = malloc(sizeof *made);
    if (!made)
        return finish(fail_memory());
    *made = (jk_graph){.context = context_retain(context), .lock = PTHREAD_MUTEX_INITIALIZER};
    status = recording_start(context, made);
    if (status == JK_OK)
        *graph = made;
    else
        jk_graph_destroy(made);
    return finish(status);
}

void jk_graph_destroy(jk_graph *graph)
{
    if (!graph)
        return;

    char *callers_error = error_take();
    struct device *device = graph->context->device;
    recording_stop(graph->context, graph);
    if (graph->native)
        device->graphs->destroy(device, graph->native);
    for (size_t i = 0; i < graph->steps.count; i++)
        step_destroy(graph->steps.items[i]);
    free(graph->steps.items);
    free(graph->slots.items);
    free(graph->storages.items);
    free(graph->images.items);
    context_release(graph->context);
    free(graph);
    error_restore(callers_error);
}

size_t jk_graph_step_count(jk_graph *graph)
{
    if (!graph)
        return 0;
    pthread_mutex_lock(&graph->lock);
    size_t count = graph->steps.count;
    pthread_mutex_unlock(&graph->lock);
    return count;
}

static jk_status add_step(jk_graph *graph, struct step *step)
{
    jk_status status = JK_OK;
    pthread_mutex_lock(&graph->lock);
    if (!recording_find(graph->context))
        status = fail(JK_ERROR_ARGUMENT, "another thread has just ended the graph's recording");
    else if (!array_push(&graph->steps, step))
        status = fail_memory();
    pthread_mutex_unlock(&graph->lock);
    if (status != JK_OK)
        step_destroy(step);
    return status;
}

jk_status graph_add_launch(jk_graph *graph, const struct launch *launch, const jk_arg *args)
{
    struct step *step;
    jk_status status = step_from_launch(launch, args, &step);
    return status == JK_OK ? add_step(graph, step) : status;
}

jk_status graph_add_copy(jk_graph *graph, struct copy copy, const struct object *vectors,
                         size_t count)
{
    struct step *step;
    jk_status status = step_from_copy(copy, vectors, count, &step);
    return status == JK_OK ? add_step(graph, step) : status;
}

// False if there is no memory.
static bool index_step(jk_graph *graph, size_t number)
{
    const struct step *step = graph->steps.items[number];
    if (step->launch.build && !array_push(&graph->images, step->launch.build->image))
        return false;

    // The parameters of the library's own kernels are not the user's to change.
    const struct routine *routine = step->launch.variant ? step->launch.variant->routine : NULL;
    bool is_users = routine && !routine->library;
    for (size_t i = 0; i < step->object_count; i++) {
        const struct object *object = &step->objects[i];
        if (is_users &&
            !array_push(&graph->slots, (struct slot){routine->launch_names.params[i], number, i}))
            return false;
        for (size_t span = 0; span < object->type->span_count; span++)
            if (object->storages[span] && !array_push(&graph->storages, object->storages[span]))
                return false;
    }
    return true;
}

static int compare_slots(const void *left, const void *right)
{
    return slot_order(left, right);
}

static int compare_pointers(const void *left, const void *right)
{
    return memcmp(left, right, sizeof(void *));
}

// Returns how many are left.
static size_t drop_repeats(void *pointers, size_t count)
{
    if (!count)
        return 0;
    qsort(pointers, count, sizeof(void *), compare_pointers);
    char (*items)[sizeof(void *)] = pointers;
    size_t kept = 1;
    for (size_t i = 1; i < count; i++)
        if (compare_pointers(items[i], items[kept - 1]) != 0)
            memmove(items[kept++], items[i], sizeof *items);
    return kept;
}

// So that neither a replay nor a change takes time for each step.
static jk_status index_steps(jk_graph *graph)
{
    for (size_t i = 0; i < graph->steps.count; i++)
        if (!index_step(graph, i))
            return fail_memory();
    if (graph->slots.count)
        qsort(graph->slots.items, graph->slots.count, sizeof(struct slot), compare_slots);
    graph->storages.count = drop_repeats(graph->storages.items, graph->storages.count);
    graph->images.count = drop_repeats(graph->images.items, graph->images.count);
    for (size_t i = 0; i < graph->images.count; i++)
        graph->reads_constants |= graph->images.items[i]->constants.count > 0;
    return JK_OK;
}

// Debug mode checks each launch as it ends.
static bool can_be_native(const jk_graph *graph)
{
    bool can = graph->context->device->graphs && !graph->context->debug;
    for (size_t i = 0; i < graph->steps.count && can; i++)
        can = step_fits_a_node(graph->steps.items[i]);
    return can;
}

static jk_status make_native(jk_graph *graph)
{
    struct device *device = graph->context->device;
    jk_status status = device->graphs->create(device, &graph->native);
    for (size_t i = 0; i < graph->steps.count && status == JK_OK; i++)
        status = step_put(graph->steps.items[i], device, graph->native);
    return status == JK_OK ? device->graphs->seal(device, graph->native) : status;
}

static jk_status end(jk_graph *graph)
{
    if (!recording_stop(graph->context, graph))
        return fail(JK_ERROR_ARGUMENT, "the graph's recording has already ended");
    jk_status status = index_steps(graph);
    if (status == JK_OK && can_be_native(graph))
        status = make_native(graph);
    graph->is_ready = status == JK_OK;
    return status;
}

jk_status jk_graph_end(jk_graph *graph)
{
    REQUIRE(graph);
    pthread_mutex_lock(&graph->lock);
    jk_status status = end(graph);
    pthread_mutex_unlock(&graph->lock);
    return finish(status);
}
