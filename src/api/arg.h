// Reading a jk_arg.
#pragma once

#include "api/object.h"

jk_status arg_open_other(jk_context *context, const jk_arg *arg, struct object *object);

// Checks an argument and presents it as an object that borrows from it. One that stands for a type
// alone has no `bytes`.
static inline jk_status arg_open(jk_context *context, const jk_arg *arg, struct object *object)
{
    if (!arg->flags && arg->kind >= JK_KIND_BOOL && arg->kind <= JK_KIND_COMPLEX_DOUBLE) {
        *object = (struct object){.type = &scalar_types[arg->kind], .bytes = (char *)arg->as.words};
        return JK_OK;
    }
    if (!arg->flags && arg->kind == JK_KIND_VECTOR && arg->as.vector &&
        arg->as.vector->context == context) {
        *object = arg->as.vector->object;
        return JK_OK;
    }
    return arg_open_other(context, arg, object);
}

static inline jk_status arg_fail_type_only(void)
{
    return fail(JK_ERROR_ARGUMENT, "it stands for a type alone, and has no value");
}

// arg_open for where a type alone will not do, and for where it must be something to call.
jk_status arg_open_value(jk_context *context, const jk_arg *arg, struct object *object);
jk_status arg_open_functor(jk_context *context, const char *what, const jk_arg *arg,
                           struct object *object);
