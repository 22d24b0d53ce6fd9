// Reading a jk_arg.
#pragma once

#include "api/object/vector.h"

static inline bool arg_is_scalar(const jk_arg *arg)
{
    return arg->kind >= JK_KIND_BOOL && arg->kind <= JK_KIND_COMPLEX_DOUBLE;
}

// Where a JK_KIND_VALUE's bytes are.
static inline char *arg_value_bytes(const jk_arg *arg)
{
    return arg->bytes <= sizeof arg->as.words ? (char *)arg->as.words : (char *)arg->as.address;
}

// Checks an argument and presents it as an object that borrows from it. One that stands for a type
// alone has no `bytes`.
jk_status arg_open(jk_context *context, const jk_arg *arg, struct object *object);

static inline jk_status arg_fail_type_only(void)
{
    return fail(JK_ERROR_ARGUMENT, "it stands for a type alone, and has no value");
}

// arg_open for where a type alone will not do, and for where it must be something to call.
jk_status arg_open_value(jk_context *context, const jk_arg *arg, struct object *object);
jk_status arg_open_functor(jk_context *context, const char *what, const jk_arg *arg,
                           struct object *object);
