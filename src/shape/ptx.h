// Reads the instructions of one entry point out of PTX.
#pragma once

#include <stddef.h>

struct slice {
    const char *start;
    size_t length;
};

enum { MAX_OPERANDS = 6 };

// An instruction, or a directive such as ".local", which comes without operands.
struct instruction {
    struct slice label;                  // The last one ahead of it, if any.
    struct slice guard;                  // Its predicate, if any: "!%p1".
    struct slice opcode;                 // With its modifiers: "ld.global.nc.f32".
    struct slice operands[MAX_OPERANDS]; // "%rd1", "[%rd1+4]", "{%f1, %f2}".
    size_t operand_count;
};

struct ptx_reader {
    const char *at;
    const char *end;
};

// False if there is no such entry point.
bool ptx_open(const char *ptx, const char *entry, struct ptx_reader *reader);

// False at the end.
bool ptx_next(struct ptx_reader *reader, struct instruction *instruction);

// Takes the next register, symbol or number off the front of an operand. Empty at its end.
struct slice ptx_next_word(struct slice *operand);

// Whether the instruction's name, without modifiers, is among `names`: "add sub".
bool ptx_is(const struct instruction *instruction, const char *names);

// Whether it has one of `modifiers`: "local shared".
bool ptx_has(const struct instruction *instruction, const char *modifiers);

bool slice_equal(struct slice left, struct slice right);
bool slice_is(struct slice slice, const char *text);
