#include "api/routine/warm.h"

#include <stdlib.h>

#include "api/module/module.h"

// 0 for a type that takes more to check than a comparison.
static jk_kind kind_of(const struct type *type)
{
    if (type->kind == TYPE_SPAN)
        return type->read_only ? 0 : JK_KIND_VECTOR;
    bool is_scalar = type_is_scalar(type, JK_KIND_BOOL, JK_KIND_COMPLEX_DOUBLE);
    return is_scalar ? (jk_kind)(type - scalar_types) : 0;
}

static bool place_args(const struct variant *variant, struct warm_layout *layout)
{
    const struct routine *routine = variant->routine;
    layout->bytes = routine->index_count ? sizeof(struct range) : 0;
    for (size_t i = 0; i < routine_param_count(routine); i++) {
        const struct type *type = variant->types[i];
        struct param_place param = routine->module_kernel
                                       ? module_kernel_place(routine->module_kernel, i)
                                       : entry_place(type, layout->bytes);
        layout->places[i] = (struct warm_place){type, kind_of(type), (uint32_t)param.offset};
        layout->bytes = param.offset + param.bytes;
        if (!layout->places[i].kind)
            return false;
    }
    return layout->bytes && layout->bytes <= MAX_WARM_BYTES;
}

jk_status warm_lay_out(struct variant *variant, struct build *build)
{
    struct routine *routine = variant->routine;
    if (!routine->context->device->ops->launch_buffer || routine->index_count > 1)
        return JK_OK;

    struct warm_layout *layout =
        malloc(sizeof *layout + routine_param_count(routine) * sizeof *layout->places);
    if (!layout)
        return fail_memory();
    if (place_args(variant, layout)) {
        build->warm_layout = layout;
        routine->has_warm_builds = true;
    } else {
        free(layout);
    }
    return JK_OK;
}
