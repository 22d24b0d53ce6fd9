// Pieces of source that both halves of a program are written with.
#pragma once

#include "base/array.h"
#include "source/type.h"

// Follows a closer, so that it can be taken out of a message that quotes the line.
#define CLOSER_MARK " // added by jitkiln"

// Closes text at file scope: it completes nothing, so anything unfinished is an error.
#define FILE_SCOPE_CLOSER "static_assert(true,\"\");"

// The user's text, followed by `closer`, under its own name and line numbers. An error that the
// compiler only notices at `closer`, such as a missing semicolon, points at the text's last line.
// `closer` holds no space.
void emit_user_text(struct text *out, const char *name, const char *text, const char *closer);

// Marks what follows as generated.
void emit_generated(struct text *out);

// What `type` needs ahead of its first use: its templates, and a check that user types have the
// layout that the host assumes. `seen` holds the types that have had theirs.
void emit_type_support(struct text *out, const struct type *type, struct strings *seen);
