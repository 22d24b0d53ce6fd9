// Finds the headers that a directive could name through macros.
//
// Conditions are not evaluated, so nobody knows which of a macro's definitions is in force, if any.
// Every combination is tried, and the right name is among the results.
#pragma once

#include "base/array.h"
#include "base/error.h"
#include "base/table.h"

// A zeroed one has no definitions.
struct macros {
    ARRAY_OF(struct definition) definitions;
    struct table latest; // From a name to the number of its last definition.
    size_t steps;        // Expansions so far, which are limited.
};

// `line` is what follows #define, and must outlive `macros`.
jk_status macros_define(struct macros *macros, const char *line);

// These add names, each with its quotes or angle brackets, to `headers`: those that `#include
// operand` could read, and those that `#if condition` could ask about with __has_include.
// JK_ERROR_LIMIT means that the names cannot be known, and the message says why.
jk_status macros_find_included(struct macros *macros, const char *operand, struct strings *headers);
jk_status macros_find_probed(struct macros *macros, const char *condition, struct strings *headers);

void macros_free(struct macros *macros);
