#include "api/graph/step.h"

#include <stdlib.h>

static struct step *step_create(size_t object_count)
{
    struct step *step = calloc(1, sizeof *step + object_count * sizeof *step->objects);
    if (step)
        step->object_count = object_count;
    return step;
}

// Hands over a step that has been filled in, or destroys it.
static jk_status step_finish(struct step *made, jk_status status, struct step **step)
{
    if (status == JK_OK)
        *step = made;
    else
        step_destroy(made);
    return status;
}

static jk_status keep_args(struct step *step, const jk_arg *args)
{
    const struct variant *variant = step->launch.variant;
    if (!(step->params = calloc(variant->param_count + 1, sizeof *step->params)))
        return fail_memory();

    void **params = step->params + routine_leading_params(variant->routine);
    for (size_t i = 0; i < step->object_count; i++) {
        struct object given;
        jk_status status = routine_open_arg(variant->routine, i, &args[i], &given);
        if (status == JK_OK)
            status = object_copy(&given, &step->objects[i]);
        if (status != JK_OK)
            return status;
        params = routine_bind_object(variant->routine, &step->objects[i], params);
    }
    return JK_OK;
}

jk_status step_from_launch(const struct launch *launch, const jk_arg *args, struct step **step)
{
    struct routine *routine = launch->variant->routine;
    struct step *made = step_create(routine_param_count(routine));
    if (!made)
        return fail_memory();

    // A call that stays open keeps the variant and its builds, whatever code is added later.
    refs_add(&routine->refs);
    routine->calls++;
    made->launch = *launch;
    if (launch->geometry) {
        made->geometry = *launch->geometry;
        made->launch.geometry = &made->geometry;
    }
    if (launch->box) {
        made->box = *launch->box;
        made->launch.box = &made->box;
    }
    return step_finish(made, keep_args(made, args), step);
}

jk_status step_from_copy(struct copy copy, const struct object *vectors, size_t count,
                         struct step **step)
{
    struct step *made = step_create(count);
    if (!made)
        return fail_memory();
    made->copy = copy;
    jk_status status = JK_OK;
    for (size_t i = 0; i < count && status == JK_OK; i++)
        status = object_copy(&vectors[i], &made->objects[i]);
    return step_finish(made, status, step);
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

// The grid is left 0 if one cannot cover the range.
static struct geometry loop_geometry(const struct launch *launch)
{
    uint32_t size = (uint32_t)build_loop_block_size(launch->build, launch->range.count);
    uint64_t blocks =
        divide_up(launch->range.count, (uint64_t)size * launch->build->plan.per_thread);
    return (struct geometry){.grid = {blocks <= MAX_GRID_X ? (uint32_t)blocks : 0, 1, 1},
                             .block = {size, 1, 1}};
}

bool step_fits_a_node(const struct step *step)
{
    return !step->launch.range.count || loop_geometry(&step->launch).grid[0];
}

jk_status step_put(struct step *step, struct device *device, struct device_graph *graph)
{
    struct launch *launch = &step->launch;
    if (!launch->build)
        return step->copy.bytes ? device->graphs->add_copy(device, graph, step->copy) : JK_OK;

    if (!launch->geometry) {
        step->geometry = loop_geometry(launch);
        step->params[0] = &launch->range;
    }
    if (launch->box)
        step->params[1] = step->box.axes;
    return device->graphs->put_kernel(device, graph, &launch->build->function, &step->geometry,
                                      step->params, &step->node);
}
