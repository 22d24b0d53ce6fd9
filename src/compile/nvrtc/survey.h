// What a glance at a program's text says about the fastest way to compile it.
#pragma once

#include "compile/program.h"
#include "source/lexer.h"

// How long a text takes to parse.
enum weight {
    WEIGHT_LIGHT,   // It is short, and includes only built-in headers.
    WEIGHT_UNKNOWN, // Only compiling it will tell.
    WEIGHT_HEAVY,   // It includes one of the toolkit's template libraries.
};

struct survey {
    enum weight shared, own;
    bool needs_overloads; // False only if leaving out jitkiln/overloads.h can change nothing.
};

struct survey survey_program(const struct program *program);

// Where the operand of the next #include starts, or NULL if there is none.
const char *next_include(struct lexer *lexer);
