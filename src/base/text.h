// A growable buffer of text or bytes. Its first allocation failure sticks, so a writer adds freely
// and checks once. A zeroed struct is an empty buffer.
#pragma once

#include "base/error.h"

struct text {
    char *data; // NUL-terminated once anything has been added.
    size_t length;
    size_t capacity;
    bool failed;
};

void text_add(struct text *text, const char *string);
void text_add_bytes(struct text *text, const void *bytes, size_t count);
PRINTF_LIKE(2) void text_format(struct text *text, const char *format, ...);

// Lengthens the text by `count` bytes for the caller to fill. NULL if there is no memory.
char *text_extend(struct text *text, size_t count);

// The contents so far; never NULL.
static inline const char *text_string(const struct text *text)
{
    return text->data ? text->data : "";
}

// Empties the buffer and hands its contents to the caller, or fails if any addition did.
jk_status text_finish(struct text *text, char **string);

void text_free(struct text *text);

// A new string, or NULL if there is no memory.
PRINTF_LIKE(1) char *string_format(const char *format, ...);

bool string_starts_with(const char *string, const char *prefix);
