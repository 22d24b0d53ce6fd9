// What the headers say only in their comments and their choice of names. A new function that
// follows the same customs needs no entry here.
#include <fnmatch.h>

#include "api.h"

// Patterns for "function.parameter" or "struct.field".
static const char *const optional[] = {
    "*.@(options|statuses|stencil|strides|captures)",
    "!(jk_stream_*|jk_for_launch_on).stream",
    "jk_@(functor_create|view_custom).@(args|result|write)",
    "jk_@(select|partition|unique|reduce_by_key).count",
    "jk_kernel_@(block_size|attributes).launch",
    "jk_device_probe.*",
    "jk_for_launch_nd.begin",
    "jk_type_layout.@(bytes|alignment)",
    "jk_unique.keys",
    "jk_view_transform.type",
};
static const char buffers[] = "@(host|data|value|result)";
static const char queries[] = "jk_device_@(count|probe)";

static bool matches(const char *pattern, const char *name)
{
    return fnmatch(pattern, name, FNM_EXTMATCH) == 0;
}

static bool is_optional(const char *owner, const char *member)
{
    for (size_t i = 0; i < COUNT_OF(optional); i++)
        if (matches(optional[i], format("%s.%s", owner, member)))
            return true;
    return false;
}

static bool is_length(const struct item *item, const char *pattern)
{
    return item->role == ROLE_VALUE && is(item->type, "size_t") && matches(pattern, item->name);
}

static void pair(struct item *array, enum role role, struct item *length)
{
    array->role = role;
    array->partner = length;
    length->role = ROLE_LENGTH;
    if (!length->partner || length->partner->is_optional)
        length->partner = array;
}

void api_interpret(struct declaration *declaration)
{
    EACH(item, declaration->members)
        item->is_optional = is_optional(declaration->name, item->name);

    struct item *previous = NULL, *rank = NULL;
    EACH(item, declaration->members) {
        if (is_length(item, "rank"))
            rank = item;
        else if (rank && item->role == ROLE_REFERENCE && item->form == FORM_NUMBER)
            pair(item, ROLE_ARRAY, rank);
        else if (item->form == FORM_ADDRESS && matches(buffers, item->name))
            item->role = ROLE_BUFFER;
        else if (previous && previous->role == ROLE_BUFFER && is_length(item, "bytes"))
            pair(previous, ROLE_BUFFER, item);
        else if (previous && previous->role == ROLE_REFERENCE && is_length(item, "?(*_)count"))
            pair(previous, ROLE_ARRAY, item);
        else if (previous && previous->role == ROLE_LENGTH && is(item->name, "statuses"))
            pair(item, ROLE_ARRAY, previous);
        previous = item;
    }

    // Any other pointer to numbers would be bound as one number, and be read past its end.
    EACH(item, declaration->members)
        if (item->role == ROLE_REFERENCE && item->form != FORM_STRUCT)
            die("%s: `%s` is an array of unknown length", declaration->name, item->name);
}

bool is_checked(const struct declaration *function)
{
    return is(function->result.type, "jk_status") && !matches(queries, function->name);
}

bool has_unsized_buffer(const struct declaration *function)
{
    EACH(item, function->members)
        if (item->role == ROLE_BUFFER && !item->partner)
            return true;
    return false;
}

bool is_destructor(const struct declaration *function)
{
    return matches("jk_*_destroy", function->name);
}

bool makes_arg(const struct declaration *function)
{
    return is(function->result.type, "jk_arg");
}

bool is_reserved(const struct item *field)
{
    return is(field->name, "reserved");
}
