// The types of arguments. Within a context each exists once, so two are equal if their addresses
// are.
#pragma once

#include "base/hash.h"
#include "base/text.h"
#include "source/needs.h"

enum type_kind {
    TYPE_VALUE,  // Bytes that the library does not look into: a scalar, a pointer, a user's struct.
    TYPE_SPAN,   // A vector in memory.
    TYPE_RECORD, // A template over its members' types: a view, a tuple or a functor.
};

// How a view's element relates to its first member.
enum view_kind {
    VIEW_COMPUTED,  // Read-only, and made from anything that the view holds.
    VIEW_CUSTOM,    // The same, but writable.
    VIEW_REINDEXED, // The member's element at an index that the other members, all numbers, decide.
    VIEW_PERMUTED,  // The member's element at an index that is looked up.
    VIEW_TRANSFORMED, // A function of the member's element at the same index.
    VIEW_ZIPPED,      // The elements at the same index of all that the member, a tuple, holds.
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
    struct hash contents; // Of the types of its element and members.

    const struct type *element; // Of a span or a view.
    const struct type *frozen;  // The same with every span read-only; NULL if they already are.

    const char *template_name; // Of a record.
    const char *definition;    // Of that template, unless a built-in header has it.
    const struct part *members;
    size_t member_count;
    size_t argument_count;    // So many members' types are arguments of the template.
    size_t depth, part_count; // Of the whole tree, to hold it to limits.

    // The values and spans in a record, in order. Each is passed to an entry point on its own, so
    // that the compiler can tell the spans' pointers apart.
    const struct part *leaves;
    size_t leaf_count;
    size_t span_count; // 1 for a span.

    enum view_kind view;
    bool read_only;     // Of a span.
    bool takes_element; // Of a record: the element's type is the template's first argument.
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

// Indexed by jk_operator.
extern const struct type operator_types[JK_BIT_NOT + 1];

// Whether it is one of the scalar types from `first` to `last`.
static inline bool type_is_scalar(const struct type *type, jk_kind first, jk_kind last)
{
    return (uintptr_t)type - (uintptr_t)&scalar_types[first] <= (last - first) * sizeof *type;
}

// One of the scalar types, other than the complex ones.
static inline bool type_is_plain_scalar(const struct type *type)
{
    return type_is_scalar(type, JK_KIND_BOOL, JK_KIND_DOUBLE);
}

static inline bool type_is_real(const struct type *type)
{
    return type_is_scalar(type, JK_KIND_HALF, JK_KIND_DOUBLE);
}

bool type_is_integer(const struct type *type);

// Writes a type's name, with its spans as instances of the template jk::`span_template`.
void type_spell(const struct type *type, const char *span_template, struct text *out);

// The scalar type that has this canonical name or alias, or NULL.
const struct type *type_scalar_named(const char *name);

// Fills in a value type whose layout is known without a compiler: a pointer, `long`, or one of
// CUDA's, such as float4. It borrows `name`.
bool type_from_name(const char *name, struct type *type);

// Folds the type into the identity of a program.
void type_hash(const struct type *type, struct hash *hash);

// For messages: "float", "vector of float".
void type_describe(const struct type *type, struct text *out);
