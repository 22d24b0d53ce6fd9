// Making and reading arguments.
#include "api/object/arg.h"

#include <math.h>
#include <string.h>

#include "api/types.h"

#define EXPORT(name, type, kind)                                                                   \
    jk_arg jk_arg_##name(type value)                                                               \
    {                                                                                              \
        return jk_inline_##name##_(value);                                                         \
    }
JK_SCALARS_(EXPORT)
EXPORT(vector, const jk_vector *, JK_KIND_VECTOR)
EXPORT(object, const jk_object *, JK_KIND_OBJECT)

// Rounds to a 16-bit float with this many fraction bits, whatever the rounding mode is.
static uint16_t narrow(double value, int fraction_bits)
{
    int max_exponent = (1 << (14 - fraction_bits)) - 1, min_exponent = 1 - max_exponent;
    unsigned sign = signbit(value) ? 0x8000 : 0,
             infinity = 0x7fffu >> fraction_bits << fraction_bits;
    if (isnan(value))
        return (uint16_t)(sign | 0x7fff);
    int exponent = value == 0 ? min_exponent : ilogb(value);
    if (exponent > max_exponent)
        return (uint16_t)(sign | infinity);
    if (exponent < min_exponent)
        exponent = min_exponent;

    // The leading bit of `units`, and any carry out of it, add themselves to the exponent.
    double exact = ldexp(fabs(value), fraction_bits - exponent);
    unsigned units = (unsigned)exact;
    units += exact - units > 0.5 || (exact - units == 0.5 && units % 2);
    return (uint16_t)(sign | (((unsigned)(exponent - min_exponent) << fraction_bits) + units));
}

jk_arg jk_arg_half(double value)
{
    return jk_inline_bytes_(JK_KIND_HALF, &(uint16_t){narrow(value, 10)}, sizeof(uint16_t));
}

jk_arg jk_arg_bfloat16(double value)
{
    return jk_inline_bytes_(JK_KIND_BFLOAT16, &(uint16_t){narrow(value, 7)}, sizeof(uint16_t));
}

jk_arg jk_arg_complex_float(float real, float imaginary)
{
    return jk_inline_bytes_(JK_KIND_COMPLEX_FLOAT, (float[]){real, imaginary}, 2 * sizeof real);
}

jk_arg jk_arg_complex_double(double real, double imaginary)
{
    return jk_inline_bytes_(JK_KIND_COMPLEX_DOUBLE, (double[]){real, imaginary}, 2 * sizeof real);
}

jk_arg jk_arg_value(const char *type, const void *value, size_t bytes)
{
    jk_arg arg = {.kind = JK_KIND_VALUE, .type = type, .as.address = value};
    if (value)
        arg.bytes = bytes < UINT32_MAX ? (uint32_t)bytes : UINT32_MAX;
    if (value && bytes <= sizeof arg.as.words)
        memcpy(arg.as.words, value, bytes);
    return arg;
}

jk_arg jk_arg_pointer(const char *type, const void *address)
{
    return (jk_arg){.kind = JK_KIND_VALUE,
                    .bytes = sizeof address,
                    .type = type,
                    .as.words = {(uintptr_t)address}};
}

jk_arg jk_arg_operator(jk_operator which)
{
    return (jk_arg){.kind = JK_KIND_OPERATOR, .as.words = {which}};
}

jk_arg jk_arg_read_only(jk_arg vector)
{
    vector.flags |= JK_ARG_READ_ONLY;
    return vector;
}

jk_arg jk_arg_type(const char *type)
{
    return (jk_arg){.kind = JK_KIND_VALUE, .flags = JK_ARG_TYPE_ONLY, .type = type};
}

jk_arg jk_arg_vector_type(const char *type)
{
    return (jk_arg){.kind = JK_KIND_VECTOR, .flags = JK_ARG_TYPE_ONLY, .type = type};
}

static jk_status open_named(jk_context *context, const jk_arg *arg, struct object *object)
{
    if (!arg->type)
        return fail(JK_ERROR_ARGUMENT, "its type is NULL");
    jk_status status = type_named(context, arg->type, &object->type);
    if (status != JK_OK)
        return status;
    if (arg->kind == JK_KIND_VECTOR)
        return type_span(context, object->type, &object->type);
    if (arg->flags & JK_ARG_TYPE_ONLY)
        return JK_OK;

    if (!arg->bytes)
        return fail(JK_ERROR_ARGUMENT, "its value is NULL or has no size");
    if (arg->bytes != object->type->bytes)
        return fail(JK_ERROR_ARGUMENT, "its value has %u bytes, but on the device %s has %zu",
                    arg->bytes, object->type->name, object->type->bytes);
    object->bytes = arg_value_bytes(arg);
    return JK_OK;
}

static jk_status open_vector(jk_context *context, const jk_vector *vector, struct object *object)
{
    if (!vector)
        return fail(JK_ERROR_ARGUMENT, "it is a NULL vector");
    if (vector->context != context)
        return fail(JK_ERROR_ARGUMENT, "it belongs to another context");
    *object = vector->object;
    return JK_OK;
}

static jk_status open_value(jk_context *context, const jk_object *value, struct object *object)
{
    if (!value)
        return fail(JK_ERROR_ARGUMENT, "it is a NULL tuple or functor");
    if (value->context != context)
        return fail(JK_ERROR_ARGUMENT, "it belongs to another context");
    *object = value->object;
    return JK_OK;
}

jk_status arg_open(jk_context *context, const jk_arg *arg, struct object *object)
{
    jk_status status = JK_OK;
    bool type_only = arg->flags & JK_ARG_TYPE_ONLY;
    *object = (struct object){};
    if (arg_is_scalar(arg))
        *object = (struct object){.type = &scalar_types[arg->kind],
                                  .bytes = type_only ? NULL : (char *)arg->as.words};
    else if (arg->kind == JK_KIND_VECTOR && !type_only)
        status = open_vector(context, arg->as.vector, object);
    else if (arg->kind == JK_KIND_OBJECT)
        status = open_value(context, arg->as.object, object);
    else if (arg->kind == JK_KIND_OPERATOR && arg->as.words[0] <= JK_BIT_NOT)
        *object = (struct object){.type = &operator_types[arg->as.words[0]], .bytes = ""};
    else if (arg->kind == JK_KIND_VECTOR || arg->kind == JK_KIND_VALUE)
        status = open_named(context, arg, object);
    else
        status = fail(JK_ERROR_ARGUMENT, "it was not made by JK_ARG or a jk_arg_ function");

    if (status == JK_OK && (arg->flags & JK_ARG_READ_ONLY) && object->type->frozen)
        object->type = object->type->frozen;
    return status;
}

jk_status arg_open_value(jk_context *context, const jk_arg *arg, struct object *object)
{
    jk_status status = arg_open(context, arg, object);
    return status == JK_OK && !object->bytes ? arg_fail_type_only() : status;
}

jk_status arg_open_functor(jk_context *context, const char *what, const jk_arg *arg,
                           struct object *object)
{
    jk_status status = arg_open_value(context, arg, object);
    if (status == JK_OK && (object->type->element || arg_is_scalar(arg)))
        status =
            fail(JK_ERROR_ARGUMENT, "it is not a functor; for a built-in one, use jk_arg_operator");
    return status == JK_OK ? JK_OK : fail(status, "`%s`: %s", what, jk_last_error());
}
