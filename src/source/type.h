// The types of arguments. Within a context each exists once, so two are equal if their addresses
// are.
#pragma once

#include "base/hash.h"
#include "base/text.h"

enum type_kind {
    TYPE_VALUE,  // Bytes that the library does not look into: a scalar, a pointer, a user's struct.
    TYPE_SPAN,   // A vector in memory.
    TYPE_RECORD, // A template over its members' types: a view, a tuple or a functor.
};

// What a text or type asks of the program around it.
enum {
    NEEDS_HALF = 1 << 0,
    NEEDS_BFLOAT16 = 1 << 1,
    NEEDS_COMPLEX = 1 << 2,
    NEEDS_VIEWS = 1 << 3,
    NEEDS_PACKED = 1 << 4,
    NEEDS_USER_CODE = 1 << 5,   // It is, or uses, something that the context's code defines.
    NEEDS_OWN_PROGRAM = 1 << 6, // Its directives or variables would leak into a batch.
};

struct part {
    const struct type *type;
    size_t offset;
};

struct type {
    enum type_kind kind;
    unsigned needs;
    const char *name; // As device code spells it.
    size_t bytes, alignment;

    const struct type *element; // Of a span or a view.
    bool read_only;             // Of a span.
    const struct type *frozen;  // The same with every span read-only; NULL if they already are.

    const char *template_name; // Of a record.
    const char *definition;    // Of that template, unless a built-in header has it.
    const struct part *members;
    size_t member_count;

    // The values and spans in a record, in order. Each is passed to an entry point on its own, so
    // that the compiler can tell the spans' pointers apart.
    const struct part *leaves;
    size_t leaf_count;
    size_t span_count; // 1 for a span.
};

// How a span lies in memory. `label` exists in debug mode only.
struct span {
    void *address;
    int64_t count;
    int64_t label;
};

// A value or a span is its own only leaf.
static inline size_t type_leaf_count(const struct type *type)
{
    return type->kind == TYPE_RECORD ? type->leaf_count : 1;
}

static inline struct part type_leaf(const struct type *type, size_t i)
{
    return type->kind == TYPE_RECORD ? type->leaves[i] : (struct part){type, 0};
}

// The first offset from `offset` on at which a value of the type can lie.
static inline size_t type_place(const struct type *type, size_t offset)
{
    return (offset + type->alignment - 1) / type->alignment * type->alignment;
}

// Indexed by jk_kind.
extern const struct type scalar_types[JK_KIND_COMPLEX_DOUBLE + 1];

// The scalar type that has this canonical name or alias, or NULL.
const struct type *type_scalar_named(const char *name);

// Fills in a value type whose layout is known without a compiler: a pointer, `long`, or one of
// CUDA's, such as float4. It borrows `name`.
bool type_from_name(const char *name, struct type *type);

// Folds the type into the identity of a program.
void type_hash(const struct type *type, struct hash *hash);

// For messages: "float", "vector of float".
void type_describe(const struct type *type, struct text *out);

// What a piece of the user's source needs, judging by its words.
unsigned text_needs(const char *text);
