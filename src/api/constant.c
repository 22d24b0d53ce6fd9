#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

#include "api/context.h"
#include "api/object/arg.h"
#include "source/input.h"

void constants_free(struct constants *constants)
{
    for (size_t i = 0; i < constants->list.count; i++) {
        free(constants->list.items[i].name);
        object_free(&constants->list.items[i].value);
    }
    free(constants->list.items);
    table_free(&constants->numbers);
}

size_t constant_position(const struct constants *constants, const char *name, size_t length)
{
    return table_get(&constants->numbers, hash_bytes(name, length)) - 1;
}

static size_t bytes_with(const struct constants *constants, const struct type *type)
{
    return type_place(type, constants->bytes) + type->bytes;
}

static jk_status check_new(const struct constants *constants, const char *name,
                           const struct type *type)
{
    if (string_starts_with(name, "jk_") || strcmp(name, "jk") == 0)
        return fail(JK_ERROR_ARGUMENT, "the name \"%s\" is the library's own", name);
    if (bytes_with(constants, type) > MAX_CONSTANT_BYTES)
        return fail(JK_ERROR_LIMIT,
                    "with %s the constants would take %zu bytes; the limit is %d. Put large tables "
                    "in a vector",
                    name, bytes_with(constants, type), MAX_CONSTANT_BYTES);
    return JK_OK;
}

static jk_status declare(jk_context *context, const char *name, const struct type *type)
{
    struct constants *constants = &context->constants;
    jk_status status = check_new(constants, name, type);
    if (status != JK_OK)
        return status;

    struct constant constant = {.name = strdup(name)};
    if (!constant.name || !table_reserve(&constants->numbers) ||
        !array_push(&constants->list, constant)) {
        free(constant.name);
        return fail_memory();
    }
    status = code_declare_constant(context, name, type);
    if (status != JK_OK) {
        free(constants->list.items[--constants->list.count].name);
        return status;
    }
    constants->bytes = bytes_with(constants, type);
    table_set(&constants->numbers, hash_string(name), constants->list.count);
    return JK_OK;
}

static jk_status fail_changed_type(const struct constant *constant, const struct type *given)
{
    struct text types = {};
    type_describe(constant->value.type, &types);
    text_add(&types, ", and cannot become ");
    type_describe(given, &types);
    error_set("the constant %s was declared as %s", constant->name, text_string(&types));
    text_free(&types);
    return JK_ERROR_ARGUMENT;
}

// Every span and view ends in a label.
static void set_labels(const struct type *type, char *bytes, int64_t label)
{
    size_t end = offsetof(struct span, label);
    for (size_t i = 0; i < type->member_count; i++) {
        set_labels(type->members[i].type, bytes + type->members[i].offset, label);
        end = type->members[i].offset + type->members[i].type->bytes;
    }
    if (type->element)
        memcpy(bytes + end, &label, sizeof label);
}

// Swaps `*value` with the constant's. The caller holds the lock for writing.
static jk_status replace(jk_context *context, const char *name, struct object *value)
{
    struct constants *constants = &context->constants;
    size_t count = constants->list.count, at = constant_position(constants, name, strlen(name));
    jk_status status = at < count ? JK_OK : declare(context, name, value->type);
    if (status != JK_OK)
        return status;
    at = MIN(at, count);

    struct constant *constant = &constants->list.items[at];
    struct object old = constant->value;
    if (old.type && old.type != value->type)
        return fail_changed_type(constant, value->type);
    if (context->debug)
        set_labels(value->type, value->bytes, constant_label(at));
    if (!old.type || memcmp(old.bytes, value->bytes, old.type->bytes) != 0)
        constant->set_at = ++constants->version;
    constant->value = *value;
    *value = old;
    return JK_OK;
}

static jk_status set_constant(jk_context *context, const char *name, const jk_arg *arg)
{
    // Where nothing can be launched, a type alone declares a constant as well as a value does.
    struct object given;
    jk_status status = (context->device ? arg_open_value : arg_open)(context, arg, &given);
    if (status != JK_OK)
        return fail(status, "the value of %s: %s", name, jk_last_error());

    struct object value;
    status = object_copy(&given, &value);
    if (status != JK_OK)
        return status;

    pthread_rwlock_wrlock(&context->constants.lock);
    status = replace(context, name, &value);
    pthread_rwlock_unlock(&context->constants.lock);
    object_free(&value);
    return status;
}

jk_status jk_set_constant(jk_context *context, const char *name, jk_arg value)
{
    REQUIRE(context);
    REQUIRE(name);
    char *clean;
    jk_status status = input_identifier("name", name, &clean);
    if (status == JK_OK)
        status = set_constant(context, clean, &value);
    free(clean);
    return finish(status);
}
