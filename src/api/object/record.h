// The one mechanism behind tuples, functors and views: an object made of other objects, whose type
// is a template over theirs.
#pragma once

#include "api/object/vector.h"
#include "source/record.h"

enum { MAX_RECORD_DEPTH = 64, MAX_RECORD_PARTS = 2048 };

struct recipe {
    const char *template_name;
    const char *definition; // NULL if a built-in header has it.
    unsigned needs;
    const struct type *element; // Makes it a view, whose last member is its size.
    enum view_kind view;
    bool takes_element;   // The template's first argument is the element's type.
    size_t fixed_members; // So many of the last members are not template arguments.
};

// The record with members of these types. It is frozen by freezing them.
jk_status type_record(jk_context *context, const struct recipe *recipe,
                      const struct type *const *members, size_t count, const struct type **type);

jk_status record_create(jk_context *context, const struct recipe *recipe,
                        const struct object *members, size_t count, struct object *record);

// A record of a generated template, whose members are `args` under the comma-separated `names`.
// With no methods it is a tuple.
jk_status record_from_args(jk_context *context, const char *stem, const struct method *methods,
                           size_t method_count, const char *names, const jk_arg *args, size_t count,
                           struct object *record);

// The same, for names that have been checked.
jk_status record_from_list(jk_context *context, const char *stem, const struct method *methods,
                           size_t method_count, const struct strings *names, const jk_arg *args,
                           size_t count, struct object *record);

// A view of `size` elements. `members` leaves out the size.
jk_status view_create(jk_context *context, struct recipe recipe, const struct object *members,
                      size_t count, size_t size, jk_vector **view);

// source[first], source[first + stride], ...
jk_status view_strided(const jk_vector *source, int64_t first, int64_t stride, size_t size,
                       jk_vector **view);

// Presents a number as an object that borrows it.
static inline struct object int64_object(const int64_t *value)
{
    return (struct object){.type = &scalar_types[JK_KIND_INT64], .bytes = (char *)value};
}
