// A context's table of types. Finding one that is already there takes no lock.
#pragma once

#include <pthread.h>

#include "source/type.h"

enum { TYPE_BUCKETS = 256 };

struct types {
    pthread_mutex_t lock; // For adding.
    struct type_entry *_Atomic buckets[TYPE_BUCKETS];
};

void types_free(struct types *types);

// The table's own copy of `model`.
jk_status type_intern(jk_context *context, const struct type *model, const struct type **type);

// The type of plain data that the user spells `name`. The first time, this may need the compiler.
jk_status type_named(jk_context *context, const char *name, const struct type **type);

// A vector of `element`.
jk_status type_span(jk_context *context, const struct type *element, const struct type **type);

// Asks the compiler for a type's size and alignment, and for a member's offset unless that is NULL.
struct layout {
    uint64_t bytes, alignment, offset;
};
jk_status layout_query(jk_context *context, const struct type *type, const char *member,
                       struct layout *layout);
