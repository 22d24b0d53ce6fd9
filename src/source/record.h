// The templates that tuples, functors and custom views are instances of. Each is a struct with one
// member for each name, whose type is a template parameter.
#pragma once

#include "base/array.h"
#include "source/type.h"

struct method {
    const char *label;  // Its body's name in messages.
    const char *result; // A type, or "auto".
    const char *name;
    const struct strings *params;
    bool takes_index; // The first parameter is an int64_t.
    const char *body;
};

struct record_template {
    char *name; // Made from a hash of the rest, so equal templates are one.
    char *definition;
    unsigned needs;
};

// With no methods it is a tuple's.
jk_status record_template_create(const char *stem, const struct strings *members,
                                 const struct method *methods, size_t method_count,
                                 struct record_template *out);
void record_template_free(struct record_template *template);
