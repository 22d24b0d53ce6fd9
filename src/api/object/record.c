#include "api/object/record.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

#include "api/context.h"
#include "api/object/arg.h"
#include "source/input.h"

// Lays the members out as C would, and lists their leaves.
static bool lay_out(struct type *model, const struct type *const *types, bool has_label)
{
    struct part *members = calloc(model->member_count + 1, sizeof *members);
    struct part *leaves = calloc(model->part_count, sizeof *leaves);
    model->members = members;
    model->leaves = leaves;
    if (!members || !leaves)
        return false;

    for (size_t i = 0; i < model->member_count; i++) {
        members[i] = (struct part){types[i], type_place(types[i], model->bytes)};
        model->bytes = members[i].offset + types[i]->bytes;
        model->alignment = MAX(model->alignment, types[i]->alignment);
        for (size_t j = 0; j < type_leaf_count(types[i]); j++) {
            struct part leaf = type_leaf(types[i], j);
            leaves[model->leaf_count++] = (struct part){leaf.type, members[i].offset + leaf.offset};
        }
    }
    model->bytes += has_label ? sizeof(int64_t) : 0;
    model->bytes = model->bytes ? type_place(model, model->bytes) : 1;
    return true;
}

static jk_status intern_record(jk_context *context, const struct recipe *recipe,
                               const struct type *const *members, size_t count,
                               const struct type *frozen, const struct type **type)
{
    struct type model = {.kind = TYPE_RECORD,
                         .needs = recipe->needs | NEEDS_VIEWS |
                                  (recipe->element ? recipe->element->needs : 0),
                         .alignment = 1,
                         .element = recipe->element,
                         .view = recipe->view,
                         .frozen = frozen,
                         .template_name = recipe->template_name,
                         .definition = recipe->definition,
                         .takes_element = recipe->takes_element,
                         .argument_count = count - recipe->fixed_members,
                         .member_count = count,
                         .part_count = 1};
    for (size_t i = 0; i < count; i++) {
        model.needs |= members[i]->needs;
        model.span_count += members[i]->span_count;
        model.part_count += members[i]->part_count ? members[i]->part_count : 1;
        model.depth = members[i]->depth >= model.depth ? members[i]->depth + 1 : model.depth;
    }
    if (model.depth > MAX_RECORD_DEPTH)
        return fail(JK_ERROR_LIMIT, "views, tuples and functors nest at most %d deep",
                    MAX_RECORD_DEPTH);
    if (model.part_count > MAX_RECORD_PARTS)
        return fail(JK_ERROR_LIMIT, "a view, tuple or functor has at most %d parts in all",
                    MAX_RECORD_PARTS);

    struct text name = {};
    name.failed = !lay_out(&model, members, context->debug && recipe->element);
    if (!name.failed)
        type_spell(&model, "span", &name);
    model.name = text_string(&name);
    jk_status status = name.failed ? fail_memory() : type_intern(context, &model, type);
    text_free(&name);
    free((void *)model.members);
    free((void *)model.leaves);
    return status;
}

jk_status type_record(jk_context *context, const struct recipe *recipe,
                      const struct type *const *members, size_t count, const struct type **type)
{
    const struct type *frozen_members[count + 1], *frozen = NULL;
    bool is_frozen = true;
    for (size_t i = 0; i < count; i++) {
        frozen_members[i] = members[i]->frozen ? members[i]->frozen : members[i];
        is_frozen &= !members[i]->frozen;
    }
    jk_status status =
        is_frozen ? JK_OK : intern_record(context, recipe, frozen_members, count, NULL, &frozen);
    return status == JK_OK ? intern_record(context, recipe, members, count, frozen, type) : status;
}

jk_status record_create(jk_context *context, const struct recipe *recipe,
                        const struct object *members, size_t count, struct object *record)
{
    const struct type *types[count + 1], *type;
    types[count] = NULL;
    for (size_t i = 0; i < count; i++)
        types[i] = members[i].type;
    jk_status status = type_record(context, recipe, types, count, &type);
    if (status == JK_OK)
        status = object_create(type, record);
    for (size_t i = 0, spans = 0; i < count && status == JK_OK; spans += types[i++]->span_count)
        object_fill(record, type->members[i].offset, spans, &members[i]);
    return status;
}

static jk_status open_members(jk_context *context, const struct strings *names, const jk_arg *args,
                              size_t count, struct object *members)
{
    if (count != names->count)
        return fail(JK_ERROR_ARGUMENT, "there are %zu names but %zu arguments", names->count,
                    count);
    if (count && !args)
        return fail(JK_ERROR_ARGUMENT, "`args` is NULL");
    for (size_t i = 0; i < count; i++) {
        jk_status status = arg_open_value(context, &args[i], &members[i]);
        if (status != JK_OK)
            return fail(status, "argument %zu (%s): %s", i + 1, names->items[i], jk_last_error());
    }
    return JK_OK;
}

jk_status record_from_list(jk_context *context, const char *stem, const struct method *methods,
                           size_t method_count, const struct strings *names, const jk_arg *args,
                           size_t count, struct object *record)
{
    struct record_template template = {};
    struct object members[names->count + 1];
    jk_status status = open_members(context, names, args, count, members);
    if (status == JK_OK)
        status = record_template_create(stem, names, methods, method_count, &template);
    if (status == JK_OK) {
        struct recipe recipe = {template.name, template.definition, .needs = template.needs};
        status = record_create(context, &recipe, members, count, record);
    }
    record_template_free(&template);
    return status;
}

jk_status record_from_args(jk_context *context, const char *stem, const struct method *methods,
                           size_t method_count, const char *names, const jk_arg *args, size_t count,
                           struct object *record)
{
    struct strings list = {};
    jk_status status = input_identifiers("name", names ? names : "", &list);
    if (status == JK_OK && !list.count && !method_count)
        status = fail(JK_ERROR_ARGUMENT, "there are no names");
    if (status == JK_OK)
        status = record_from_list(context, stem, methods, method_count, &list, args, count, record);
    strings_free(&list);
    return status;
}

jk_status view_create(jk_context *context, struct recipe recipe, const struct object *members,
                      size_t count, size_t size, jk_vector **view)
{
    int64_t signed_size = (int64_t)size;
    if (signed_size < 0)
        return fail_negative_count(signed_size);

    struct object all[count + 1], record;
    for (size_t i = 0; i < count; i++)
        all[i] = members[i];
    all[count] = int64_object(&signed_size);
    recipe.fixed_members++;
    jk_status status = record_create(context, &recipe, all, count + 1, &record);
    return status == JK_OK ? vector_adopt(context, record, signed_size, view) : status;
}
