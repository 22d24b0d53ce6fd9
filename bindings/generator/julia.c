// Writes the module Jitkiln.C, which has the structs and functions as they are, and then the same
// functions with Julia's own strings, collections, keywords, results and exceptions.
#include <ctype.h>
#include <stdio.h>

#include "api.h"

#define LINE(...) print_wrapped(format(__VA_ARGS__), "")

// jk_device_info is DeviceInfo.
static const char *type_name(const char *c_name)
{
    if (is(c_name, "jk_vector") || is(c_name, "jk_module")) // Base has these names.
        c_name = format("jk_device%s", c_name + strlen("jk"));
    const char *name = "";
    for (const char *at = c_name + strlen("jk_"); *at; at++)
        if (*at != '_')
            name = format("%s%c", name, at[-1] == '_' ? toupper(*at) : *at);
    return name;
}

static const char *name_of(const struct item *item)
{
    const char *const keywords[] = {"begin", "end", "in", "module", "function", "local", "global"};
    for (size_t i = 0; i < COUNT_OF(keywords); i++)
        if (is(item->name, keywords[i]))
            return format("%s_", item->name);
    return item->name;
}

// ---- The module C -------------------------------------------------------------------------------

// Of one value or element.
static const char *element_type(const struct item *item, const char *prefix)
{
    if (item->form == FORM_NUMBER)
        return item->number->julia;
    if (item->form == FORM_ENUM || item->form == FORM_STRUCT)
        return format("%s%s", prefix, item->type);
    return item->form == FORM_VOID ? "Cvoid" : item->form == FORM_STRING ? "Cstring" : "Ptr{Cvoid}";
}

static const char *c_type(const struct item *item)
{
    if (item->role == ROLE_INLINE)
        return format("NTuple{%lld,%s}", item->inline_count, element_type(item, ""));
    return item->role == ROLE_VALUE || item->role == ROLE_LENGTH ? element_type(item, "")
                                                                 : "Ptr{Cvoid}";
}

static void write_constants(const struct api *api)
{
    const char *open = "", *exports = "";
    EACH(constant, api->constants) {
        if (!is(constant->type, open) && *open)
            puts("end");
        if (!is(constant->type, open) && *constant->type)
            LINE("@enum %s::Cint begin", constant->type);
        open = constant->type;
        LINE("%s%s = %lld", *open ? "    " : "const ", constant->name, constant->value);
        exports = join(exports, constant->name);
    }
    LINE("%s\nexport %s", *open ? "end\n" : "", exports);
}

static void write_c_function(const struct declaration *function)
{
    const char *names = "", *parameters = "";
    EACH(item, function->members) {
        names = join(names, name_of(item));
        parameters = join(parameters, format("%s::%s", name_of(item), c_type(item)));
    }
    bool may_wait = is(function->result.type, "jk_status") || is_destructor(function);
    LINE("@inline %s(%s) =", function->name, names);
    LINE("    %s library.%s(%s)::%s", may_wait ? "@long_ccall" : "@ccall", function->name,
         parameters, c_type(&function->result));
}

static void write_c_module(const struct api *api)
{
    puts("module C\n\nusing ..Jitkiln: library, @long_ccall\n");
    write_constants(api);
    EACH(record, api->structs) {
        LINE("\nstruct %s", record->name);
        EACH(field, record->members)
            LINE("    %s::%s", name_of(field), c_type(field));
        puts("end");
    }
    puts("");
    EACH(function, api->functions)
        write_c_function(function);
    puts("\nend\n\nusing .C");
}

// ---- The same for Julia -------------------------------------------------------------------------

static const char *parameter(const struct declaration *function, const struct item *item)
{
    const char *type = NULL;
    if (item->role == ROLE_ARRAY && !item->is_const)
        type = format("Vector{%s}", element_type(item, "C."));
    else if (item->role == ROLE_ARRAY || item->role == ROLE_BUFFER || is(item->type, "jk_arg"))
        type = NULL;
    else if (item->form == FORM_HANDLE || item->form == FORM_STRUCT)
        type = type_name(item->type);
    else if (item->form == FORM_STRING) // A converted copy would not outlive the call.
        type = makes_arg(function) ? "String" : "AbstractString";
    else if (item->form == FORM_ENUM)
        type = element_type(item, "C.");

    const char *name = name_of(item);
    if (item->is_optional)
        return type ? format("%s::Maybe{%s}=nothing", name, type) : format("%s=nothing", name);
    return type ? format("%s::%s", name, type) : name;
}

// What the C function is given for this parameter.
static const char *actual(const struct item *item)
{
    const char *name = name_of(item);
    switch (item->role) {
    case ROLE_LENGTH:
        return format("%s_of(%s)", item->partner->role == ROLE_BUFFER ? "bytes" : "length",
                      name_of(item->partner));
    case ROLE_REFERENCE:
        return format("reference(%s)", name);
    case ROLE_ARRAY:
        if (item->is_const)
            return format("elements(%s, %s)", element_type(item, "C."), name);
        return format("raw(%s)", name);
    case ROLE_VALUE:
        if (is(item->type, "jk_arg"))
            return format("raw(Arg(%s))", name);
        return item->number ? name : format("raw(%s)", name);
    default:
        return name;
    }
}

// An output, once the call has filled it in. A struct may refer to whatever `roots` do.
static const char *output(const struct item *item, const char *roots)
{
    const char *name = name_of(item);
    if (item->form == FORM_HANDLE)
        return format("%s(%s[])", type_name(item->type), name);
    if (item->form == FORM_STRING)
        return format("take_string(%s[])", name);
    return item->form == FORM_STRUCT ? format("Rooted(%s[], tuple(%s))", name, roots)
                                     : format("%s[]", name);
}

static bool is_input(const struct item *item)
{
    return item->role != ROLE_OUTPUT && item->role != ROLE_LENGTH;
}

static void write_signature(const struct declaration *function)
{
    const char *positional = "", *keywords = "";
    EACH(item, function->members) {
        const char **list = item->is_optional ? &keywords : &positional;
        *list = join(*list, is_input(item) ? parameter(function, item) : "");
    }
    LINE("\nfunction %s(%s%s%s)", function->name, positional, *keywords ? "; " : "", keywords);
}

static void write_wrapper(const struct declaration *function)
{
    const char *actuals = "", *inputs = "", *references = "", *outputs = "";
    write_signature(function);
    EACH(item, function->members) {
        const char *name = name_of(item);
        actuals = join(actuals, actual(item));
        if (item->role == ROLE_OUTPUT) {
            LINE("    %s = zeroed(%s)", name, element_type(item, "C."));
            outputs = join(outputs, output(item, references));
        } else if (item->role == ROLE_ARRAY && item->partner->partner != item) {
            const char *other = name_of(item->partner->partner);
            LINE("    same_length(\"`%s` and `%s`\", %s, %s)", name, other, name, other);
        } else if (item->role == ROLE_REFERENCE) {
            references = join(references, name);
        }
        if (is_input(item) && (item->role != ROLE_VALUE || !item->number))
            inputs = join(inputs, name);
    }

    const char *call = format("C.%s(%s)", function->name, actuals);
    if (is_checked(function))
        call = format("checked(() -> %s)", call);
    else if (function->result.form == FORM_STRING)
        call = format("string_or_nothing(%s)", call);
    else if (makes_arg(function))
        call = format("Rooted(%s, tuple(%s))", call, inputs);
    if (*inputs)
        call = format("GC.@preserve(%s, %s)", inputs, call);

    if (*outputs && !is_checked(function)) {
        LINE("    status = %s", call);
        outputs = join("status", outputs);
    } else {
        LINE("    %s%s", *outputs ? "" : "return ", call);
    }
    if (*outputs)
        LINE("    return %s", outputs);
    puts("end");
}

// The current stream belongs to a thread, and tasks move between threads: see with_stream.
static bool has_wrapper(const struct declaration *function)
{
    return !has_unsized_buffer(function) && !is_destructor(function) &&
           !is(function->name, "jk_free") && !is(function->name, "jk_set_stream") &&
           !is(function->name, "jk_get_stream");
}

static const char *field_default(const struct item *field)
{
    if (field->role == ROLE_VALUE && field->form == FORM_STRUCT)
        return format("%s()", type_name(field->type));
    if (field->role == ROLE_INLINE)
        return format("zeroed(%s)[]", c_type(field));
    return field->role == ROLE_VALUE && field->number ? "0" : "nothing";
}

// It makes what the fields point to, and keeps that alive beside them.
static void write_constructor(const struct declaration *record)
{
    const char *keywords = "", *values = "", *roots = "";
    EACH(field, record->members) {
        const char *name = name_of(field), *value = format("raw(%s)", name);
        if (is_reserved(field))
            value = field_default(field);
        else if (field->role == ROLE_LENGTH)
            value = actual(field);
        else
            keywords = join(keywords, format("%s=%s", name, field_default(field)));
        values = join(values, value);
        if (!field->number || field->role == ROLE_ARRAY)
            roots = join(roots, name);
    }
    LINE("\nfunction %s(; %s)", type_name(record->name), keywords);
    EACH(field, record->members) {
        const char *name = name_of(field);
        if (field->role == ROLE_ARRAY)
            LINE("    %s = hold(Vector{%s}, %s)", name, element_type(field, "C."), name);
        else if (field->form == FORM_STRING)
            LINE("    %s = hold(Cstring, %s)", name, name);
        else if (field->form == FORM_HANDLE)
            LINE("    %s::Maybe{%s}", name, type_name(field->type));
    }
    LINE("    return Rooted(C.%s(%s), tuple(%s))\nend", record->name, values, roots);
}

void write_julia(const struct api *api)
{
    puts("# " GENERATED "\n");
    write_c_module(api);

    const char *exports = "";
    EACH(constant, api->constants)
        exports = join(exports, constant->name);
    puts("");
    EACH(handle, api->handles) {
        LINE("@handle %s C.%s_destroy", type_name(*handle), *handle);
        exports = join(exports, type_name(*handle));
    }
    EACH(record, api->structs) {
        LINE("const %s = Rooted{C.%s}", type_name(record->name), record->name);
        exports = join(exports, type_name(record->name));
    }
    EACH(record, api->structs)
        if (!is(record->name, "jk_arg"))
            write_constructor(record);
    EACH(function, api->functions) {
        if (has_wrapper(function)) {
            write_wrapper(function);
            exports = join(exports, function->name);
        }
    }
    LINE("\nexport %s", exports);
}

void write_julia_sizes(const struct api *api)
{
    puts("# Written by `make bindings`: the size of each struct in C.");
    EACH(record, api->structs)
        LINE("@test sizeof(Jitkiln.C.%s) == %lld", record->name, record->bytes);
}
