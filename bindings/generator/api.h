// The public API, described in the terms that a binding needs.
//
// The generator runs for a moment and ends: it frees nothing, and exits on any failure.
#pragma once

#include <stdint.h>

#include "base/array.h"
#include "base/error.h"

enum form {
    FORM_VOID,
    FORM_NUMBER,
    FORM_ENUM,
    FORM_STRUCT,
    FORM_HANDLE,
    FORM_STRING,
    FORM_ADDRESS,
    FORM_CALLBACK,
};

enum role {
    ROLE_VALUE,
    ROLE_REFERENCE, // A pointer to one value, which is read.
    ROLE_OUTPUT,    // A pointer to one value, which is written.
    ROLE_ARRAY,     // A pointer to as many values as a ROLE_LENGTH says.
    ROLE_BUFFER,    // Host memory of any type, of as many bytes as a ROLE_LENGTH says.
    ROLE_LENGTH,
    ROLE_INLINE, // An array inside a struct.
};

// A C number type, and its name in each language.
struct number {
    const char *c, *fortran, *julia;
};

// A parameter, a result or a field.
struct item {
    const char *name;
    enum role role;
    enum form form;
    const char *type; // Of a value or an element: "int64_t", "jk_vector".
    const struct number *number;
    bool is_const;
    bool is_optional;
    long long inline_count;
    // A length and its array point to each other. Further arrays of that length point to it too.
    const struct item *partner;
};

// A function, or a struct.
struct declaration {
    const char *name;
    ARRAY_OF(struct item) members;
    struct item result;
    long long bytes;
};

struct constant {
    const char *name;
    const char *type; // Its enum, or "".
    long long value;
};

struct api {
    struct strings handles;
    ARRAY_OF(struct constant) constants;
    ARRAY_OF(struct declaration) structs, functions;
};

#define EACH(element, array)                                                                       \
    for (__auto_type(element) = (array).items; (element) < (array).items + (array).count;          \
         (element)++)

// ---- read.c -------------------------------------------------------------------------------------

void api_read(struct api *api, const char *header);

// ---- meaning.c: what C's types leave unsaid -----------------------------------------------------

// Finds the arrays, buffers, lengths and optional parameters among the members.
void api_interpret(struct declaration *declaration);

// Whether a failure is to be raised. A query's status is its answer.
bool is_checked(const struct declaration *function);

// Whether it takes host memory whose size depends on a vector's type, which is bound by hand.
bool has_unsized_buffer(const struct declaration *function);

bool is_destructor(const struct declaration *function);
bool makes_arg(const struct declaration *function);
bool is_reserved(const struct item *field);

// ---- output.c -----------------------------------------------------------------------------------

[[noreturn]] PRINTF_LIKE(1) void die(const char *format, ...);
PRINTF_LIKE(1) const char *format(const char *format, ...);

#define PUSH(array, ...) (array_push(array, __VA_ARGS__) ? (void)0 : die("out of memory"))

static inline bool is(const char *left, const char *right)
{
    return strcmp(left, right) == 0;
}

// `list` and `next`, with a comma between them unless either is empty.
const char *join(const char *list, const char *next);

// Prints a line. A long one is broken after commas, with `continuation` at each break.
void print_wrapped(const char *line, const char *continuation);

// ---- The writers, which print to standard output ------------------------------------------------

void write_fortran(const struct api *api);
void write_fortran_sizes(const struct api *api);
void write_julia(const struct api *api);
void write_julia_sizes(const struct api *api);

#define GENERATED "Written by `make bindings` from the C headers, which say what each call does."
