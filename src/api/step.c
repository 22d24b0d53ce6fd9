#include "api/step.h"

#include <stdlib.h>

static jk_status step_create(const struct object *objects, size_t count, struct step **step)
{
    struct step *made = calloc(1, sizeof *made + count * sizeof *objects);
    if (!made)
        return fail_memory();
    made->object_count = count;
    for (size_t i = 0; i < count; i++) {
        jk_status status = object_create(objects[i].type, &made->objects[i]);
        if (status != JK_OK) {
            step_destroy(made);
            return status;
        }
        object_fill(&made->objects[i], 0, 0, &objects[i]);
    }
    *step = made;
    return JK_OK;
}

jk_status step_from_launch(const struct launch *launch, const struct object *objects,
                           struct device_stream *stream, struct step **step)
{
    struct variant *variant = launch->variant;
    struct step *made;
    jk_status status = step_create(objects, routine_param_count(variant->routine), &made);
    if (status != JK_OK)
        return status;

    // A call that stays open keeps the variant and its builds, whatever code is added later.
    refs_add(&variant->routine->refs);
    variant->routine->calls++;
    made->launch = *launch;
    if (launch->geometry) {
        made->geometry = *launch->geometry;
        made->launch.geometry = &made->geometry;
    }
    if (launch->box) {
        made->box = *launch->box;
        made->launch.box = &made->box;
    }

    made->params = calloc(variant->param_count + 1, sizeof *made->params);
    status =
        made->params ? variant_bind(variant, made->objects, stream, made->params) : fail_memory();
    if (status == JK_OK)
        *step = made;
    else
        step_destroy(made);
    return status;
}

jk_status step_from_copy(struct copy copy, const struct object *vectors, size_t count,
                         struct step **step)
{
    jk_status status = step_create(vectors, count, step);
    if (status == JK_OK)
        (*step)->copy = copy;
    return status;
}

void step_destroy(struct step *step)
{
    for (size_t i = 0; i < step->object_count; i++)
        object_free(&step->objects[i]);
    if (step->launch.variant) {
        struct routine *routine = step->launch.variant->routine;
        routine_end(routine);
        routine_release(routine);
    }
    free(step->params);
    free(step);
}

jk_status step_queue(struct step *step, struct device *device, struct device_stream *stream)
{
    struct copy copy = step->copy;
    if (copy.bytes)
        return device->ops->copy(device, stream, copy.to, copy.from, copy.bytes);
    return step->launch.build ? launch_queue_named(&step->launch, stream, step->params) : JK_OK;
}

static uint64_t loop_blocks(const struct launch *launch)
{
    int per_block = build_loop_block_size(launch->build) * launch->build->plan.per_thread;
    return (launch->range.count - 1) / (uint64_t)per_block + 1;
}

bool step_fits_a_node(const struct step *step)
{
    return !step->launch.range.count || loop_blocks(&step->launch) <= INT32_MAX;
}

jk_status step_put(struct step *step, struct device *device, struct device_graph *graph)
{
    struct launch *launch = &step->launch;
    if (!launch->build)
        return step->copy.bytes ? device->graphs->add_copy(device, graph, step->copy) : JK_OK;

    if (!launch->geometry) {
        step->geometry =
            (struct geometry){.grid = {(uint32_t)loop_blocks(launch), 1, 1},
                              .block = {(uint32_t)build_loop_block_size(launch->build), 1, 1}};
        step->params[0] = &launch->range;
    }
    if (launch->box)
        step->params[1] = step->box.axes;
    return device->graphs->put_kernel(device, graph, &launch->build->function, &step->geometry,
                                      step->params, &step->node);
}
