// What a text or type asks of the program around it.
#pragma once

enum {
    NEEDS_HALF = 1 << 0,
    NEEDS_BFLOAT16 = 1 << 1,
    NEEDS_COMPLEX = 1 << 2,
    NEEDS_VIEWS = 1 << 3,
    NEEDS_PACKED = 1 << 4,
    NEEDS_BOXES = 1 << 5,
    NEEDS_RANDOM = 1 << 6,
    NEEDS_REAL_ATOMICS = 1 << 7,
    NEEDS_USER_CODE = 1 << 8,   // It is, or uses, something that the context's code defines.
    NEEDS_OWN_PROGRAM = 1 << 9, // Its directives or variables would leak into a batch.
    // A bare `complex` means the built-in one, unless some text brings its own.
    MENTIONS_COMPLEX = 1 << 10,
    BRINGS_COMPLEX = 1 << 11,
};

// What a piece of the user's source needs, judging by its words.
unsigned text_needs(const char *text);
