// The half of a program that comes from its context.
#pragma once

#include "source/type.h"

enum block_kind { BLOCK_INCLUDE, BLOCK_CODE, BLOCK_CONSTANT };

struct block {
    enum block_kind kind;
    char *text;              // The header's name, the code, or the constant's name.
    size_t number;           // Of a code block, for messages.
    const struct type *type; // Of a constant.
};

// A context's blocks, assembled.
struct declarations {
    char *text;
    unsigned needs;
    struct hash identity; // Of what the user wrote. See struct program.
};

jk_status declarations_assemble(const struct block *blocks, size_t count, struct declarations *out);

// The shared text of a program whose own half has `needs`, and needs the built-in `header` unless
// that is NULL.
jk_status shared_assemble(const struct declarations *declarations, unsigned needs,
                          const char *header, char **text);

// The name of a code block in messages, or NULL if there is no memory.
char *code_block_name(size_t number);
