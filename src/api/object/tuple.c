// Tuples and functors.
#include <stdlib.h>

#include "api/context.h"
#include "api/object/record.h"
#include "source/input.h"

static jk_status adopt(jk_context *context, struct object object, jk_object **handle)
{
    *handle = malloc(sizeof **handle);
    if (!*handle) {
        object_free(&object);
        return fail_memory();
    }
    **handle = (jk_object){context_retain(context), object};
    return JK_OK;
}

void jk_object_destroy(jk_object *object)
{
    if (!object)
        return;
    object_free(&object->object);
    context_release(object->context);
    free(object);
}

jk_status jk_tuple_create(jk_context *context, const char *names, const jk_arg *args, size_t count,
                          jk_object **tuple)
{
    REQUIRE_OUTPUT(tuple);
    REQUIRE(context);
    REQUIRE(names);
    struct object object;
    jk_status status = record_from_args(context, "tuple", NULL, 0, names, args, count, &object);
    return finish(status == JK_OK ? adopt(context, object, tuple) : status);
}

// Only its spelling is needed, so a user's type is not looked up.
static jk_status spell_result(const char *given, char **clean, const char **spelling)
{
    jk_status status = input_type_name(given ? given : "auto", clean);
    const struct type *scalar = status == JK_OK ? type_scalar_named(*clean) : NULL;
    *spelling = scalar ? scalar->name : *clean;
    return status;
}

jk_status jk_functor_create(jk_context *context, const char *result, const char *params,
                            const char *body, const char *captures, const jk_arg *args,
                            size_t count, jk_object **functor)
{
    REQUIRE_OUTPUT(functor);
    REQUIRE(context);
    REQUIRE(body);
    char *clean_result, *clean_body = NULL;
    struct strings names = {};
    struct method call = {.label = "functor", .name = "operator()", .params = &names};
    struct object object;
    jk_status status = spell_result(result, &clean_result, &call.result);
    if (status == JK_OK)
        status = input_identifiers("parameter", params ? params : "", &names);
    if (status == JK_OK)
        status = input_source(body, &clean_body);
    call.body = clean_body;
    if (status == JK_OK)
        status = record_from_args(context, "functor", &call, 1, captures, args, count, &object);
    if (status == JK_OK)
        status = adopt(context, object, functor);

    strings_free(&names);
    free(clean_body);
    free(clean_result);
    return finish(status);
}
