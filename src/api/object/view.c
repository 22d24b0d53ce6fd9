// Views. Each is a record whose template is in builtin_headers/jitkiln/view.h.
#include <inttypes.h>
#include <stdlib.h>

#include "api/context.h"
#include "api/object/arg.h"
#include "api/object/record.h"
#include "base/divide.h"
#include "source/input.h"

static const struct type *element_of(const jk_vector *vector)
{
    return vector->object.type->element;
}

jk_status view_strided(const jk_vector *source, int64_t first, int64_t stride, size_t size,
                       jk_vector **view)
{
    struct recipe recipe = {"jk::strided", .view = VIEW_REINDEXED, .element = element_of(source),
                            .fixed_members = 2};
    struct object members[] = {source->object, int64_object(&first), int64_object(&stride)};
    return view_create(source->context, recipe, members, COUNT_OF(members), size, view);
}

jk_status jk_view_strided(const jk_vector *source, size_t stride, jk_vector **view)
{
    REQUIRE_OUTPUT(view);
    REQUIRE(source);
    if ((int64_t)stride < 1)
        return finish(fail(JK_ERROR_ARGUMENT, "the stride is %" PRId64 "; it must be at least 1",
                           (int64_t)stride));
    size_t size = divide_up((size_t)source->count, stride);
    return finish(view_strided(source, 0, (int64_t)stride, size, view));
}

jk_status jk_view_reverse(const jk_vector *source, jk_vector **view)
{
    REQUIRE_OUTPUT(view);
    REQUIRE(source);
    return finish(view_strided(source, source->count - 1, -1, (size_t)source->count, view));
}

jk_status jk_view_permutation(const jk_vector *source, const jk_vector *indices, jk_vector **view)
{
    REQUIRE_OUTPUT(view);
    REQUIRE(source);
    REQUIRE(indices);
    if (indices->context != source->context)
        return finish(fail(JK_ERROR_ARGUMENT, "the indices belong to another context"));
    if (type_is_real(element_of(indices)))
        return finish(fail(JK_ERROR_ARGUMENT, "the indices are %s; they must be integers",
                           element_of(indices)->name));
    struct recipe recipe = {"jk::permutation", .view = VIEW_PERMUTED,
                            .element = element_of(source)};
    struct object members[] = {source->object, indices->object};
    return finish(view_create(source->context, recipe, members, COUNT_OF(members),
                              (size_t)indices->count, view));
}

// An argument that is to be an element, or part of one.
static jk_status open_data(jk_context *context, const char *what, const jk_arg *arg,
                           struct object *object)
{
    jk_status status = arg_open_value(context, arg, object);
    if (status == JK_OK && (object->type->span_count || object->type->element))
        status = fail(JK_ERROR_ARGUMENT, "it is or holds a vector");
    return status == JK_OK ? JK_OK : fail(status, "`%s`: %s", what, jk_last_error());
}

jk_status jk_view_constant(jk_context *context, size_t count, jk_arg value, jk_vector **view)
{
    REQUIRE_OUTPUT(view);
    REQUIRE(context);
    struct object member;
    jk_status status = open_data(context, "value", &value, &member);
    if (status == JK_OK)
        status = view_create(context, (struct recipe){"jk::constant", .element = member.type},
                             &member, 1, count, view);
    return finish(status);
}

jk_status jk_view_counter(jk_context *context, size_t count, jk_arg first, jk_arg step,
                          jk_vector **view)
{
    REQUIRE_OUTPUT(view);
    REQUIRE(context);
    struct object members[2];
    jk_status status = open_data(context, "first", &first, &members[0]);
    if (status == JK_OK)
        status = open_data(context, "step", &step, &members[1]);
    if (status == JK_OK)
        status = view_create(context, (struct recipe){"jk::counter", .element = members[0].type},
                             members, 2, count, view);
    return finish(status);
}

jk_status jk_view_discard(jk_context *context, const char *type, size_t count, jk_vector **view)
{
    REQUIRE_OUTPUT(view);
    REQUIRE(context);
    REQUIRE(type);
    struct recipe recipe = {"jk::discard", .view = VIEW_CUSTOM, .takes_element = true};
    jk_status status = type_named(context, type, &recipe.element);
    return finish(status == JK_OK ? view_create(context, recipe, NULL, 0, count, view) : status);
}

jk_status jk_view_transform(const jk_vector *source, const char *type, jk_arg functor,
                            jk_vector **view)
{
    REQUIRE_OUTPUT(view);
    REQUIRE(source);
    jk_context *context = source->context;
    bool keeps_integers = !type && type_is_integer(element_of(source));
    struct recipe recipe = {keeps_integers ? "jk::integer_transform" : "jk::transform",
                            .view = VIEW_TRANSFORMED, .element = element_of(source),
                            .takes_element = true};
    struct object members[2] = {source->object};
    jk_status status = arg_open_functor(context, "functor", &functor, &members[1]);
    if (status == JK_OK && type)
        status = type_named(context, type, &recipe.element);
    if (status == JK_OK)
        status = view_create(context, recipe, members, 2, (size_t)source->count, view);
    return finish(status);
}

// The tuple of the sources' elements. Also checks that the sources are vectors of one length.
static jk_status zip_element(jk_context *context, const struct type *sources, const jk_arg *vectors,
                             const struct type **element)
{
    const struct type *elements[sources->member_count];
    for (size_t i = 0; i < sources->member_count; i++) {
        if (!(elements[i] = sources->members[i].type->element))
            return fail(JK_ERROR_ARGUMENT, "argument %zu is not a vector", i + 1);
        if (vectors[i].as.vector->count != vectors[0].as.vector->count)
            return fail(JK_ERROR_ARGUMENT,
                        "vector %zu has %" PRId64 " elements, and the first has %" PRId64, i + 1,
                        vectors[i].as.vector->count, vectors[0].as.vector->count);
    }
    struct recipe tuple = {sources->template_name, .definition = sources->definition};
    return type_record(context, &tuple, elements, sources->member_count, element);
}

jk_status jk_view_zip(jk_context *context, const char *names, const jk_arg *vectors, size_t count,
                      jk_vector **view)
{
    REQUIRE_OUTPUT(view);
    REQUIRE(context);
    REQUIRE(names);
    struct object sources = {};
    struct recipe recipe = {.template_name = "jk::zip", .view = VIEW_ZIPPED};
    jk_status status = record_from_args(context, "tuple", NULL, 0, names, vectors, count, &sources);
    if (status == JK_OK)
        status = zip_element(context, sources.type, vectors, &recipe.element);
    if (status == JK_OK)
        status =
            view_create(context, recipe, &sources, 1, (size_t)vectors[0].as.vector->count, view);
    object_free(&sources);
    return finish(status);
}

jk_status jk_view_custom(jk_context *context, const char *type, size_t size, const char *read,
                         const char *write, const char *captures, const jk_arg *args, size_t count,
                         jk_vector **view)
{
    REQUIRE_OUTPUT(view);
    REQUIRE(context);
    REQUIRE(type);
    REQUIRE(read);
    char *params[] = {"i", "value"}, *bodies[2] = {};
    struct recipe recipe = {write ? "jk::writable_custom" : "jk::custom",
                            .view = write ? VIEW_CUSTOM : VIEW_COMPUTED, .takes_element = true};
    struct object accessor = {};
    jk_status status = type_named(context, type, &recipe.element);
    if (status == JK_OK)
        status = input_source(read, &bodies[0]);
    if (status == JK_OK && write)
        status = input_source(write, &bodies[1]);
    if (status == JK_OK) {
        struct method methods[] = {
            {"read", recipe.element->name, "jk_read", &(struct strings){params, 1, 1}, true,
             bodies[0]},
            {"write", "void", "jk_write", &(struct strings){params, 2, 2}, true, bodies[1]},
        };
        status = record_from_args(context, "accessor", methods, write ? 2 : 1, captures, args,
                                  count, &accessor);
    }
    if (status == JK_OK)
        status = view_create(context, recipe, &accessor, 1, size, view);

    object_free(&accessor);
    free(bodies[0]);
    free(bodies[1]);
    return finish(status);
}
