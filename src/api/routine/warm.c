#include "api/routine/warm.h"

#include <stdlib.h>

#include "api/module/module.h"
#include "api/routine/binding.h"

static jk_kind scalar_kind(const struct type *type)
{
    bool is_scalar = type_is_scalar(type, JK_KIND_BOOL, JK_KIND_COMPLEX_DOUBLE);
    return is_scalar ? (jk_kind)(type - scalar_types) : 0;
}

static const char *usual_spelling(const struct variant *variant, size_t position)
{
    const struct module_kernel *kernel = variant->routine->module_kernel;
    const struct type *type = variant->types[position];
    if (type->kind != TYPE_VALUE)
        return NULL;
    return kernel ? module_kernel_spelling(kernel, position) : type->name;
}

static struct warm_layout *layout_create(const struct variant *variant, const place_list *params,
                                         size_t bytes)
{
    const struct routine *routine = variant->routine;
    size_t count = routine_param_count(routine), list_bytes = params->count * sizeof *params->items;
    struct warm_layout *layout =
        malloc(sizeof *layout + count * sizeof *layout->places + list_bytes);
    if (!layout)
        return NULL;

    layout->bytes = bytes;
    layout->params = memcpy(layout->places + count, params->items, list_bytes);
    for (size_t i = 0, param = routine_leading_params(routine); i < count; i++) {
        const struct type *type = variant->types[i];
        size_t offset = param < params->count ? params->items[param].offset : bytes;
        layout->places[i] = (struct warm_place){type, usual_spelling(variant, i), scalar_kind(type),
                                                (uint16_t)offset, (uint16_t)param};
        param += routine_params_for(routine, type);
    }
    return layout;
}

// Only the driver knows the offsets for sure: one of a type aligned past 16 bytes depends on where
// the GPU keeps parameters.
jk_status warm_lay_out(struct variant *variant, struct build *build)
{
    struct device *device = variant->routine->context->device;
    size_t count = variant->param_count;
    if (!device->ops->launch_buffer || !count)
        return JK_OK;

    place_list params = {};
    jk_status status =
        device->modules->measure_params(device, build->image->module, build->entry, count, &params);
    if (status == JK_OK && params.count == count) {
        size_t bytes = params.items[count - 1].offset + params.items[count - 1].bytes;
        if (bytes <= MAX_WARM_BYTES &&
            !(build->warm_layout = layout_create(variant, &params, bytes)))
            status = fail_memory();
    }
    if (build->warm_layout)
        variant->routine->has_warm_builds = true;
    free(params.items);
    return status;
}

bool warm_copy_object(const struct warm_place *place, const struct object *object,
                      struct warm_launch *warm)
{
    const struct type *type = object->type;
    if (object_use(object, warm->stream) != JK_OK)
        return false;

    // Only a module's kernel omits a span's count, and it takes no record.
    const struct param_place *param = &warm->build->warm_layout->params[place->first_param];
    for (size_t i = 0, count = type_leaf_count(type); i < count; i++, param++) {
        struct part leaf = type_leaf(type, i);
        char *to = warm->buffer + param->offset;
        const char *from = object->bytes + leaf.offset;
        if (leaf.type->kind == TYPE_SPAN) {
            memcpy(to, from, offsetof(struct span, label));
            param++;
        } else if (param->bytes == sizeof(int64_t)) { // As a view's numbers are. It spares a call.
            memcpy(to, from, sizeof(int64_t));
        } else {
            memcpy(to, from, param->bytes);
        }
    }
    return true;
}

[[gnu::noinline]] static bool open_and_copy(const struct routine *routine,
                                            const struct warm_place *place, const jk_arg *arg,
                                            struct warm_launch *warm)
{
    struct object object;
    size_t position = (size_t)(place - warm->build->warm_layout->places);
    return routine_open_arg(routine, position, arg, &object) == JK_OK &&
           object.type == place->type && object.bytes && warm_copy_object(place, &object, warm);
}

static bool is_usual_value(const struct warm_place *place, const jk_arg *arg)
{
    return arg->kind == JK_KIND_VALUE && !arg->flags && arg->bytes == place->type->bytes &&
           place->spelling && arg->type && strcmp(arg->type, place->spelling) == 0;
}

static bool is_ready_read_only(const struct warm_place *place, const jk_arg *arg,
                               uint64_t stream_bit)
{
    const jk_vector *vector = arg->as.vector;
    return arg->kind == JK_KIND_VECTOR && arg->flags == JK_ARG_READ_ONLY && vector &&
           vector->object.type->frozen == place->type &&
           vector_is_ready(vector, vector->object.type, stream_bit);
}

bool warm_copy_other(const struct routine *routine, const struct warm_place *place,
                     const jk_arg *arg, struct warm_launch *warm)
{
    if (is_usual_value(place, arg))
        memcpy(warm->buffer + place->offset, arg_value_bytes(arg), arg->bytes);
    else if (is_ready_read_only(place, arg, warm->stream->bit))
        memcpy(warm->buffer + place->offset, arg->as.vector->object.bytes, WARM_ARG_BYTES);
    else
        return open_and_copy(routine, place, arg, warm);
    return true;
}
