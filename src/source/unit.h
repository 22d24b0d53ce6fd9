// The half of a program that comes from one loop or kernel and its argument types.
//
// An entry point's parameters are a jk::range if it is a loop's, a jk::box if that has several
// indices, and then each leaf of each argument: a value as itself, a span as a pointer and a count.
// Baked bundles hold entry points, so neither this layout nor the names below may change.
#pragma once

#include "base/array.h"
#include "source/plan.h"
#include "source/type.h"

struct unit {
    const char *name;
    const char *body;
    const struct strings *names;     // The indices, then the parameters.
    size_t index_count;              // 0 for a kernel.
    const struct type *const *types; // One for each parameter.
};

struct unit_text {
    char *text;
    char *entry;       // In the plan's shape.
    char *plain_entry; // A tiled unit has a plain entry point too. NULL in a packed one.
    unsigned needs;
    struct hash identity; // Of what the user wrote, and the plan.
};

static inline size_t unit_param_count(const struct unit *unit)
{
    return unit->names->count - unit->index_count;
}

// `debug` labels each span with the position of its parameter.
jk_status unit_assemble(const struct unit *unit, const struct plan *plan, bool debug,
                        struct unit_text *out);
void unit_text_free(struct unit_text *text);
