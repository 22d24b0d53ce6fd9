// Writes the module jitkiln_api: each C function as c_NAME, and as NAME with Fortran's own strings,
// arrays and optional arguments.
#include <stdio.h>
#include <strings.h>

#include "api.h"

#define LINE(...) print_wrapped(format(__VA_ARGS__), " &")

// ---- Types and constants ------------------------------------------------------------------------

static const char *c_type(const struct item *item)
{
    if (item->number)
        return item->number->fortran;
    if (item->form == FORM_STRUCT || item->form == FORM_HANDLE)
        return format("type(%s)", item->type);
    return item->form == FORM_CALLBACK ? "type(c_funptr)" : "type(c_ptr)";
}

static const char *zero_of(const char *type)
{
    if (strstr(type, "(c_ptr)"))
        return "c_null_ptr";
    if (strstr(type, "(c_funptr)"))
        return "c_null_funptr";
    if (strstr(type, "type("))
        return format("%.*s()", (int)(strlen(type) - strlen("type()")), type + strlen("type("));
    return strstr(type, "c_char") ? "c_null_char" : strstr(type, "c_bool") ? ".false." : "0";
}

static void write_struct(const struct declaration *record)
{
    LINE("  type, bind(C), public :: %s", record->name);
    EACH(field, record->members) {
        const char *type = field->role == ROLE_ARRAY ? "type(c_ptr)" : c_type(field);
        const char *extent = field->inline_count ? format("(%lld)", field->inline_count) : "";
        LINE("    %s :: %s%s = %s", type, field->name, extent, zero_of(type));
    }
    LINE("  end type\n");
}

static void write_constant(const struct api *api, const struct constant *constant)
{
    // Fortran ignores case, so it cannot have both JK_ARG_READ_ONLY and jk_arg_read_only.
    const char *name = constant->name;
    EACH(function, api->functions)
        if (strcasecmp(function->name, name) == 0)
            name = format("%s_VALUE", name);

    // As an integer, an operator would be taken for a number by jk_arg().
    if (is(constant->type, "jk_operator"))
        LINE("  type(jk_arg), parameter, public :: %s = jk_arg(JK_KIND_OPERATOR, as=[%lld, 0])",
             name, constant->value);
    else if (constant->value == INT32_MIN) // Standard Fortran has no way to spell this in decimal.
        LINE("  integer(c_int), parameter, public :: %s = ibset(0_c_int, 31)", name);
    else
        LINE("  integer(c_int), parameter, public :: %s = %lld", name, constant->value);
}

// ---- The C functions as they are ----------------------------------------------------------------

static const char *c_parameter(const struct item *item)
{
    const char *optional = item->is_optional ? ", optional" : "";
    const char *intent = item->is_const ? "in" : "inout";
    if (item->role == ROLE_ARRAY)
        return format("%s, intent(%s)%s :: %s(*)", c_type(item), intent, optional, item->name);
    if (item->role == ROLE_REFERENCE || item->role == ROLE_OUTPUT)
        return format("%s, intent(%s)%s :: %s", c_type(item), intent, optional, item->name);
    return format("%s, value :: %s", c_type(item), item->name);
}

static void write_interface(const struct declaration *function)
{
    const char *names = "", *kind = function->result.form ? "function" : "subroutine";
    EACH(item, function->members)
        names = join(names, item->name);
    LINE("    %s c_%s(%s) &", kind, function->name, names);
    LINE("        bind(C, name='%s')", function->name);
    LINE("      import");
    EACH(item, function->members)
        LINE("      %s", c_parameter(item));
    if (function->result.form)
        LINE("      %s :: c_%s", c_type(&function->result), function->name);
    LINE("    end %s", kind);
}

// ---- The same for Fortran -----------------------------------------------------------------------

// Counts and indices are taken in any integer kind. An argument's own kind is its meaning.
static bool is_any_integer(const struct declaration *owner, const struct item *item)
{
    return item->role == ROLE_VALUE && (owner->bytes || !makes_arg(owner)) &&
           (is(item->type, "size_t") || strstr(item->type, "int64_t"));
}

static void declare(const struct declaration *owner, const struct item *item, bool is_optional)
{
    const char *type = c_type(item), *intent = "in", *shape = "";
    if (item->role == ROLE_OUTPUT)
        intent = "out";
    else if (is_destructor(owner) || (item->partner && !item->is_const))
        intent = "inout";

    if (item->form == FORM_STRING)
        type = item->role == ROLE_OUTPUT ? "character(:), allocatable" : "character(*)";
    else if (is_any_integer(owner, item))
        type = "class(*)";

    if (item->role == ROLE_ARRAY)
        type = format("%s, contiguous", type), shape = "(:)";
    else if (item->role == ROLE_BUFFER)
        type = "type(*), contiguous, target", shape = "(..)";
    LINE("    %s, intent(%s)%s :: %s%s", type, intent, is_optional ? ", optional" : "", item->name,
         shape);
}

// What the C function is given for this parameter.
static const char *actual(const struct declaration *function, const struct item *item)
{
    const char *name = item->name;
    if (item->role == ROLE_LENGTH)
        return format("%s_of(%s)", item->partner->role == ROLE_BUFFER ? "bytes" : "length",
                      item->partner->name);
    if (item->role == ROLE_BUFFER)
        return format("c_loc(%s)", name);
    if (item->form == FORM_STRING && item->role == ROLE_OUTPUT)
        return format("%s_c", name);
    if (item->form == FORM_STRING) // An argument refers to its type's name long after the call.
        return makes_arg(function) ? format("kept_string(%s)", name)
                                   : format("c_string(%s_c, %s)", name, name);
    if (item->form == FORM_HANDLE && item->role == ROLE_VALUE && item->is_optional)
        return format("%s_c", name);
    return is_any_integer(function, item) ? format("to_int64(%s)", name) : name;
}

// The optional ones come last, so that they can simply be left out.
static const char *dummy_names(const struct declaration *function)
{
    const char *required = "", *optional = "";
    EACH(item, function->members) {
        const char **list = item->is_optional ? &optional : &required;
        *list = join(*list, item->role == ROLE_LENGTH ? "" : item->name);
    }
    return join(join(required, optional), is_checked(function) ? "stat" : "");
}

static void declare_temporary(const struct declaration *function, const struct item *item)
{
    if (item->form == FORM_STRING && item->role == ROLE_OUTPUT)
        LINE("    type(c_ptr) :: %s_c", item->name);
    else if (item->form == FORM_STRING && !makes_arg(function))
        LINE("    character(:, c_char), allocatable, target :: %s_c", item->name);
    else if (item->form == FORM_HANDLE && item->role == ROLE_VALUE && item->is_optional)
        LINE("    %s :: %s_c", c_type(item), item->name);
}

static void write_preparation(const struct declaration *function, const struct item *item)
{
    const char *name = item->name;
    if (item->form == FORM_HANDLE && item->role == ROLE_VALUE && item->is_optional)
        LINE("    if (present(%s)) %s_c = %s", name, name, name);
    if (item->role == ROLE_ARRAY && item->partner->partner != item) {
        const char *other = item->partner->partner->name;
        LINE("    if (lengths_differ('%s: `%s` and `%s`', %s, %s, stat)) return", function->name,
             name, other, name, other);
    }
}

static void write_call(const struct declaration *function)
{
    const char *actuals = "";
    EACH(item, function->members)
        actuals = join(actuals, actual(function, item));
    const char *call = format("c_%s(%s)", function->name, actuals);

    if (is_checked(function))
        LINE("    call check(%s, stat)", call);
    else if (!function->result.form)
        LINE("    call %s", call);
    else if (function->result.form == FORM_STRING)
        LINE("    answer = fortran_string(%s)", call);
    else
        LINE(is(function->result.type, "jk_status") ? "    answer = settled(%s)"
                                                    : "    answer = %s",
             call);
}

static void write_wrapper(const struct declaration *function)
{
    const struct item *result = &function->result;
    bool answers = result->form && !is_checked(function);
    const char *kind = answers ? "function" : "subroutine";
    LINE("\n  %s %s(%s)%s", kind, function->name, dummy_names(function),
         answers ? " result(answer)" : "");
    EACH(item, function->members)
        if (item->role != ROLE_LENGTH)
            declare(function, item, item->is_optional);
    if (is_checked(function))
        LINE("    integer, intent(out), optional :: stat");
    if (answers)
        LINE("    %s :: answer",
             result->form == FORM_STRING ? "character(:), allocatable" : c_type(result));
    EACH(item, function->members)
        declare_temporary(function, item);

    EACH(item, function->members)
        write_preparation(function, item);
    write_call(function);
    EACH(item, function->members) {
        if (item->form == FORM_STRING && item->role == ROLE_OUTPUT) {
            LINE("    %s = fortran_string(%s_c)", item->name, item->name);
            LINE("    call c_jk_free(%s_c)", item->name);
        } else if (is_destructor(function)) {
            LINE("    %s%%id = 0", item->name);
        }
    }
    LINE("  end %s", kind);
}

static bool has_wrapper(const struct declaration *function)
{
    return !has_unsized_buffer(function) && !is(function->name, "jk_last_error") &&
           !is(function->name, "jk_arg_operator") && !is(function->name, "jk_free");
}

// ---- Constructors, for the structs that point to strings or arrays ------------------------------

static bool has_constructor(const struct declaration *record)
{
    EACH(field, record->members)
        if (field->form == FORM_STRING || field->role == ROLE_ARRAY)
            return !is(record->name, "jk_arg");
    return false;
}

static const char *field_value(const struct declaration *record, const struct item *field)
{
    if (field->role == ROLE_LENGTH)
        return format("length_of(%s)", field->partner->name);
    if (field->form == FORM_STRING)
        return format("kept_string%s(%s)", field->role == ROLE_ARRAY ? "s" : "", field->name);
    if (field->role == ROLE_ARRAY)
        return format("kept(%s)", field->name);
    return is_any_integer(record, field) ? format("to_int64(%s)", field->name) : field->name;
}

static void write_constructor(const struct declaration *record)
{
    const char *names = "";
    EACH(field, record->members)
        names = join(names, field->role == ROLE_LENGTH || is_reserved(field) ? "" : field->name);
    LINE("\n  function new_%s(%s) result(answer)", record->name, names);
    EACH(field, record->members)
        if (field->role != ROLE_LENGTH && !is_reserved(field))
            declare(record, field, true);
    LINE("    type(%s) :: answer", record->name);
    EACH(field, record->members)
        if (!is_reserved(field))
            LINE("    if (present(%s)) answer%%%s = %s",
                 (field->role == ROLE_LENGTH ? field->partner : field)->name, field->name,
                 field_value(record, field));
    LINE("  end function");
}

void write_fortran(const struct api *api)
{
    puts("! " GENERATED "\nmodule jitkiln_api");
    puts("  use, intrinsic :: iso_c_binding\n  use jitkiln_support\n  implicit none\n  private\n");

    EACH(handle, api->handles) {
        LINE("  type, bind(C), public :: %s", *handle);
        LINE("    integer(c_intptr_t) :: id = 0\n  end type\n");
    }
    EACH(record, api->structs)
        write_struct(record);
    EACH(record, api->structs)
        if (has_constructor(record))
            LINE("  interface %s\n    procedure new_%s\n  end interface\n", record->name,
                 record->name);
    EACH(constant, api->constants)
        write_constant(api, constant);

    puts("");
    EACH(function, api->functions)
        LINE("  public :: %s",
             join(format("c_%s", function->name), has_wrapper(function) ? function->name : ""));
    puts("\n  interface");
    EACH(function, api->functions)
        write_interface(function);
    puts("  end interface\n\ncontains");

    EACH(record, api->structs)
        if (has_constructor(record))
            write_constructor(record);
    EACH(function, api->functions)
        if (has_wrapper(function))
            write_wrapper(function);
    puts("end module");
}

void write_fortran_sizes(const struct api *api)
{
    puts("! Written by `make bindings`: the size of each struct in C.");
    EACH(record, api->structs)
        LINE("call expect(storage_size(%s()) == 8 * %lld, '%s has its size in C')", record->name,
             record->bytes, record->name);
}
