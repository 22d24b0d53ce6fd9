#include "api/routine/binding.h"

#include "api/module/module.h"
#include "api/object/arg.h"
#include "source/input.h"

static jk_status fail_count(const struct routine *routine, size_t count)
{
    size_t wanted = routine_param_count(routine);
    struct text names = {};
    for (size_t i = 0; i < wanted; i++)
        text_format(&names, "%s%s%s", i ? ", " : " (",
                    routine->names.items[routine->index_count + i], i + 1 == wanted ? ")" : "");
    error_set("the %s takes %zu argument%s%s but got %zu", routine_noun(routine), wanted,
              wanted == 1 ? "" : "s", text_string(&names), count);
    text_free(&names);
    return JK_ERROR_ARGUMENT;
}

jk_status routine_open_arg(const struct routine *routine, size_t position, const jk_arg *arg,
                           struct object *object)
{
    if (routine->module_kernel && arg->kind == JK_KIND_VALUE)
        return module_kernel_open_value(routine->module_kernel, position, arg, object);
    return arg_open(routine->context, arg, object);
}

static inline void **bind_span(struct span *span, size_t width, void **params)
{
    params[0] = &span->address;
    params[1] = &span->count;
    return params + width;
}

void **routine_bind_object(const struct routine *routine, const struct object *object,
                           void **params)
{
    for (size_t i = 0; i < type_leaf_count(object->type); i++) {
        struct part leaf = type_leaf(object->type, i);
        if (leaf.type->kind == TYPE_SPAN)
            params = bind_span(object_span(object, leaf.offset), routine_params_per_span(routine),
                               params);
        else
            *params++ = object->bytes + leaf.offset;
    }
    return params;
}

// How far the binding of a call's arguments has got.
struct cursor {
    size_t position;
    void **param;
};

// Binds any argument, advances `*param` past it, and gives its type.
static jk_status bind_one(const struct routine *routine, const struct binding *binding,
                          size_t position, void ***param, const struct type **type)
{
    struct object object;
    jk_status status = routine_open_arg(routine, position, &binding->args[position], &object);
    if (status != JK_OK)
        return status;
    *type = object.type;
    size_t count = routine_params_for(routine, *type);
    if ((size_t)(*param - binding->params) + count > MAX_ENTRY_PARAMS)
        return fail(JK_ERROR_LIMIT, "with it the arguments have too many parts; the limit is %d",
                    MAX_ENTRY_PARAMS);

    if (object.bytes) {
        *param = routine_bind_object(routine, &object, *param);
        return binding->stream ? object_use(&object, binding->stream) : JK_OK;
    }
    while (count--)
        *(*param)++ = NULL;
    return binding->stream ? arg_fail_type_only() : JK_OK;
}

// Moves the cursor past the arguments that are as the variant expects, and leave nothing to check
// or to order: scalars, and vectors that the stream has used.
// They need no check for room, since the variant's own arguments had it.
static inline struct cursor bind_expected(const struct routine *routine,
                                          const struct binding *binding, size_t count,
                                          struct cursor at)
{
    const struct type *const *types = binding->variant->types;
    uint64_t stream_bit = binding->stream->bit;
    size_t width = routine_params_per_span(routine);
    for (const jk_arg *args = binding->args; at.position < count; at.position++) {
        const jk_arg *arg = &args[at.position];
        if (USUALLY(arg->kind == JK_KIND_VECTOR && !arg->flags)) {
            const jk_vector *vector = arg->as.vector;
            if (!vector_is_ready(vector, types[at.position], stream_bit))
                break;
            at.param = bind_span(object_span(&vector->object, 0), width, at.param);
        } else if (arg_is_scalar(arg) && !arg->flags &&
                   types[at.position] == &scalar_types[arg->kind]) {
            *at.param++ = (void *)arg->as.words;
        } else {
            break;
        }
    }
    return at;
}

// Binds the arguments from the cursor on. The binding's variant is the first that suits those
// before it, or NULL. Not inlined, to keep its large frame off the warm path.
[[gnu::noinline]] static jk_status bind_rest(struct routine *routine, struct binding *binding,
                                             uint64_t generation, struct cursor at)
{
    const struct type *types[MAX_PARAMS];
    size_t count = routine_param_count(routine);
    while (at.position < count) {
        size_t i = at.position++;
        jk_status status = bind_one(routine, binding, i, &at.param, &types[i]);
        if (status != JK_OK)
            return routine_fail_argument(routine, i, status);

        const struct variant *variant = binding->variant;
        if (variant && variant->types[i] != types[i]) {
            memcpy(types, variant->types, i * sizeof *types);
            binding->variant = variant_seek(variant->next, generation, types, i + 1);
        }
        if (binding->variant && binding->stream)
            at = bind_expected(routine, binding, count, at);
    }
    if (binding->variant)
        return JK_OK;
    return routine_add_variant(routine, types, (size_t)(at.param - binding->params),
                               &binding->variant);
}

jk_status routine_begin(struct routine *routine, const jk_arg *args, size_t count,
                        struct device_stream *stream, struct binding *binding)
{
    if (count != routine_param_count(routine))
        return fail_count(routine, count);
    if (count && !args)
        return fail(JK_ERROR_ARGUMENT, "`args` is NULL");

    routine->calls++;
    uint64_t generation = routine->context->code.generation;
    binding->args = args;
    binding->stream = stream;
    binding->variant = variant_seek(routine->variants, generation, NULL, 0);
    struct cursor at = {0, binding->params + routine_leading_params(routine)};
    if (binding->variant && stream)
        at = bind_expected(routine, binding, count, at);
    if (binding->variant && at.position == count)
        return JK_OK;

    jk_status status = bind_rest(routine, binding, generation, at);
    if (status != JK_OK)
        routine_end(routine);
    return status;
}
