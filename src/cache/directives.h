// Boils source text down to the lines that decide which files it reads.
#pragma once

#include "base/text.h"

// A directive is a string: one of these, then the rest of its line with comments dropped and each
// run of space made one.
enum directive_kind {
    DIRECTIVE_INCLUDE = 'i',
    DIRECTIVE_INCLUDE_NEXT = 'n',
    DIRECTIVE_DEFINE = 'd',
    DIRECTIVE_CONDITION = 'c', // #if or #elif.
    DIRECTIVE_CLOCK = 't',     // Not a line, but a use of __DATE__, __TIME__ or __TIMESTAMP__.
};

// Adds each directive of `source` to `list`, with its terminator, whatever condition it is under.
// `source` may hold any bytes.
void directives_parse(const char *source, size_t bytes, struct text *list);
