// Checks and tidies the strings that users hand over, so that each is safe to put into source.
// Every result is a new string for the caller to free.
#pragma once

#include "base/array.h"
#include "base/text.h"

enum { MAX_SOURCE_BYTES = 64 << 20, MAX_NAME_BYTES = 4096, MAX_PARAMS = 512 };

// Source text, without a byte-order mark and with every line ending in "\n".
jk_status input_source(const char *text, char **clean);

// One identifier. `what` is its role, for messages: "parameter".
jk_status input_identifier(const char *what, const char *text, char **clean);

// Appends the identifiers of a list such as "a, x, y" to `names`, refusing any that is there.
jk_status input_identifiers(const char *what, const char *list, struct strings *names);

// One line of any text, without the space around it.
jk_status input_line(const char *what, const char *text, char **clean);

// The name of a header, with or without its quotes or angle brackets.
jk_status input_header_name(const char *text, char **clean);

// The name of a type, with its spacing made canonical.
jk_status input_type_name(const char *text, char **clean);

// A member of a struct, perhaps a nested one: "corners[2].x".
jk_status input_member_path(const char *text, char **clean);

// Fails, pointing into the text called `name`, at a comment or brace that would swallow or close
// the generated source after it.
jk_status input_check_closed(const char *name, const char *text);

// Fails in the same way at `x[r, c]`, which C++ takes to mean `x[c]`.
jk_status input_check_subscripts(const char *name, const char *text);

// Both of those.
jk_status input_check_code(const char *name, const char *text);
